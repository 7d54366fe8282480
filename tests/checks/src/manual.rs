//! Whether the manual names every public type. One that users do not need is hidden instead.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Result, ensure};
use rustdoc_types::{Crate, Id, ItemEnum};

pub fn check(folder: &str, crates: &[&str]) -> Result<()> {
    let mut text = String::new();
    for entry in fs::read_dir(folder)? {
        let page = entry?.path();
        if page.extension().is_some_and(|it| it == "md") {
            text += &fs::read_to_string(page)?;
        }
    }
    let words = BTreeSet::from_iter(text.split(|it: char| !it.is_alphanumeric()));
    let mut types = BTreeSet::new();
    for json in crates {
        let krate: Crate = serde_json::from_slice(&fs::read(json)?)?;
        let api = public_api::Builder::from_rustdoc_json(json).build()?;
        let items = api.items().filter_map(|item| krate.index.get(&Id(item.id().0)));
        types.extend(items.filter_map(|item| match item.inner {
            ItemEnum::Struct(_) | ItemEnum::Enum(_) | ItemEnum::Trait(_) => item.name.clone(),
            _ => None,
        }));
    }
    let missing = Vec::from_iter(types.iter().map(String::as_str).filter(|it| !words.contains(it)));
    ensure!(missing.is_empty(), "no page in {folder} names:\n{}", missing.join("\n"));
    ensure!(!types.is_empty(), "there are no public types");
    println!("the manual names all {} public types", types.len());
    Ok(())
}

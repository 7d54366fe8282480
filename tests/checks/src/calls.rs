//! Whether the no-panic image calls every public function itself. A call from inside a library would prove
//! it only for the arguments that it gets there.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Result, ensure};
use rustdoc_types::{Attribute, Crate, Id, Impl, ItemEnum, Type};

pub fn check(ir: &str, crates: &[&str]) -> Result<()> {
    let called = calls(&fs::read_to_string(ir)?);
    let mut wanted = BTreeSet::new();
    for json in crates {
        let api = public_api::Builder::from_rustdoc_json(json).build()?;
        let public = BTreeSet::from_iter(api.items().map(|item| Id(item.id().0)));
        wanted.extend(functions(&serde_json::from_slice(&fs::read(json)?)?, &public));
    }
    let missing = Vec::from_iter(wanted.difference(&called).map(String::as_str));
    ensure!(missing.is_empty(), "tests/no-panic does not call:\n{}", missing.join("\n"));
    ensure!(!wanted.is_empty(), "there are no public functions");
    println!("tests/no-panic calls all {} public functions", wanted.len());
    Ok(())
}

/// Rust puts the name of each function, and of each that it calls, in a comment above it.
fn calls(ir: &str) -> BTreeSet<String> {
    let (mut names, mut is_ours) = (BTreeSet::new(), false);
    for comment in ir.lines().filter_map(|line| line.strip_prefix("; ")) {
        match comment.strip_prefix("call ").map(without_generics) {
            Some(name) if is_ours => {
                // A provided method goes by its trait too.
                names.extend(name.split_once(" as ").map(|(_, method)| method.into()));
                names.insert(name);
            }
            None if comment.contains("::") => {
                is_ours = comment.trim_start_matches('<').starts_with("thimble_no_panic::")
            }
            _ => {}
        }
    }
    names
}

/// `<Type<A> as Trait<B>>::name::<C>` becomes `Type as Trait::name`.
fn without_generics(name: &str) -> String {
    let (name, mut depth) = (name.replace("->", ""), 0);
    let outer = name.trim_start_matches('<').chars().filter(|&letter| {
        depth = (depth + i32::from(letter == '<') - i32::from(letter == '>')).max(0);
        depth == 0 && letter != '>'
    });
    String::from_iter(outer).trim_end_matches("::").into()
}

/// Named as in [`calls`].
fn functions(krate: &Crate, public: &BTreeSet<Id>) -> Vec<String> {
    let path = |id: &Id| krate.paths.get(id).map(|item| item.path.join("::"));
    let with_bodies = |owner: String, items: &[Id]| {
        let items = items.iter().filter_map(|id| krate.index.get(id));
        let items = items.filter(|it| matches!(&it.inner, ItemEnum::Function(it) if it.has_body));
        Vec::from_iter(items.filter_map(|item| Some(format!("{owner}::{}", item.name.as_ref()?))))
    };
    let items = || public.iter().filter_map(|id| krate.index.get(id));
    let is_of =
        |it: &Impl, name: &str| it.trait_.as_ref().is_some_and(|it| it.path.ends_with(name));
    let is_copy = |owner: &Type| {
        items().any(
            |it| matches!(&it.inner, ItemEnum::Impl(it) if it.for_ == *owner && is_of(it, "Copy")),
        )
    };
    let names = items().filter_map(|item| match &item.inner {
        ItemEnum::Function(_) => Some(vec![path(&item.id)?]),
        ItemEnum::Trait(it) => Some(with_bodies(path(&item.id)?, &it.items)),
        // Formatting is `core::fmt`'s, and can panic.
        ItemEnum::Impl(it)
            if it.blanket_impl.is_some() || is_of(it, "Debug") || is_of(it, "Display") =>
        {
            None
        }
        // What is derived only goes through the fields, but a job's clone is its rollback.
        ItemEnum::Impl(it)
            if item.attrs.contains(&Attribute::AutomaticallyDerived)
                && (!is_of(it, "Clone") || is_copy(&it.for_)) =>
        {
            None
        }
        ItemEnum::Impl(it) => {
            let owner = match &it.for_ {
                Type::ResolvedPath(owner) => Some(path(&owner.id)?),
                Type::Primitive(owner) => Some(owner.clone()),
                _ => None,
            };
            let parts = owner.into_iter().chain(it.trait_.as_ref().and_then(|it| path(&it.id)));
            Some(with_bodies(Vec::from_iter(parts).join(" as "), &it.items))
        }
        _ => None,
    });
    names.flatten().collect()
}

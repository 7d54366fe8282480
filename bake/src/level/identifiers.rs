//! The names in a level, as a program can spell them. Nothing of a name is kept but its ASCII letters and digits.

use std::collections::{HashMap, HashSet};

use heck::ToShoutySnakeCase;

/// One for each name. Those that would be alike are numbered, as is `ALL`. An empty name stays empty.
pub(super) fn identifiers<'a>(names: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    let names = Vec::from_iter(names.into_iter().map(|name| identifier(name)));
    let mut counts = HashMap::from([("ALL", 1)]);
    names.iter().for_each(|name| *counts.entry(name).or_default() += 1);
    let (mut taken, mut numbers) = (HashSet::new(), HashMap::<&str, u32>::new());
    let mut all = Vec::new();
    for name in &names {
        let mut unique = name.clone();
        while !name.is_empty()
            && (counts.get(unique.as_str()).is_some_and(|&count| count > 1 || unique != *name)
                || !taken.insert(unique.clone()))
        {
            let number = numbers.entry(name).or_default();
            *number += 1;
            unique = format!("{name}_{number}");
        }
        all.push(unique);
    }
    all
}

pub(super) fn identifier(name: &str) -> String {
    let words = deunicode::deunicode(name).to_shouty_snake_case();
    match words.chars().next() {
        Some('0'..='9') => format!("_{words}"),
        None if !name.is_empty() => "UNNAMED".into(),
        _ => words,
    }
}

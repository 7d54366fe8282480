//! Every command, flag, choice, JSON field and feature that was released is still there.

use std::collections::BTreeSet;
use std::fs;

use crate::run::{Folder, checkout, project};

/// From the short help, which has each option on a line.
fn flags(command: &str) -> Vec<String> {
    let help = Folder::new().run(&format!("{command} -h")).expect(0, "").stdout;
    let (mut names, mut flag) = (Vec::new(), "");
    for line in help.lines().map(str::trim) {
        for word in line.split([' ', ',']).filter(|it| !it.is_empty()) {
            if !word.starts_with('-') {
                break;
            }
            flag = word;
            names.push(format!("{command} {flag}"));
        }
        let aliases =
            line.split_once("[alias").and_then(|it| it.1.split_once(": ")?.1.split_once(']'));
        names.extend(aliases.map(|(alias, _)| format!("{command} {alias}")));
        let choices = line.split_once("[possible values: ").and_then(|it| it.1.split_once(']'));
        let choices = choices.into_iter().flat_map(|it| it.0.split(", "));
        names.extend(choices.map(|choice| format!("{command} {flag} {choice}")));
    }
    names
}

fn fields() -> Vec<String> {
    let folder = project("paced", "").with("side.txt", "...\n.#.\n###");
    let commands = [
        "budget",
        "path level.map --from 0,0 --to 2,0",
        "path side.txt --algo platforms --jump 1,1 --from 0,1 --to 1,0",
    ];
    let fields = commands.into_iter().flat_map(|command| {
        let row = folder.run(&format!("{command} --json")).rows().remove(0);
        let name = command.split(' ').next().unwrap();
        Vec::from_iter(row.as_object().unwrap().keys().map(|key| format!("{name} field {key}")))
    });
    fields.collect()
}

fn features() -> Vec<String> {
    let mut command = cargo_metadata::MetadataCommand::new();
    let packages = command.current_dir(checkout("")).no_deps().exec().unwrap().packages;
    let published = packages.iter().filter(|package| package.publish.is_none());
    published
        .flat_map(|it| it.features.keys().map(|feature| format!("{} feature {feature}", it.name)))
        .collect()
}

#[test]
fn no_released_name_is_gone() {
    let flags = ["bake", "budget", "path", "plan", "rom"].into_iter().flat_map(flags);
    let names = BTreeSet::from_iter(flags.chain(fields()).chain(features()));
    let released = fs::read_to_string(checkout("tests/released/names.txt")).unwrap();
    let lost = Vec::from_iter(released.lines().filter(|&name| !names.contains(name)));
    assert!(lost.is_empty(), "these were released, and must stay: {lost:#?}");

    // At a release, this takes the fixture's place.
    let fresh = String::from_iter(names.iter().map(|name| format!("{name}\n")));
    fs::write(concat!(env!("CARGO_TARGET_TMPDIR"), "/names.txt"), fresh).unwrap();
}

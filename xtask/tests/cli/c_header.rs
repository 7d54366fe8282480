//! `bake -o NAME.h`. `.ci/c` compiles such headers, and runs games on them.

use crate::run::{Folder, VAULT};

const BAKE: &str = "bake vault.tmx --solid Walls --cost-property cost";

fn defines(header: &str) -> Vec<&str> {
    header.lines().filter_map(|line| line.strip_prefix("#define ")).collect()
}

#[test]
fn a_header_has_the_baked_bytes_and_the_levels_names() {
    let folder = Folder::new().with("vault.tmx", VAULT);
    folder.run(&format!("{BAKE} -o vault.grid --constants names.hpp")).expect(0, "");
    folder.run(&format!("{BAKE} -o Vault.H")).expect(0, "");
    let header = folder.read("Vault.H");
    for line in [
        "VAULT_WIDTH 7",
        "VAULT_PLACE_GOLD {6, 0}",
        "VAULT_PLACES {{0, 0}, {6, 0}}",
        "VAULT_TELEPORTERS {{{2, 0}, {4, 0}, 24}}",
        "VAULT_COUNT_DOORS 0",
    ] {
        assert!(defines(&header).contains(&line), "{line} is not in {header}");
    }
    let (_, numbers) = header.split_once("] = {").unwrap();
    let bytes = Vec::from_iter(numbers.split(',').filter_map(|it| it.trim().parse::<u8>().ok()));
    assert_eq!(bytes, std::fs::read(folder.path("vault.grid")).unwrap());

    let names = folder.read("names.hpp");
    folder.run(&format!("{BAKE} -o vault.c")).expect(2, "end the name in .h");
    assert!(defines(&names).contains(&"NAMES_PLACE_GATE {0, 0}") && !names.contains("_data"));
}

#[test]
fn any_name_becomes_an_identifier_of_its_own_that_begins_with_the_files() {
    let names =
        ["*/ #error", "a\\", "A", "9 lives", "Porte cochère", "??/", "&#10;int x;", "_a_", "count"];
    let objects =
        names.map(|name| format!(r#"<object name="{name}" x="4" y="4"><point/></object>"#));
    let level = VAULT.replace("</objectgroup>", &format!("{}</objectgroup>", objects.concat()));
    let folder = Folder::new().with("vault.tmx", &level);
    folder.run(&format!("{BAKE} -o my-level.2.h")).expect(0, "");
    let header = folder.read("my-level.2.h");
    let mut macros = Vec::from_iter(defines(&header).iter().filter_map(|it| it.split(' ').next()));
    for name in &macros {
        let is_plain = name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
        assert!(is_plain && name.starts_with("MY_LEVEL_2_") && !name.contains("__"), "{name}");
    }
    macros.retain(|it| it.starts_with("MY_LEVEL_2_PLACE_"));
    macros.sort_unstable();
    macros.dedup();
    assert_eq!(macros.len(), names.len() + 2, "{header}");
    assert!(header.is_ascii() && !header.contains("#error") && !header.contains("int x"));
}

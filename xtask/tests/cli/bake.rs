//! `bake`.

use std::fs;

use nav_core::{BakedGrid, Grid, Moves};
use thimble_tests::tables::{self, KINDS};

use crate::run::{Folder, MAP};

#[test]
fn what_is_baked_opens_and_its_size_is_printed() {
    let folder = Folder::new();
    let output = folder.run("bake level.map --moves 4 -o level.grid").expect(0, "");
    let grid = fs::read(folder.path("level.grid")).unwrap();
    assert_eq!(output.stdout, "level.grid: 35 bytes, 2.2 for each of 16 nodes\n");
    let grid = BakedGrid::open(&grid).unwrap();
    assert_eq!(grid.moves(), Moves::Four);

    for (algo, kind) in ["matrix", "indexed", "area", "compressed"].into_iter().zip(KINDS) {
        let output = folder.run(&format!("bake level.map --moves 4 --algo {algo} -o out"));
        let output = output.expect(0, &format!("Baking the {kind} for 16 nodes"));
        let table = fs::read(folder.path("out")).unwrap();
        let (size, each) = (table.len(), table.len() as f64 / 16.0);
        let line = format!("out: {size} bytes, {each:.1} for each of 16 nodes\n");
        assert!(output.stdout.starts_with(&line), "{}", output.stdout);
        assert!(tables::open(kind, &table, grid.fingerprint()).is_ok());
    }
}

#[test]
fn a_table_past_the_limit_is_foretold_and_refused() {
    let rows = format!("{}\n", ".".repeat(70)).repeat(70);
    let folder =
        Folder::new().with("wide.map", &format!("type octile\nheight 70\nwidth 70\nmap\n{rows}"));
    let message = "wide.map: the matrix for 4,900 nodes takes 48,041,517 bytes, and the limit is";
    folder.run("bake wide.map --algo matrix -o out").expect(2, message);
    assert!(!folder.path("out").exists());
}

#[test]
fn a_failure_leaves_existing_files_whole() {
    let folder = Folder::new().with("bad.map", "type octile\n").with("out", "old");
    folder.run("bake bad.map -o out").expect(2, "bad.map:1: the file is cut short");
    folder.run("bake level.map -o ./level.map").expect(2, "is an input");
    assert_eq!([folder.read("out"), folder.read("level.map")], ["old", MAP]);
}

#[test]
#[cfg(unix)]
fn a_link_is_written_through_and_is_the_same_file_as_its_target() {
    let folder = Folder::new().with("real", "old");
    std::os::unix::fs::symlink("real", folder.path("link")).unwrap();
    folder.run("bake level.map -o link --constants real").expect(2, "name the same file");
    assert_eq!(folder.read("real"), "old");
    folder.run("bake level.map -o link").expect(0, "");
    assert!(folder.path("link").is_symlink());
    assert!(std::fs::read(folder.path("real")).unwrap().starts_with(b"THMB"));
}

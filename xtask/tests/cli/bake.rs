//! `bake`.

use std::fs;

use nav_core::{BakedGrid, Grid, IndexedTable, Moves};

use crate::run::{Folder, MAP};

#[test]
fn what_is_baked_opens_and_its_size_is_printed() {
    let folder = Folder::new();
    let output = folder.run("bake level.map --moves 4 -o level.grid").expect(0, "");
    let grid = fs::read(folder.path("level.grid")).unwrap();
    assert_eq!(output.stdout, format!("level.grid: {} bytes\n", grid.len()));
    assert_eq!(BakedGrid::open(&grid).unwrap().moves(), Moves::Four);

    folder.run("bake level.map --algo indexed -o level.table").expect(0, "");
    let table = fs::read(folder.path("level.table")).unwrap();
    assert_eq!(IndexedTable::open(&table).unwrap().node_count(), 16);
}

#[test]
fn a_failure_leaves_existing_files_whole() {
    let folder = Folder::new().with("bad.map", "type octile\n").with("out", "old");
    folder.run("bake bad.map -o out").expect(2, "bad.map:1: the file is cut short");
    folder.run("bake level.map -o ./level.map").expect(2, "is an input");
    assert_eq!([folder.read("out"), folder.read("level.map")], ["old", MAP]);
}

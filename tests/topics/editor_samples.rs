//! Files that the editors saved, beside the `tiled` crate and plain JSON.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use nav_core::{Cell, Grid};
use serde_json::Value;
use thimble_bake::{Level, ReadOptions};
use thimble_tests::data;
use thimble_tests::files::solid;
use thimble_tests::grids::all_cells;

fn files(folder: &str, extensions: &[&str]) -> Vec<PathBuf> {
    let all = data::folder("editors").join(folder).read_dir().unwrap().map(|it| it.unwrap().path());
    all.filter(|file| extensions.iter().any(|&it| file.extension() == Some(it.as_ref()))).collect()
}

fn json(file: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap()
}

/// Checks a layer as a whole, and by a few of its tiles. `tile` takes the editor's coordinates.
fn compare(file: &Path, options: &ReadOptions, layer: &str, tile: impl Fn(i32, i32) -> u32) {
    let read = |choice| Level::read_with(file, &options.clone().with_solid(choice)).unwrap();
    let level = read(layer.to_owned());
    let (left, top) = level.origin();
    let tile = |cell: Cell| tile(left + i32::from(cell.x), top + i32::from(cell.y));
    let place = format!("{}: {layer}", file.display());
    assert!(all_cells(&level).all(|cell| level.is_open(cell) == (tile(cell) == 0)), "{place}");
    for value in BTreeSet::from_iter(all_cells(&level).map(tile)).into_iter().rev().take(3) {
        let level = read(format!("{layer}={value}"));
        assert!(all_cells(&level).all(|it| level.is_open(it) == (tile(it) != value)), "{place}");
    }
}

fn compare_layers<'a>(file: &Path, layers: impl Iterator<Item = tiled::Layer<'a>>) {
    // The crate does not keep each tileset's first number.
    let text = std::fs::read_to_string(file).unwrap();
    let firsts = text.split("firstgid=\"").skip(1).map(|it| it.split('"').next().unwrap());
    let firsts: Vec<u32> = firsts.map(|number| number.parse().unwrap()).collect();
    for layer in layers {
        if let Some(group) = layer.as_group_layer() {
            compare_layers(file, group.layers());
        } else if let Some(tiles) = layer.as_tile_layer() {
            let number = |it: tiled::LayerTile<'_>| firsts[it.tileset_index()] + it.id();
            let tile = |x, y| tiles.get_tile(x, y).map_or(0, number);
            compare(file, &ReadOptions::new(), &layer.name, tile);
        }
    }
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn each_xml_map_has_the_tiles_that_the_tiled_crate_finds() {
    for file in [files("tiled-encodings", &["tmx"]), files("tiled-examples", &["tmx"])].concat() {
        // The crate needs a count of tiles, which Tiled 1.0 did not write.
        let open = |path: &Path| {
            let text = std::fs::read_to_string(path)?;
            let counted = text.replace("<tileset ", "<tileset tilecount='999' columns='1' ");
            std::io::Result::Ok(std::io::Cursor::new(if text.contains("tilecount") {
                text
            } else {
                counted
            }))
        };
        let Ok(map) = tiled::Loader::with_reader(open).load_tmx_map(&file) else {
            // The crate has dropped the encoding with an element for each tile.
            let text = std::fs::read_to_string(&file).unwrap();
            let tiles = text.split_once("<data>").unwrap().1.split("<tile").skip(1);
            let tiles = tiles.map(|it| it.split('"').nth(1).map_or(0, |it| it.parse().unwrap()));
            let tiles = Vec::from_iter(tiles);
            compare(&file, &ReadOptions::new(), "Tile Layer 1", |x, y| {
                tiles[(100 * y + x) as usize]
            });
            continue;
        };
        compare_layers(&file, map.layers());
    }
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn files_that_hold_the_same_layer_bake_to_the_same_bytes() {
    let bake = |file: &PathBuf, layer| Level::read_with(file, &solid(layer)).unwrap().bake_grid();
    let xml = files("tiled-encodings", &["tmx"]).into_iter().filter(|file| {
        let name = file.file_name().unwrap().to_str().unwrap();
        name == "tiled_csv.tmx" || name.contains("base64") && !name.contains("infinite")
    });
    let baked = Vec::from_iter(xml.map(|file| bake(&file, "Tile Layer 1")));
    assert!(baked.len() == 6 && baked.iter().all(|it| *it == baked[0]));
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn each_json_map_has_the_tiles_that_it_lists() {
    for file in files("tiled-json", &["json", "tmj"]) {
        // The encoded map is the twin of a plain one, but for one layer.
        let twin = PathBuf::from(file.to_str().unwrap().replace("_base64", ""));
        let (map, is_alike) =
            (json(&twin), |it: &Value| twin == file || it["name"] != "Main Layer");
        let Some(layers) = map["layers"].as_array() else {
            assert!(Level::read(&file).unwrap_err().to_string().contains("a Tiled tileset"));
            continue;
        };
        for layer in layers.iter().filter(|layer| layer["type"] == "tilelayer" && is_alike(layer)) {
            let tile = |x, y| {
                let mut chunks = layer["chunks"].as_array().into_iter().flatten().chain([layer]);
                let tile = chunks.find_map(|chunk| {
                    let number = |name: &str| chunk[name].as_i64().unwrap() as i32;
                    let (x, y, width) = (x - number("x"), y - number("y"), number("width"));
                    let is_in = (0..width).contains(&x) && y >= 0;
                    is_in.then(|| chunk["data"][(y * width + x) as usize].as_u64())?
                });
                tile.unwrap_or(0) as u32 & 0xFFF_FFFF
            };
            compare(&file, &ReadOptions::new(), layer["name"].as_str().unwrap(), tile);
        }
    }
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn each_ldtk_level_has_the_values_that_it_lists() {
    for file in files("ldtk", &["ldtk"]) {
        for level in json(&file)["levels"].as_array().unwrap() {
            let options = ReadOptions::new().with_level(level["identifier"].as_str().unwrap());
            let own_file = level["externalRelPath"].as_str().map(|it| file.with_file_name(it));
            let level = own_file.as_deref().map_or_else(|| level.clone(), json);
            let layers = level["layerInstances"].as_array().unwrap();
            let layer = layers.iter().find(|layer| layer["__type"] == "IntGrid").unwrap();
            let (width, values) = (layer["__cWid"].as_i64().unwrap() as i32, &layer["intGridCsv"]);
            let value = |x, y: i32| values[(y * width + x) as usize].as_u64().unwrap() as u32;
            for file in own_file.iter().chain([&file]) {
                compare(file, &options, layer["__identifier"].as_str().unwrap(), value);
            }
        }
    }
}

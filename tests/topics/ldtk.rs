//! What an LDtk level's author meant: tags, groups, stacks of tiles, and layers with grids of their own.

use serde_json::{Value, json};
use thimble_bake::ReadOptions;
use thimble_tests::files::{picture, read, read_among, solid, solid_property};

fn definitions() -> Value {
    let values = [(1, "walls", 7), (2, "water", 0), (3, "brick", 7)];
    let values = values
        .map(|(value, name, group)| json!({"value": value, "identifier": name, "groupUid": group}));
    let tileset = |uid, side| {
        let custom = json!([{"tileId": 2, "data": "{\"body\": {\"cost\": 2}}"}, {"tileId": 3, "data": "Solid\nprice = 4"}]);
        json!({"uid": uid, "tileGridSize": side, "enumTags": [{"enumValueId": "Solid", "tileIds": [0]}], "customData": custom})
    };
    json!({
        "layers": [
            {"uid": 1, "intGridValues": values, "intGridValuesGroups": [{"uid": 7, "identifier": "hard"}]},
            {"uid": 2, "tilePivotX": 1},
        ],
        "tilesets": [tileset(8, 8), tileset(16, 16)],
    })
}

/// 48 × 16 pixels. The layers are from the top down.
fn level(layers: &[Value]) -> Value {
    json!({"identifier": "Yard", "pxWid": 48, "pxHei": 16, "layerInstances": layers})
}

fn project(layers: &[Value]) -> String {
    json!({"defs": definitions(), "levels": [level(layers)]}).to_string()
}

/// Each tile is its column in pixels and its id.
fn tiles(all: &[(u8, u8)]) -> Value {
    all.iter().map(|(x, id)| json!({"px": [x, 0], "t": id})).collect()
}

fn painted(name: &str, [grid, tileset]: [u8; 2], all: &[(u8, u8)]) -> Value {
    json!({"__identifier": name, "__type": "Tiles", "__gridSize": grid, "__tilesetDefUid": tileset, "gridTiles": tiles(all)})
}

fn values(all: [u8; 3], automatic: &[(u8, u8)]) -> Value {
    json!({
        "__identifier": "Walls", "__type": "IntGrid", "__gridSize": 16, "__cWid": 3, "__cHei": 1, "layerDefUid": 1,
        "__tilesetDefUid": 16, "intGridCsv": all, "autoLayerTiles": tiles(automatic),
    })
}

fn shown(layers: &[Value], options: ReadOptions) -> String {
    picture(&read(&project(layers), &options).unwrap())
}

#[test]
fn values_are_chosen_by_name_or_group_and_automatic_tiles_by_their_tags() {
    let layers = [values([1, 2, 3], &[(16, 0), (32, 1)])];
    for (options, cells) in [
        (solid("Walls=hard"), "#.#"),
        (solid("Walls=WALLS"), "#.."),
        (solid("Walls=2-3"), ".##"),
        (solid("Walls=1"), "#.."),
        (solid("Walls=Solid,brick"), ".##"),
        (solid_property("Solid"), ".#."),
        (solid_property("walls"), "#.."),
    ] {
        assert_eq!(shown(&layers, options.clone()), cells, "{options:?}");
    }
    assert_eq!(shown(&[values([1, 0, 0], &[(16, 1)])], solid("Walls")), "#..");
}

#[test]
fn every_tile_of_a_stack_counts_and_custom_data_gives_properties() {
    let layers = [painted("Ground", [16, 16], &[(0, 0), (0, 5), (16, 2), (16, 5), (32, 3)])];
    assert_eq!(shown(&layers, solid_property("Solid").with_cost_property("body.cost")), "#2#");
    assert_eq!(shown(&layers, solid("Ground=1").with_cost_property("price")), "#.4");
}

#[test]
fn an_entitys_tags_and_fields_are_its_properties() {
    let entity = |x, tags: &[&str], kind, value: Value| {
        let fields = json!([{"__identifier": "blocks", "__type": kind, "__value": value}]);
        json!({"__identifier": "Crate", "px": [x, 0], "width": 16, "height": 16, "__tags": tags, "fieldInstances": fields})
    };
    let all = [
        entity(0, &["heavy"], "Array<Bool>", json!([])),
        entity(16, &[], "LocalEnum.Side", json!("None")),
        entity(32, &[], "Array<LocalEnum.Side>", json!(["Left"])),
    ];
    let layers = [
        json!({"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "entityInstances": all}),
    ];
    assert_eq!(
        [solid("Things=heavy"), solid_property("blocks")].map(|it| shown(&layers, it)),
        ["#..", "..#"]
    );
}

#[test]
fn a_cell_is_a_square_of_the_finest_layer_that_is_solid() {
    let [moss, post] = [5, 0].map(|id| painted("Decor", [8, 8], &[(0, id)]));
    let walls = values([0, 0, 1], &[(32, 0)]);
    assert_eq!(shown(&[moss, walls.clone()], solid_property("Solid")), "..#");
    assert_eq!(shown(&[post, walls], solid("Walls").with_solid_property("Solid")), "#...## ....##");
}

#[test]
fn a_tile_is_as_large_as_its_tileset_says_and_hangs_from_the_layers_pivot() {
    let mut layer = painted("Ground", [8, 16], &[(16, 0)]);
    assert_eq!(shown(&[layer.clone()], solid("Ground")), "..##.. ..##..");
    layer["layerDefUid"] = 2.into();
    assert_eq!(shown(&[layer], solid("Ground")), ".##... .##...");
}

#[test]
fn a_levels_own_file_finds_its_project_or_says_that_it_needs_it() {
    let (level, project) = (level(&[values([1, 2, 0], &[])]).to_string(), project(&[]));
    let files = [("world/Yard.ldtkl", &*level), ("world.ldtk", &project)];
    assert_eq!(picture(&read_among(&files, &solid("Walls=water")).unwrap()), ".#.");
    assert!(read_among(&files[..1], &solid("Walls=water")).unwrap_err().contains("--project"));
}

#[test]
fn a_project_from_before_the_values_had_numbers_is_told_so() {
    let old = project(&[values([1, 0, 0], &[])])
        .replace("intGridCsv", "intGrid")
        .replace("\"value\"", "\"v\"");
    assert!(read(&old, &solid("Walls")).unwrap_err().contains("0.8 or later"));
}

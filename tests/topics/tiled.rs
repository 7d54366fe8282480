//! What a Tiled map's author meant: properties and their types, classes, and where tiles are drawn.

use serde_json::json;
use thimble_bake::{LargeTiles, Level, ReadOptions};
use thimble_tests::files::{constants, picture, read, read_among, solid, solid_property, warnings};

/// A map of cells of 16 pixels, of that width and height.
fn map([width, height]: [u8; 2], inside: &str) -> String {
    format!(
        r#"<map width="{width}" height="{height}" tilewidth="16" tileheight="16">{inside}</map>"#
    )
}

fn layer(name: &str, tiles: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">{tiles}</data></layer>"#)
}

fn objects(all: &str) -> String {
    format!(r#"<objectgroup name="Things">{all}</objectgroup>"#)
}

fn properties(all: &str) -> String {
    format!("<properties>{all}</properties>")
}

/// A row with one tile of each of these contents, in a layer `Ground`.
fn row_of(tiles: &[(&str, String)]) -> String {
    let tile = |(id, (class, inside))| format!(r#"<tile id="{id}" type="{class}">{inside}</tile>"#);
    let numbers = Vec::from_iter((1..=tiles.len()).map(|it| it.to_string())).join(",");
    let tileset = String::from_iter(tiles.iter().cloned().enumerate().map(tile));
    map(
        [tiles.len() as u8, 1],
        &format!(r#"<tileset firstgid="1">{tileset}</tileset>{}"#, layer("Ground", &numbers)),
    )
}

/// The same with a property `p` on each, which has those attributes.
fn row_with(attributes: &[&str]) -> String {
    let tile = |it| ("", properties(&format!(r#"<property name="p" {it}/>"#)));
    row_of(&Vec::from_iter(attributes.iter().map(tile)))
}

fn shown(text: &str, options: ReadOptions) -> String {
    picture(&read(text, &options).unwrap())
}

fn shapes(layer: &str) -> ReadOptions {
    ReadOptions::new().with_solid_shapes(layer)
}

#[test]
fn a_property_blocks_unless_it_says_no() {
    let map = row_with(&[
        r#"value="""#,
        "",
        r#"type="bool" value="""#,
        r#"value="0.0""#,
        r#"value="None""#,
        r#"value="2""#,
    ]);
    let level = read(&map, &solid_property("p")).unwrap();
    assert_eq!((picture(&level), warnings(&level)), ("##...#".into(), String::new()));
}

#[test]
fn an_enum_means_the_same_as_a_name_or_a_number_and_a_guess_is_told() {
    let types = json!({"propertyTypes": [
        {"name": "Kind", "type": "enum", "values": ["Air", "Rock", "Water"]},
        {"name": "Last", "type": "enum", "values": ["Rock", "None"]},
        {"name": "Sides", "type": "enum", "values": ["Left", "Right"], "valuesAsFlags": true},
    ]});
    for (kind, names, numbers, cells) in [
        ("Kind", &["Air", "Rock", "Water"][..], &["0", "1", "2"][..], ".##"),
        ("Last", &["Rock", "None"], &["0", "1"], "#."),
        ("Sides", &["", "Left", "Left,Right"], &["0", "1", "3"], ".##"),
    ] {
        for values in [names, numbers] {
            let all = Vec::from_iter(
                values.iter().map(|it| format!(r#"propertytype="{kind}" value="{it}""#)),
            );
            let map = row_with(&Vec::from_iter(all.iter().map(String::as_str)));
            let files = [("maps/a.tmx", &*map), ("game.tiled-project", &types.to_string())];
            let level = read_among(&files, &solid_property("p")).unwrap();
            assert_eq!(picture(&level), cells, "{values:?}");
            assert_eq!(
                warnings(&level).contains(r#""Rock", "Water", and these not to: "Air""#),
                kind == "Kind"
            );
            let chosen = read_among(&files, &solid_property("p=water,right,none")).unwrap();
            assert!(
                picture(&chosen).ends_with(".#") && !warnings(&chosen).contains("taken to block")
            );
        }
    }
}

#[test]
fn classes_have_members_and_defaults_in_xml_and_in_json() {
    let types = json!({"propertyTypes": [
        {"name": "Body", "type": "class", "members": [
            {"name": "solid", "type": "bool", "value": true},
            {"name": "cost", "type": "int", "value": 0},
            {"name": "next", "type": "object", "value": 0},
        ]},
        {"name": "Ghost", "type": "class", "useAs": ["tile"], "members": [
            {"name": "body", "type": "class", "propertyType": "Body", "value": {"solid": false, "cost": 4}},
        ]},
        {"name": "Wall", "type": "class", "members": [{"name": "body", "type": "class", "propertyType": "Body", "value": {}}]},
    ]});
    let body = |members| {
        properties(&format!(
            r#"<property name="body" type="class" propertytype="Body">{}</property>"#,
            properties(members)
        ))
    };
    let xml = row_of(&[
        ("", body("")),
        ("", body(r#"<property name="solid" type="bool" value="false"/>"#)),
        ("Ghost", String::new()),
        ("Wall", String::new()),
    ]);
    let next = body(r#"<property name="next" type="object" value="2"/>"#);
    let xml = xml.replace("</map>", &(objects(&format!(r#"<object id="1" name="up" type="teleporter" x="8" y="8">{next}</object><object id="2" x="24" y="8"/>"#)) + "</map>"));
    let body = |members| json!([{"name": "body", "type": "class", "propertytype": "Body", "value": members}]);
    let tiles = json!([
        {"id": 0, "properties": body(json!({}))}, {"id": 1, "properties": body(json!({"solid": false}))},
        {"id": 2, "type": "Ghost"}, {"id": 3, "class": "Wall"},
    ]);
    let things = json!([{"id": 1, "name": "up", "type": "teleporter", "x": 8, "y": 8, "properties": body(json!({"next": 2}))}, {"id": 2, "x": 24, "y": 8}]);
    let layers = json!([{"type": "tilelayer", "name": "Ground", "data": [1, 2, 3, 4]}, {"type": "objectgroup", "objects": things}]);
    let json = json!({"width": 4, "height": 1, "tilewidth": 16, "tileheight": 16, "tilesets": [{"firstgid": 1, "tiles": tiles}], "layers": layers});
    for map in [xml, json.to_string()] {
        let files = [("a.map", &*map), ("game.tiled-project", &types.to_string())];
        let level =
            read_among(&files, &solid_property("body.solid").with_cost_property("Body.Cost"))
                .unwrap();
        assert_eq!(
            (picture(&level), constants(&level, "teleporters")),
            ("#.4#".into(), "UP=0,0,1,0,12".into())
        );
        assert!(level.files().any(|file| file.ends_with("game.tiled-project")));
        assert!(
            warnings(&read_among(&files, &solid_property("body")).unwrap()).contains("is a class")
        );
        assert!(
            warnings(&read(&map, &solid_property("body.solid")).unwrap()).contains("--project")
        );
    }
}

#[test]
fn an_older_project_has_its_classes_in_a_file_of_object_types() {
    let types = r#"<objecttypes><objecttype name="Wall"><property name="solid" type="bool" default="true"/></objecttype></objecttypes>"#;
    let map = row_of(&[("Wall", String::new()), ("Floor", String::new())]);
    let files = [
        ("a.tmx", &*map),
        ("a.tiled-project", r#"{"objectTypesFile": "types.xml"}"#),
        ("types.xml", types),
    ];
    assert_eq!(picture(&read_among(&files, &solid_property("solid")).unwrap()), "#.");
}

#[test]
fn json_from_before_tiled_1_2_has_its_properties_and_shapes_by_id() {
    let shape = json!({"objectgroup": {"objects": [{"width": 8, "height": 8}]}});
    let tileset =
        json!({"firstgid": 1, "tileproperties": {"0": {"solid": true}}, "tiles": {"2": shape}});
    let layers = json!([{"type": "tilelayer", "name": "Ground", "data": [1, 2, 3], "properties": {"cost": 2}}]);
    let map = json!({"width": 3, "height": 1, "tilewidth": 16, "tileheight": 16, "tilesets": [tileset], "layers": layers});
    let options = shapes("Ground").with_solid_property("solid").with_cost_property("cost");
    assert_eq!(shown(&map.to_string(), options), "#2#");
}

#[test]
fn a_list_holds_references_and_values() {
    let list = |items| properties(&format!(r#"<property name="p" type="list">{items}</property>"#));
    let ends = list(
        r#"<item type="object" value="2"/><item type="list"><item type="object" value="3"/></item>"#,
    );
    let (tags, none) = (list(r#"<item value="tall"/><item value="hard"/>"#), list(""));
    let all = format!(
        r#"<object id="1" name="a" type="teleporter" x="8" y="8">{ends}</object><object id="2" x="24" y="8">{tags}</object><object id="3" x="40" y="8">{none}</object>"#
    );
    let level = read(&map([3, 1], &objects(&all)), &solid_property("p=hard")).unwrap();
    assert_eq!(
        (picture(&level), constants(&level, "teleporters")),
        (".#.".into(), "A_1=0,0,1,0,12 A_2=0,0,2,0,12".into())
    );
}

#[test]
fn what_lies_in_a_layer_has_its_properties_unless_it_has_its_own() {
    let [yes, no] = [true, false]
        .map(|it| properties(&format!(r#"<property name="solid" type="bool" value="{it}"/>"#)));
    let mud = layer("Mud", "0,0,0,1")
        .replace("<data", &(properties(r#"<property name="cost" value="3"/>"#) + "<data"));
    let inside = format!(
        r#"<tileset firstgid="1"><tile id="1">{no}</tile></tileset><group name="Fences">{yes}{}</group>{mud}"#,
        layer("Fence", "1,2,0,0")
    );
    assert_eq!(
        shown(&map([4, 1], &inside), solid_property("solid").with_cost_property("cost")),
        "#..3"
    );
}

#[test]
fn values_are_any_mix_of_numbers_classes_names_and_properties() {
    let hard =
        properties(r#"<property name="hard" value="true"/><property name="kind" value="ice"/>"#);
    let none = String::new;
    let tiles = row_of(&[
        ("", none()),
        ("", none()),
        ("", none()),
        ("Wall", none()),
        ("Floor", hard),
        ("", none()),
    ]);
    for (values, cells) in
        [("2-3", ".##..."), ("wall, 6", "...#.#"), ("1,hard", "#...#."), ("kind=ice", "....#.")]
    {
        assert_eq!(shown(&tiles, solid(&format!("Ground={values}"))), cells);
    }
    let things = map(
        [5, 1],
        &objects(
            r#"<object type="Crate" x="8" y="8"/><object name="crate" x="24" y="8"/><object name="crate" type="Spawn" x="40" y="8"/><object gid="7" x="48" y="16"/>"#,
        ),
    );
    for (values, cells) in [("crate", "##..."), ("spawn,7", "..##."), ("0", "....#")] {
        assert_eq!(shown(&things, solid(&format!("Things={values}"))), cells);
    }
    let floors =
        format!(r#"<group name="Floor">{}{}</group>"#, layer("A", "1,0,0"), layer("B", "0,1,0"));
    assert_eq!(shown(&map([3, 1], &floors), solid("Floor=0")), "..#");
}

#[test]
fn a_tile_is_of_the_last_tileset_that_begins_before_it_and_one_that_is_not_painted_is_not_needed() {
    let tile =
        |id| format!(r#"<tile id="{id}">{}</tile>"#, properties(r#"<property name="solid"/>"#));
    let grown = format!("<tileset>{}{}</tileset>", tile(1), tile(5));
    let tilesets = r#"<tileset firstgid="1" source="sets\stone.tsx"/><tileset firstgid="5"/><tileset firstgid="9" source=":/automap-tiles.tsx"/><tileset firstgid="20" source="lost.tsx"/>"#;
    let read = |tiles| {
        let map = map([3, 1], &(tilesets.to_owned() + &layer("Ground", tiles)));
        read_among(&[("a.tmx", &map), ("sets/stone.tsx", &grown)], &solid_property("solid"))
    };
    let level = read("2,6,9").unwrap();
    assert!(
        picture(&level) == "#.."
            && level.warnings().len() == 1
            && warnings(&level).contains("left out")
    );
    assert!(read("2,6,20").unwrap_err().contains("lost.tsx"));
}

#[test]
fn a_template_brings_its_own_tileset() {
    let tileset =
        r#"<tileset tilewidth="32" tileheight="16"><tile id="2" type="Bench"/></tileset>"#;
    let template =
        r#"<template><tileset firstgid="1" source="park.tsx"/><object gid="3"/></template>"#;
    let map = map([3, 1], &objects(r#"<object template="bench.tx" x="16" y="16"/>"#));
    let files = [("a.tmx", &*map), ("bench.tx", template), ("park.tsx", tileset)];
    assert_eq!(picture(&read_among(&files, &solid("Things=Bench")).unwrap()), ".##");
}

#[test]
fn a_tile_object_lies_where_it_is_drawn() {
    let one = |orientation: &str, tileset: &str, object: &str| {
        let inside = format!(
            r#"<tileset firstgid="1" {tileset}</tileset>{}"#,
            objects(&format!(r#"<object gid="1" {object}/>"#))
        );
        shown(
            &map([3, 3], &inside)
                .replace("<map", &format!(r#"<map orientation="{orientation}" skewx="9""#)),
            solid("Things"),
        )
    };
    let (wide, middle) = (r#"tilewidth="32" tileheight="16""#, r#"x="16" y="16""#);
    for flat in ["orthogonal", "oblique"] {
        assert_eq!(one(flat, &format!("{wide}>"), middle), ".## ... ...");
        assert_eq!(one(flat, &format!(r#"{wide} objectalignment="top">"#), middle), "... ##. ...");
        // The offset grows with the object.
        assert_eq!(
            one(flat, r#"><tileoffset x="0" y="8"/>"#, r#"x="0" y="32" width="16" height="32""#),
            "... #.. #.."
        );
    }
    assert_eq!(
        one("orthogonal", &format!("{wide}>"), r#"x="16" y="16" rotation="90""#),
        "... .#. .#."
    );
    assert_eq!(one("isometric", ">", middle), "#.. ... ...");
    assert_eq!(one("isometric", r#"objectalignment="top">"#, middle), "... .#. ...");
    assert_eq!(one("isometric", r#"><tileoffset x="8" y="8"/>"#, middle), ".#. ... ...");
    // This offset only lines a tall image up with its square.
    assert_eq!(
        one("isometric", r#"tilewidth="16" tileheight="32"><tileoffset x="0" y="8"/>"#, middle),
        "#.. ... ..."
    );
}

#[test]
fn a_large_tile_covers_its_image_unless_it_is_painted_as_one_cell() {
    let level = |tileset: &str, tiles, options: ReadOptions| {
        let inside =
            format!(r#"<tileset firstgid="1" {tileset}</tileset>{}"#, layer("Rocks", tiles));
        let level: Level = read(&map([4, 2], &inside), &options).unwrap();
        (picture(&level), warnings(&level).contains("--large-tiles"))
    };
    let (large, alone, row) =
        (r#"tilewidth="32" tileheight="32">"#, "0,0,0,0, 0,1,0,0", "0,0,0,0, 1,1,0,0");
    let told = |reading| solid("Rocks").with_large_tiles(reading);
    for (tileset, tiles, options, cells, warns) in [
        (large, alone, solid("Rocks"), ".##. .##.", true),
        (large, row, solid("Rocks"), ".... ##..", true),
        (large, alone, told(LargeTiles::Cell), ".... .#..", false),
        (large, row, told(LargeTiles::Cover), "###. ###.", false),
        (
            r#"tilewidth="32" tileheight="32"><tileoffset x="-16"/>"#,
            alone,
            solid("Rocks"),
            ".... .#..",
            true,
        ),
        (
            r#"tilewidth="32" tileheight="32" tilerendersize="grid">"#,
            alone,
            solid("Rocks"),
            ".... .#..",
            false,
        ),
        (r#"tilewidth="18" tileheight="24">"#, alone, solid("Rocks"), ".... .#..", false),
        (r#"><tileoffset x="16" y="-8"/>"#, alone, solid("Rocks"), ".... ..#.", false),
        (
            r#"><tile id="0"><image width="48" height="16"/></tile>"#,
            alone,
            solid("Rocks"),
            ".... .###",
            true,
        ),
    ] {
        assert_eq!(level(tileset, tiles, options), (cells.into(), warns), "{tileset} {tiles}");
    }
}

#[test]
fn collision_shapes_block_and_follow_a_tiles_flips() {
    // A trunk at the bottom left, which was drawn a little too wide, and a sensor at the top right.
    let tileset = r#"<tileset firstgid="1" tilewidth="32" tileheight="32"><tile id="0"><objectgroup>
        <object type="trunk" x="-1.5" y="16" width="18" height="16"/><object type="sensor" x="20" y="2" width="8" height="8"><ellipse/></object>
        <object x="24" y="24"><point/></object></objectgroup></tile></tileset>"#;
    let painted = |flips: u32| {
        map(
            [3, 2],
            &format!("{tileset}{}", layer("Trees", &format!("0,0,0, 0,{},2", flips << 29 | 1))),
        )
    };
    assert_eq!(shown(&painted(0), shapes("Trees")), "..# .#.");
    for (flips, cells) in
        [(0, "... .#."), (4, "... ..#"), (2, ".#. ..."), (1, "..# ..."), (5, ".#. ...")]
    {
        assert_eq!(shown(&painted(flips), shapes("Trees=trunk")), cells, "{flips}");
    }
    let doubled = objects(r#"<object gid="1" x="0" y="64" width="64" height="64"/>"#);
    assert_eq!(
        shown(&map([4, 4], &format!("{tileset}{doubled}")), shapes("Things=sensor")),
        "..## ..## .... ...."
    );
}

#[test]
fn a_capsule_is_rounded_by_half_its_shorter_side() {
    let pond = map([10, 8], &objects(r#"<object width="160" height="128"><capsule/></object>"#));
    let rows = [".########."; 2].join(&(" ##########".repeat(6) + " "));
    assert_eq!(shown(&pond, solid("Things")), rows);
}

#[test]
fn a_games_own_objects_do_not_stop_the_level() {
    let cost = |it| properties(&format!(r#"<property name="cost" value="{it}"/>"#));
    let all = format!(
        r#"<object name="east" type="door" x="48" y="0" width="16" height="16"/><object name="half" type="door" x="32" y="0" width="48" height="16"/>
        <object name="cave" type="link" x="16" y="0" width="16" height="16"/><object name="far" type="waypoint" x="99" y="0"/>
        <object name="attic" type="room" x="0" y="-40" width="9" height="9"/><object name="hall" type="room" width="48" height="16"/>
        <object name="out" type="teleporter" x="8" y="8"><polyline points="0,0 0,99"/></object>
        <object name="sword" type="ware" x="24" y="8">{}</object><object x="32" width="16" height="16">{}</object>"#,
        cost(500),
        cost(2)
    );
    let level = read(
        &map([3, 1], &(layer("Walls", "1,0,0") + &objects(&all))),
        &solid("Walls").with_cost_property("cost"),
    )
    .unwrap();
    let modules = ["doors", "rooms", "waypoints", "teleporters"].map(|it| constants(&level, it));
    assert_eq!(
        (picture(&level), modules),
        ("#.2".into(), ["HALF=2,0", "HALL=0", "", ""].map(String::from))
    );
    for name in ["east", "cave", "far", "attic", "out", "sword"] {
        assert!(warnings(&level).contains(&format!("object {name:?}")), "{name}");
    }
}

#[test]
fn in_a_side_view_a_ledge_makes_no_hole_in_a_wall_and_feet_are_above_the_floor() {
    let things = r#"<object type="ledge" y="16" width="20" height="4"/><object name="hero" x="8" y="32"/>
        <object name="crate" type="crate" x="40" y="16"/>"#;
    let map = map([3, 3], &(layer("Walls", "0,1,0, 0,1,0, 1,1,1") + &objects(things)));
    let level = read(&map, &solid("Walls").with_solid("Things=crate").with_one_way("Things=ledge"))
        .unwrap();
    assert_eq!((picture(&level), warnings(&level)), (".#. .## ###".into(), String::new()));
    assert!(level.is_one_way_platform(nav_core::Cell::new(0, 1)));
    assert_eq!(constants(&level, "places"), "HERO=0,1 CRATE=2,1");
}

#[test]
fn a_slip_among_the_values_is_told() {
    let map = row_with(&[r#"value="rock""#, r#"value="ice""#]);
    assert!(read(&map, &solid("Ground=1,")).unwrap_err().contains("a value that is empty"));
    assert!(
        warnings(&read(&map, &solid_property("p=rock,icy")).unwrap())
            .contains(r#"nothing has "icy""#)
    );
}

#[test]
fn what_the_file_offers_is_listed_with_its_cells_and_its_option() {
    let wall = properties(r#"<property name="hard" value="true"/>"#)
        + r#"<objectgroup><object width="4" height="4"/></objectgroup>"#;
    let map = row_of(&[("Wall's", wall.clone()), ("", wall), ("", String::new())]);
    let table = r#"the layers are "Ground"
    cells  what      option
        3  layer     --solid Ground
        2  shapes    --solid-shapes Ground
        2  property  --solid-property hard
        1  class     --solid 'Ground=Wall'\''s'
        1  number    --solid Ground=2
        1  number    --solid Ground=3"#;
    for options in
        [ReadOptions::new(), solid("Walls"), solid("Ground=Rock"), solid_property("soft")]
    {
        let why = read(&map, &options).unwrap_err();
        assert!(why.ends_with(table), "{why}");
    }
    assert!(warnings(&read(&map, &solid("Ground=9")).unwrap()).ends_with(table));
}

//! What the readers make of each thing that an editor can save, and what they refuse.

use nav_core::search::{Numbered, Search, Strategy, goal::At};
use nav_core::{AreaTable, CompressedTable, IndexedTable, MatrixTable};
use nav_core::{Cell, Cost, LinkKind, NextMove, NodeId, Roadmap, Rooms, WeightedGrid};
use pathfinding::prelude::dijkstra_all;
use proptest::proptest;
use serde_json::json;
use thimble_bake::{Level, Mesh, ReadOptions, TableKind};
use thimble_tests::files::{constants, picture, read, solid, warnings};
use thimble_tests::grids::{noise, random_query, step_cost, steps};

/// A map of 4 × 3 cells of 10 pixels, with these tilesets and layers.
fn tmx(inside: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="4" height="3" tilewidth="10" tileheight="10">{inside}</map>"#
    )
}

fn layer(name: &str, tiles: &str) -> String {
    format!(
        r#"<layer name="{name}" width="4" height="3"><data encoding="csv">{tiles}</data></layer>"#
    )
}

/// An empty level with these objects.
fn with_objects(objects: &str) -> Result<Level, String> {
    let walls = layer("Walls", &["0"; 12].join(","));
    read(
        &tmx(&format!(r#"{walls}<objectgroup name="Things">{objects}</objectgroup>"#)),
        &solid("Walls"),
    )
}

#[test]
fn solid_cells_and_costs_come_from_layers_values_and_properties() {
    let map = tmx(&[
        r#"<tileset firstgid="5"><tile id="0"><properties><property name="blocks" type="bool" value="true"/></properties></tile>
        <tile id="1"><properties><property name="blocks" type="bool" value="false"/><property name="cost" value="3"/></properties></tile></tileset>"#,
        // The second 5 is flipped all three ways.
        &layer("Mürs de fond", "5,0,0,0, 3758096389,6,6,0, 0,0,0,0"),
        r#"<group name="Upper" offsetx="10">"#,
        &layer("Rocks", "0,0,0,0, 0,0,0,0, 0,0,7,0"),
        r#"<objectgroup name="Crates"><object type="big" x="11" y="1" width="2" height="2"/></objectgroup></group>"#,
    ]
    .concat());
    let shown = |options: ReadOptions| read(&map, &options).map(|level| picture(&level));
    assert_eq!(shown(solid("mürs DE fond")).unwrap(), "#... ###. ....");
    assert_eq!(shown(solid("Mürs de fond=6").with_solid("Rocks")).unwrap(), ".... .##. ...#");
    assert_eq!(shown(solid("Upper")).unwrap(), "..#. .... ...#");
    assert_eq!(shown(solid("Upper/Crates=small")).unwrap(), ".... .... ....");
    let properties = ReadOptions::new().with_solid_property("blocks").with_cost_property("Cost");
    assert_eq!(shown(properties).unwrap(), "#... #33. ....");
    for options in [ReadOptions::new(), solid("Walls")] {
        let layers = r#""Mürs de fond", "Upper", "Upper/Rocks", "Upper/Crates""#;
        assert!(shown(options).unwrap_err().contains(layers));
    }
    assert!(
        shown(solid("Rocks").with_cost_property("price"))
            .unwrap_err()
            .contains("--solid-property cost")
    );
    assert!(shown(solid("Rocks").with_cost_property("blocks")).unwrap_err().contains("1 to 255"));
}

#[test]
fn an_infinite_map_begins_at_its_first_chunk() {
    let chunks = [(-2, [1, 0]), (2, [0, 1])]
        .map(|(x, data)| json!({"x": x, "y": -7, "width": 2, "height": 1, "data": data}));
    let layers = [
        json!({"type": "tilelayer", "name": "A", "chunks": chunks}),
        json!({"type": "objectgroup", "name": "B", "objects": [{"name": "key", "x": 4, "y": -52}]}),
    ];
    let map = json!({"infinite": true, "tilewidth": 8, "tileheight": 8, "layers": layers});
    let level = read(&map.to_string(), &solid("A")).unwrap();
    assert_eq!((picture(&level), level.origin()), ("#....#".into(), (-2, -7)));
    assert_eq!(constants(&level, "places"), "KEY=2,0");
}

#[test]
fn objects_give_waypoints_links_doors_teleporters_and_rooms() {
    let level = with_objects(
        r#"<object id="1" name="Gate" type="waypoint" x="5" y="5"><point/>
            <properties><property name="next" type="object" value="2"/><property name="one_way" type="bool" value="true"/></properties></object>
        <object id="2" name="Well" class="Waypoint" x="35" y="5"><point/></object>
        <object id="3" type="link" x="35" y="5"><polyline points="0,0 0,20"/><properties><property name="cost" value="10"/></properties></object>
        <object id="4" name="Porte cochère" type="door" x="10" y="10" width="20" height="10"/>
        <object id="5" name="Warp" type="teleporter" x="35" y="25"><polyline points="0,0 -30,0"/></object>
        <object id="6" name="Hall" type="room" x="0" y="0" width="40" height="30"/>
        <object id="7" name="Closet" type="room" x="30" y="0" width="10" height="20"/>
        <object id="8" gid="1" name="Chest" x="20" y="30" width="10" height="10"/>"#,
    )
    .unwrap();
    let places = ["Chest", "Hall", "Attic"].map(|name| level.place(name));
    assert_eq!(places, [Some(Cell::new(2, 2)), Some(Cell::new(2, 1)), None]);
    assert_eq!(level.door("Porte cochère"), Some(&[Cell::new(1, 1), Cell::new(2, 1)][..]));
    assert_eq!(constants(&level, "waypoints"), "GATE=0 WELL=1");
    assert_eq!(constants(&level, "doors"), "PORTE_COCHERE=1,1,2,1");
    assert_eq!(constants(&level, "teleporters"), "WARP=3,2,0,2,12");
    assert_eq!(constants(&level, "rooms"), "HALL=0 CLOSET=1");
    assert!(constants(&level, "places").ends_with("CHEST=2,2"));
    let rooms = level.bake_rooms(16).unwrap();
    let room_at = |x, y| Rooms::open(&rooms).unwrap().room_at(Cell::new(x, y));
    assert_eq!([room_at(3, 1), room_at(3, 2)], [Some(1), Some(0)]);

    let bytes = level.drawn_graph().unwrap().bake().unwrap();
    let graph = *Roadmap::open(&bytes).unwrap().waypoints();
    let links =
        |node| Vec::from_iter(graph.links(NodeId(node)).map(|it| (it.to.0, it.cost.0, it.kind)));
    assert!(links(0).contains(&(1, 36, LinkKind::Walk)));
    assert_eq!(links(1), [(2, 120, LinkKind::Walk)]);
    assert_eq!(links(2), [(1, 120, LinkKind::Walk), (3, 12, LinkKind::Teleport)]);

    // The door has a polygon of its own.
    let bytes = level.mesh().unwrap().bake().unwrap();
    let mesh = nav_core::NavMesh::open(&bytes).unwrap();
    let door = nav_core::space::Locator::find(&mesh, Cell::new(1, 1).centre(), 0).unwrap().polygon;
    assert_eq!(mesh.centre(door), Some(nav_core::Point { x: 512, y: 384 }));
}

#[test]
fn what_is_likely_a_slip_gets_a_warning_and_a_ladder_opens_a_floor() {
    let things = r#"<objectgroup name="B"><object name="Key" x="5" y="5"/></objectgroup>"#;
    let map = tmx(&(layer("A", "1,2,0,0, 0,0,0,0, 0,0,0,0") + things));
    let level = read(&map, &solid("A").with_solid("A=7").with_ladder("A=2")).unwrap();
    assert_eq!(picture(&level), "#... .... ....");
    let causes =
        level.warnings().iter().map(|it| it.split_once(": ").unwrap().1.split(';').next().unwrap());
    assert!(causes.eq([r#""A=7" picks no cell"#, r#"these lie in solid cells: "Key""#]));
}

#[test]
fn any_name_becomes_a_constant_of_its_own() {
    let names = ["a", "A", "a 1", "all", "7 seas", "*/ }", "北", "&quot;;fn x(){}"];
    let level =
        with_objects(&names.map(|it| format!(r#"<object name="{it}" x="0" y="0"/>"#)).concat());
    let names = constants(&level.unwrap(), "places").replace("=0,0", "");
    assert_eq!(names, "A_2 A_3 A_1 ALL_1 _7_SEAS UNNAMED BEI FN_X");
}

#[test]
fn ldtk_values_have_names_and_entities_are_objects() {
    let values = json!([{"value": 1, "identifier": "wall"}, {"value": 3, "identifier": "mud"}]);
    let patrol = json!({"__identifier": "patrol", "__type": "Array<Point>", "__value": [{"cx": 2, "cy": 1}]});
    let guard = json!({"__identifier": "Guard", "px": [12, 8], "__pivot": [0.5, 1], "width": 8, "height": 8, "fieldInstances": [patrol]});
    let layers = json!([
        {"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "entityInstances": [guard]},
        {"__identifier": "Ground", "__type": "IntGrid", "__gridSize": 8, "__cWid": 3, "__cHei": 2, "layerDefUid": 9, "intGridCsv": [1, 0, 3, 0, 1, 0]},
    ]);
    let levels = ["Attic", "Cave"]
        .map(|it| json!({"identifier": it, "pxWid": 24, "pxHei": 16, "layerInstances": layers}));
    let project =
        json!({"defs": {"layers": [{"uid": 9, "intGridValues": values}]}, "levels": levels})
            .to_string();
    let level =
        read(&project, &solid("Ground=wall").with_level("cave").with_cost_property("Ground"))
            .unwrap();
    assert_eq!(
        (picture(&level), constants(&level, "routes")),
        ("#.3 .#.".into(), "GUARD=1,0,2,1".into())
    );
    assert!(read(&project, &solid("Ground")).unwrap_err().ends_with(r#""Attic", "Cave""#));
    assert!(
        read(&project, &solid("Ground=2").with_level("Cave"))
            .unwrap_err()
            .contains("its values are 1 wall, 3 mud")
    );
}

#[test]
fn a_text_picture_is_read_as_drawn_or_refused() {
    let shown = |text| read(text, &ReadOptions::new()).map(|level| picture(&level));
    let level = read("\u{feff}\r\n  #S 3#\r\n\r\n  @+HG.  \r\n", &ReadOptions::new()).unwrap();
    assert_eq!(
        (picture(&level), constants(&level, "places")),
        ("#..3# #....".into(), "S=1,0 G=3,1".into())
    );
    assert!(level.is_ladder(Cell::new(2, 1)) && level.doors().eq([[Cell::new(1, 1)]]));
    for (text, cause) in [
        ("###\n#.\n", ":2: this row of a text picture has 2 cells"),
        ("##.\n ###\n", ":2: the row is not indented"),
        ("#.*\n", "cell 2,0 is '*'"),
        ("XX.\n", "'X' is drawn many times"),
        ("   \n#G#\nS##\n", ":1: the row begins or ends with a space"),
        ("#\r##", ":2: this row"),
        ("\n", "empty"),
        ("111\n1.1\n111\n", "draw walls with `#`"),
        ("# a floor\nv 0 0 0\n", "not a Tiled, LDtk, CSV"),
    ] {
        assert!(shown(text).unwrap_err().contains(cause), "{:?}", shown(text));
    }
}

#[test]
fn spaces_between_a_pictures_cells_are_dropped_or_warned_of() {
    let level = |text| read(text, &ReadOptions::new()).unwrap();
    let shown = |text| (picture(&level(text)), level(text).warnings().len());
    assert_eq!(shown("# # #\n# . 3\n"), ("### #.3".into(), 0));
    assert_eq!(shown("# # #\n#   #\n"), ("#.#.# #...#".into(), 1));
    assert_eq!(shown("# #\n# #\n"), ("#.# #.#".into(), 0));
}

#[test]
fn a_csv_grid_has_its_ids_as_they_are_written_however_it_was_saved() {
    // The 7 is flipped from left to right, and the last from top to bottom.
    let tiled = "0,-2147483641,-1\n3,gate,1073741831\n";
    for (values, cells) in
        [("", "##. ###"), ("=0,7", "##. ..#"), ("=-1,gate", "..# .#."), ("=1-6", "... #..")]
    {
        let quoted = tiled.replace("gate", "\"gate\"").replace('\n', ",\r\n\r\n");
        for text in [
            tiled.into(),
            tiled.replace(',', "; "),
            tiled.replace(',', "\t"),
            format!("\u{feff}{quoted},,,"),
        ] {
            assert_eq!(
                picture(&read(&text, &solid(&format!("tiles{values}"))).unwrap()),
                cells,
                "{text:?}"
            );
        }
    }
    let ldtk = "1,0,0,\n0,2,1";
    assert_eq!(picture(&read(ldtk, &solid("tiles=1")).unwrap()), "#.. ..#");
    assert!(warnings(&read(ldtk, &solid("tiles")).unwrap()).contains("every cell is solid"));
    assert!(read(ldtk, &ReadOptions::new()).unwrap_err().contains("3  number    --solid tiles=0"));
    assert!(warnings(&read("1,NaN\n1,0", &solid("tiles=1")).unwrap()).ends_with("names: \"NaN\""));
    for (text, cause) in [
        ("1,2\n\n3\n", ":3: this row of a CSV grid has 1 cells"),
        ("Cellar\n1,2\n", "no title"),
        ("a,b\n1,2\n", "first row has names"),
        ("a,1\nb,2\n", "first column has names"),
        ("1,2\n,\n3,4\n", ":2: the row is blank"),
        ("1,,2\n", "cell 1,0 is \"\""),
        ("1,2.5\n", "cell 1,0 is \"2.5\""),
        (&"0,".repeat(5_000), "5000 × 1"),
    ] {
        let why = read(text, &solid("tiles=1")).unwrap_err();
        assert!(why.contains(cause), "{why}");
    }
}

#[test]
fn a_small_file_that_would_take_gigabytes_is_refused_at_a_limit() {
    let wide = |objects: String| {
        let head = r#"<map width="2048" height="2048" tilewidth="1" tileheight="1">"#;
        format!(r#"{head}<objectgroup name="A">{objects}</objectgroup></map>"#)
    };
    let whole = |class| format!(r#"<object type="{class}" width="2048" height="2048"/>"#);
    let entities = format!(
        r#"<!DOCTYPE map [<!ENTITY a "{}">]>{}"#,
        "x".repeat(9_999),
        tmx(&"&a;".repeat(9_999))
    );
    let name = "n".repeat(1 << 16);
    for (text, choice, cause) in [
        (wide(whole("door").repeat(300)), "A=1", "doors cover more than the limit of 1,048,576"),
        (wide(whole("rock").repeat(300)), "A", "more than the limit of 268,435,456"),
        (wide("<object/>".repeat(65_536)), "A", "more than 65,535 objects"),
        (
            wide(format!(
                r#"<object name="{name}"><polyline points="{}"/></object>"#,
                "0,0 ".repeat(5_000)
            )),
            "A",
            "corners",
        ),
        (
            tmx(&r#"<layer width="2048" height="2048"><data>x</data></layer>"#.repeat(65)),
            "A",
            "cells in all",
        ),
        (entities, "A", "declares entities"),
    ] {
        let why = read(&text, &solid(choice)).unwrap_err();
        assert!(why.contains(cause), "{why}");
    }
    let astray = with_objects(&r#"<object name="coin" y="-40"/>"#.repeat(1_000)).unwrap();
    assert!(astray.warnings().len() == 21 && warnings(&astray).ends_with("981 more warnings"));
}

#[test]
fn a_file_past_a_limit_or_cut_short_is_refused_with_the_cause() {
    let nested = |depth: usize| {
        tmx(&[r#"<group name="A">"#.repeat(depth), "</group>".repeat(depth)].concat())
    };
    let json_nested = |depth: usize| {
        let groups = [r#"{"type":"group","name":"A","layers":["#.repeat(depth), "]}".repeat(depth)];
        format!(
            r#"{{"width":1,"height":1,"tilewidth":1,"tileheight":1,"layers":[{}]}}"#,
            groups.concat()
        )
    };
    assert!([nested(64), json_nested(64)].iter().all(|map| read(map, &solid("A")).is_ok()));
    let plain = tmx(&layer("A", "1,2"));
    let chunks = r#"<layer name="A"><data encoding="csv"><chunk x="0" y="0" width="1" height="1">1</chunk><chunk x="2000000000" y="0" width="1" height="1">1</chunk></data></layer>"#;
    for (text, cause) in [
        (nested(65), "nested more than 64 deep"),
        (nested(50_000), "nested more than"),
        (json_nested(65), "nested more than 64 deep"),
        (json_nested(1_000), "nested more than"),
        (plain.clone(), "4 × 3, and its data has only 2 tiles"),
        (plain.replace("\"4\"", "\"4000000000\""), "4000000000 × 3"),
        (plain.replace("\"4\"", "\"4000\"").replace("\"3\"", "\"4000\""), "at most 4194304"),
        (tmx(chunks).replace("<map", "<map infinite=\"1\""), "2000000001 × 1"),
        (plain.replace("orthogonal", "spherical"), "\"spherical\""),
        (plain.replace("csv\">1,2", "base64\" compression=\"zlib\">AAAA"), "cannot be unpacked"),
        (plain[..plain.len() - 9].into(), "bad XML"),
        (
            r#"{"levels":[{"pxWid":1e12,"pxHei":16,"layerInstances":[]}]}"#.into(),
            "1000000000000 × 16",
        ),
    ] {
        let why = read(&text, &solid("A")).unwrap_err();
        assert!(why.contains(cause), "{why}");
    }
}

#[test]
fn a_mesh_file_keeps_its_walls_and_a_wrong_one_is_refused() {
    let read = |text: &str| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let bytes =
            Mesh::read(&file).and_then(|mesh| mesh.bake()).map_err(|why| why.to_string())?;
        let mesh = nav_core::NavMesh::open(&bytes).unwrap();
        let mut search = Search::<Numbered<NodeId, 2>, 2>::new();
        Ok::<_, String>(search.find(&mesh, NodeId(0), &At(NodeId(1)), Strategy::A_STAR).is_ok())
    };
    let square = "mesh\n3\n4 2\n0 0\n9 0\n9 9\n0 9\n1 3 1 2 3 2 0 0\n1 3 1 3 4 0 1 0\n";
    assert_eq!([square, &square.replace("0 1 0\n", "0 0 0\n")].map(read), [Ok(true), Ok(false)]);
    for (from, to, cause) in [
        ("4 2\n", "4000000000 2\n", ":3: expected a number of vertices up to 1048574"),
        ("4 2\n", "1000000 2\n", "cut short"),
        ("1 2 3 2 0 0", "3 2 1 2 0 0", ":8: face 1 runs clockwise"),
        ("3 2 0 0", "3 0 2 0", "shares no such edge"),
        ("9 9", "9 1e9", ":6: expected a coordinate"),
    ] {
        let why = read(&square.replace(from, to)).unwrap_err();
        assert!(why.contains(cause), "{why}");
    }
}

proptest! {
    #![proptest_config(thimble_tests::seeded(40))]

    #[test]
    fn weights_reach_every_search_and_table((mut level, start, _) in random_query(), seed: u32) {
        let weight = |cell: Cell| [1, 1, 2, 9, 255][noise(seed, u32::from(cell.y * 20 + cell.x)) as usize % 5];
        let cells = Vec::from_iter(level.open_cells());
        cells.iter().for_each(|&cell| level.set_weight(cell, weight(cell)));
        let costs = dijkstra_all(&start, |&it| steps(&level, it).map(|(to, cost)| (to, cost * u32::from(weight(to)))));
        let bytes = level.bake_weighted_grid();
        let (grid, mut search) = (WeightedGrid::open(&bytes).unwrap(), Search::<Numbered<Cell, 400>, 3_200>::new());
        let kinds = [TableKind::Matrix, TableKind::Indexed, TableKind::Compressed, TableKind::Area];
        let [a, b, c, d] = kinds.map(|kind| level.table(kind).bake().unwrap().bytes);
        let (a, b, c, d) = (MatrixTable::open(&a), IndexedTable::open(&b), CompressedTable::open(&c), AreaTable::open(&d));
        let (a, b, c, d) = (a.unwrap(), b.unwrap(), c.unwrap(), d.unwrap());
        for (&goal, &(_, cost)) in costs.iter().filter(|(it, _)| (it.x + it.y) % 5 == 0) {
            assert_eq!(search.find(&grid.terrain(), start, &At(goal), Strategy::A_STAR).unwrap().cost, Cost(cost));
            for table in 0..4 {
                let next = |at| [a.next(at, goal), b.next(at, goal), c.next(at, goal), d.next(at, goal)][table];
                let walk = std::iter::successors(Some(start), |&at| (at != goal).then(|| next(at).unwrap()));
                let walk = Vec::from_iter(walk.take(400));
                let steps = walk.array_windows().map(|&[from, to]| step_cost(&level, from, to).unwrap() * u32::from(weight(to)));
                // An area table's routes need not be the shortest.
                assert!(walk.last() == Some(&goal) && (steps.sum::<u32>() == cost || table == 3));
            }
        }
    }
}

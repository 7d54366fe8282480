//! Hexagonal and staggered maps, in each command.

use serde_json::json;

use crate::run::Folder;

/// Odd rows are shifted. The walls meet only as hexagons do, and leave a gap at the east end.
fn folder(orientation: &str) -> Folder {
    let map = format!(
        r#"<map orientation="{orientation}" staggeraxis="y" staggerindex="odd" hexsidelength="8" width="4" height="5" tilewidth="16" tileheight="16">
        <layer name="Walls"><data encoding="csv">0,0,0,0, 0,0,0,0, 1,1,1,0, 0,0,0,0, 0,0,0,0</data></layer>
        <objectgroup><object name="camp" x="8" y="8"/></objectgroup></map>"#
    );
    Folder::new().with("level.tmx", &map)
}

#[test]
fn on_hexagons_a_path_is_in_the_editors_cells_and_its_length_counts_steps() {
    let folder = folder("hexagonal");
    for algo in ["astar", "dijkstra", "bfs", "dstar", "matrix", "indexed", "area", "compressed"] {
        let command = format!("path level.tmx --solid Walls --algo {algo} --json --svg p.svg");
        let row = folder.run(&format!("{command} --from 1,1 --to 1,3")).expect(0, "").row();
        assert_eq!(
            (&row["path"], &row["length"]),
            (&json!([[1, 1], [2, 1], [3, 2], [2, 3], [1, 3]]), &json!(4.0)),
            "{algo}"
        );
        assert_eq!(folder.run(&format!("{command} --from camp --to 0,4")).row()["length"], 8.0);
    }
    // Each of the 17 open cells is drawn with six corners.
    let picture = folder.read("p.svg");
    let open = picture.split("id=\"open\"").nth(1).unwrap().split('>').next().unwrap();
    assert_eq!((open.matches('M').count(), open.matches('L').count()), (17, 17 * 5));
    for avoid in ["none", "tiles"] {
        folder
            .run(&format!("crowd level.tmx --solid Walls --agents 5 --avoid {avoid} --svg c.svg"))
            .expect(0, "");
    }
    folder.run("bake level.tmx --solid Walls -o level.bin --constants level.rs").expect(0, "");
    assert!(nav_core::Hexagons::open(&std::fs::read(folder.path("level.bin")).unwrap()).is_ok());
    assert!(
        folder
            .read("level.rs")
            .contains("STAGGER: nav_core::Stagger = nav_core::Stagger::OddRows;")
    );
}

#[test]
fn what_cannot_take_hexagons_says_so_and_writes_nothing() {
    let folder = folder("hexagonal");
    let algos = [
        "jps",
        "labels",
        "hierarchy",
        "navmesh",
        "quadtree",
        "visibility",
        "corridors",
        "platforms --jump 1,1",
    ];
    for options in algos
        .map(|algo| format!("--algo {algo}"))
        .into_iter()
        .chain(["--moves 4".into(), "--corners always".into()])
    {
        folder
            .run(&format!("bake level.tmx --solid Walls -o level.bin {options}"))
            .expect(2, "the level has hexagons");
        assert!(!folder.path("level.bin").exists());
    }
    folder
        .run("crowd level.tmx --solid Walls --agents 2 --avoid bodies")
        .expect(2, "the level has hexagons");
}

#[test]
fn a_staggered_map_is_walked_as_squares_and_shown_in_the_editors_cells() {
    let folder = folder("staggered");
    let path = |options: &str| {
        folder.run(&format!("path level.tmx --solid Walls --json --svg p.svg {options}"))
    };
    let row = path("--from camp --to 3,2 --moves 4").expect(0, "").row();
    assert_eq!(row["path"], json!([[0, 0], [0, 1], [1, 0], [1, 1], [2, 0], [2, 1], [3, 2]]));
    assert_eq!(
        path("--from 2,1 --to 2,3 --algo jps").row()["path"],
        json!([[2, 1], [3, 2], [2, 3]])
    );
    assert_eq!(path("--from 1,1 --to 1,3 --corners always").row()["path"], json!([[1, 1], [1, 3]]));
    let row = path("--from 2,1 --to 3,3 --algo navmesh").row();
    assert_eq!((&row["path"], &row["length"]), (&json!([[2.5, 1.5], [3.5, 3.5]]), &json!(2.0)));
    path("--from 4,0 --to 0,0").expect(2, "the start is off the map (the level is 4 × 5)");
    let last = folder
        .run("crowd level.tmx --solid Walls --agents 4 --json")
        .expect(0, "")
        .rows()
        .pop()
        .unwrap();
    let is_on_map = |at: &serde_json::Value| {
        (0.0..4.0).contains(&at[0].as_f64().unwrap())
            && (0.0..5.0).contains(&at[1].as_f64().unwrap())
    };
    assert!(last["positions"].as_array().unwrap().iter().all(is_on_map));
}

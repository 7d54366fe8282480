//! The parsers of users' files. What one accepts is baked too.

#[expect(dead_code, reason = "only its parser is wanted")]
#[path = "../../../xtask/src/budget/config/mod.rs"]
mod config;

use std::fs;
use std::path::Path;

use nav_core::Grid;
use thimble_bake::{Hddl, LevelFile, ReadOptions, Scenario};

/// Baking a larger level is slow, and finds nothing more.
const MOST_CELLS_BAKED: u32 = 1_000;

/// All that `config` needs of the boards, which would bring their emulators with them.
mod board {
    pub struct Board {
        pub name: &'static str,
        pub timer: Option<Timer>,
    }

    #[derive(Clone, Copy)]
    pub struct Timer {
        pub frame: u64,
        pub has_cache: bool,
    }

    pub fn named(name: &str) -> &'static Board {
        let timed = &Board { name: "gba", timer: Some(Timer { frame: 280_896, has_cache: true }) };
        if name == "wasm" { &Board { name: "wasm", timer: None } } else { timed }
    }
}

/// The file is written in the current folder, beside any tilesets and levels that it may name.
pub fn read(format: &str, bytes: &[u8]) {
    let path = Path::new(format);
    if format == "hddl" {
        return hddl(&String::from_utf8_lossy(bytes));
    }
    fs::write(path, bytes).unwrap();
    let solid = |layer| ReadOptions::new().with_solid(layer);
    let editors = ReadOptions::new().with_solid_property("solid").with_cost_property("cost");
    match format {
        "map" | "picture" | "mesh" => level(path, &ReadOptions::new()),
        "csv" => level(path, &[ReadOptions::new(), solid("tiles=1-3,-1,wall")][bytes.len() % 2]),
        "tmx" | "tmj" | "ldtk" => {
            let options = [
                solid("Walls"),
                solid("Walls=1,2").with_ladder("Ladders").with_level("Keep"),
                editors.with_project("../../../tests/fuzz/seeds/keep.project"),
                solid("Walls=0,1-2,Wall,solid")
                    .with_solid_shapes("Walls")
                    .with_one_way("Things=Chest"),
                ReadOptions::new().with_solid_property("body.solid").with_solid_shapes("Things"),
                ReadOptions::new(),
            ];
            level(path, &options[bytes.len() % options.len()]);
        }
        "project" => {
            level(Path::new("../../../tests/fuzz/seeds/keep.tmx"), &editors.with_project(path))
        }
        "scen" => drop((Scenario::read(path), Scenario::read_positions(path))),
        "budgets" => drop(config::read(path, board::named("gba"), config::Selection::Default)),
        _ => panic!("there is no target {format}"),
    }
}

fn level(path: &Path, options: &ReadOptions) {
    match LevelFile::read(path, options) {
        Ok(LevelFile::Level(level))
            if u32::from(level.width()) * u32::from(level.height()) <= MOST_CELLS_BAKED =>
        {
            drop((level.constants(), level.bake_weighted_grid()));
            drop((
                level.drawn_graph().map(|graph| graph.bake()),
                level.visibility_graph().bake(),
                level.platform_graph(2, 2).bake(),
                level.mesh().map(|mesh| mesh.bake()),
            ));
        }
        Ok(LevelFile::Mesh(mesh)) => drop((mesh.bake(), mesh.with_radius(0.25))),
        Ok(_) => {}
        Err(why) => assert!(!why.to_string().is_empty()),
    }
}

/// The domain and the problem, with a zero between them.
fn hddl(text: &str) {
    let (domain, problem) = text.split_once('\0').unwrap_or((text, ""));
    if let Ok(bytes) = Hddl::parse(domain, problem).and_then(|hddl| hddl.bake_for_tracing()) {
        plan_core::htn::hddl::Problem::<[u32; 2]>::open(&bytes).expect("what was baked opens");
    }
}

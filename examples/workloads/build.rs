//! Bakes the levels that the workloads run on.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use thimble_bake::{Cell, Graph, Hddl, Level, Moves, NodeId, Point, ReadOptions, TableKind};

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    println!("cargo::rerun-if-changed=levels");
    let keep = Level::read("levels/keep.map")?;
    fs::write(out.join("keep.grid"), keep.bake_grid())?;
    fs::write(
        out.join("keep.tiles"),
        keep.tiles().iter().map(|&open| u8::from(!open)).collect::<Vec<_>>(),
    )?;
    fs::write(out.join("keep.bits"), keep.bake_bit_grid())?;
    let mut gated = keep.clone();
    gated.add_door([Cell::new(14, 4), Cell::new(15, 4)]);
    gated.add_door([Cell::new(6, 28)]);
    fs::write(out.join("keep.labels"), gated.labels().bake()?)?;
    fs::write(out.join("keep.rooms"), keep.bake_rooms(8)?)?;
    // Puddles four cells across, of weights from 1 to 5.
    let mud =
        (0..64 * 48).map(|at: u32| 1 + ((at % 64 / 4 * 7 + at / 256 * 13).pow(2) % 11 % 5) as u8);
    let (mud, mut muddy) = (Vec::from_iter(mud), keep.clone());
    for cell in keep.open_cells() {
        muddy.set_weight(cell, mud[usize::from(cell.y * 64 + cell.x)]);
    }
    fs::write(out.join("keep.mud"), mud)?;
    fs::write(out.join("keep.muddy-rooms"), muddy.bake_rooms(8)?)?;
    fs::write(out.join("plain.bits"), Level::from_fn(512, 512, |_| true)?.bake_bit_grid())?;

    fs::write(out.join("keep.mesh"), keep.mesh()?.bake()?)?;
    fs::write(out.join("keep.round"), keep.mesh()?.with_radius(0.4)?.bake()?)?;
    fs::write(out.join("keep.corners"), keep.visibility_graph().bake()?)?;
    fs::write(out.join("keep.ledges"), keep.platform_graph(4, 6).bake()?)?;

    let options = ReadOptions::new().with_solid("Walls").with_cost_property("cost");
    let cellar = Level::read_with("levels/cellar.tmx", &options)?;
    fs::write(out.join("cellar.table"), cellar.table(TableKind::Compressed).bake()?)?;
    fs::write(out.join("cellar.rs"), cellar.constants())?;
    println!("cargo::rerun-if-changed=../c/castle.tmx");
    let castle = Level::read_with("../c/castle.tmx", &options)?;
    fs::write(out.join("castle.grid"), castle.bake_weighted_grid())?;
    fs::write(out.join("castle.rs"), castle.constants())?;

    fs::write(out.join("keep.compressed"), keep.table(TableKind::Compressed).bake()?)?;
    fs::write(out.join("keep.area"), keep.table(TableKind::Area).bake()?)?;
    fs::write(out.join("mansion.area"), mansion()?.area_table(|node| node.0 / 50).bake()?)?;

    fs::write(out.join("village.matrix"), town(400)?.table(TableKind::Matrix).bake()?)?;
    let mut town = town(1_000)?;
    fs::write(out.join("town.indexed"), town.table(TableKind::Indexed).bake()?)?;
    fs::write(out.join("town.compressed"), town.table(TableKind::Compressed).bake()?)?;
    // With its streets, the square in the middle then has over 200 links.
    (0..200).try_for_each(|node| town.connect(NodeId(500), NodeId(5 * node + 1)))?;
    fs::write(out.join("town.waypoints"), town.bake_waypoints()?)?;

    fs::write(out.join("barracks.labels"), barracks()?.labels().bake()?)?;

    let dungeon = Level::read("levels/dungeon.txt")?.with_moves(Moves::Four);
    fs::write(out.join("dungeon.grid"), dungeon.bake_grid())?;
    let quarters = Level::from_fn(32, 32, |Cell { x, y }| {
        let is_door = |wall: u16, along: u16| along % 4 == (wall / 4 + along / 4) % 3;
        x % 4 != 3 && y % 4 != 3 || x % 4 == 3 && is_door(x, y) || y % 4 == 3 && is_door(y, x)
    })?;
    fs::write(out.join("quarters.grid"), quarters.bake_grid())?;
    fs::write(out.join("quarters.table"), quarters.table(TableKind::Compressed).bake()?)?;
    let square = Level::from_fn(40, 40, |Cell { x, y }| x % 39 != 0 && y % 39 != 0)?;
    fs::write(out.join("square.grid"), square.bake_grid())?;

    let heist = Hddl::read("levels/heist-domain.hddl", "levels/heist.hddl")?;
    fs::write(out.join("heist.htn"), heist.bake()?)?;
    Ok(())
}

/// Crossings of crooked streets, some of them closed. The last crossing is cut off.
fn town(crossings: u32) -> Result<Graph, Box<dyn Error>> {
    const COLUMNS: u32 = 40;
    let mut graph = Graph::new();
    for node in 0..crossings {
        let (column, row) = (node % COLUMNS, node / COLUMNS);
        let (x, y) = (10 * column + node * node % 7, 10 * row + node * node % 5);
        graph.add_node(Point::from_units(x as i16, y as i16));
    }
    for node in 0..crossings - 1 {
        if node % COLUMNS > 0 && node % 11 != 0 {
            graph.connect(NodeId(node), NodeId(node - 1))?;
        }
        if node >= COLUMNS && node % 3 != 0 {
            graph.connect(NodeId(node), NodeId(node - COLUMNS))?;
        }
    }
    Ok(graph)
}

/// Forty rooms, eight to a wing, of fifty waypoints each. Most walls have a door.
fn mansion() -> Result<Graph, Box<dyn Error>> {
    let mut graph = Graph::new();
    for node in 0..2_000 {
        let (room, column, row) = (node / 50, node % 10, node % 50 / 10);
        let (x, y) = (room % 8 * 110 + 10 * column + node % 3, room / 8 * 60 + 10 * row + node % 4);
        graph.add_node(Point::from_units(x as i16, y as i16));
        let links = [
            (column > 0, 1),
            (row > 0, 10),
            (column > 0 && row > 0, 11),
            (column < 9 && row > 0, 9),
            (column == 0 && row == room % 5 && room % 8 > 0 && room % 7 > 0, 41),
            (row == 0 && column == room * 3 % 10 && room >= 8 && room % 3 > 0, 360),
        ];
        for (_, back) in links.into_iter().filter(|&(is_there, _)| is_there) {
            graph.connect(NodeId(node), NodeId(node - back))?;
        }
    }
    Ok(graph)
}

/// 64 × 64 cells: seven rows of seven rooms. Five walls in six have a door, each in its own place.
fn barracks() -> Result<Level, thimble_bake::Error> {
    let mut level = Level::from_fn(64, 64, |Cell { x, y }| {
        let has_door = |wall: u16, along: u16| {
            let pick = 5 * wall + 3 * (along / 9) + (wall / 9) * (along / 9);
            !wall.is_multiple_of(63) && along % 9 == 1 + pick % 8 && pick % 6 != 5
        };
        match (x % 9, y % 9) {
            (0, _) => has_door(x, y),
            (_, 0) => has_door(y, x),
            _ => true,
        }
    })?;
    // These are the ones that swing.
    for wall in (0..20).map(|round| round * 7) {
        let mut cells = (1..9).map(|along| Cell::new(9 + wall % 6 * 9, 9 + wall % 5 * 9 + along));
        if let Some(door) = cells.find(|cell| level.tiles()[usize::from(cell.y * 64 + cell.x)]) {
            level.add_door([door]);
        }
    }
    Ok(level)
}

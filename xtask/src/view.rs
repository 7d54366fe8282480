//! Puts the page of `view` together: the level, the C library as WebAssembly, and the files of `xtask/page`.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Result, bail, ensure};
use base64::Engine as _;
use base64::prelude::BASE64_STANDARD as BASE64;
use nav_core::{Cell, Grid, Labels, Moves, Stagger};
use serde_json::{Value, json};
use thimble_bake::{Level, TableKind};

use crate::algo::{Algo, CellEngine, Engine, MAX_TILES};
use crate::loaded::Loaded;
use crate::{progress, sdk};

macro_rules! scripts {
    ($($name:literal),*) => { [$((concat!("#", $name), include_str!(concat!("../page/", $name, ".js")))),*] };
}

const SCRIPTS: [(&str, &str); 9] =
    scripts!("page", "engine", "world", "searches", "crowd", "senses", "picture", "input", "main");

/// What is baked for an algorithm that was not asked for, so that the command takes about a second at most.
const UNASKED_TABLE_CELLS: usize = 4_096;
const UNASKED_LABEL_CELLS: usize = 65_536;
const UNASKED_BYTES: u32 = 1 << 20;

pub(crate) fn page(title: &str, loaded: &Loaded) -> Result<String> {
    let (Some(drawn), Engine::OnCells(level, engine)) = (&loaded.level, &loaded.engine) else {
        return refuse(loaded.algo);
    };
    if matches!(engine, CellEngine::DStar | CellEngine::Rooms) {
        return refuse(loaded.algo);
    }
    let (width, height) = (level.width(), level.height());
    ensure!(
        usize::from(width.max(height)) <= MAX_TILES,
        "the level is {width} × {height}, and the page takes at most {MAX_TILES} cells a side"
    );
    ensure!(level.open_cells().next().is_some(), "the level has no open cell");

    let cells = || (0..height).flat_map(|y| (0..width).map(move |x| Cell::new(x, y)));
    let index = |cell: Cell| u32::from(cell.y) * u32::from(width) + u32::from(cell.x);
    // 0 is open, 1 is a wall, and 2 is too near a wall for the agent's radius.
    let tile = |cell| if level.is_open(cell) { 0 } else { 1 + u8::from(drawn.is_open(cell)) };
    let teleporters = level.teleporters().iter().map(
        |it| json!({ "from": index(it.ends().0), "to": index(it.ends().1), "cost": it.cost().0 }),
    );
    let places = level.places().filter(|it| level.contains(it.1));
    let data = json!({
        "title": title,
        "width": width,
        "height": height,
        "moves": Moves::ALL.iter().position(|&it| it == level.moves()),
        "stagger": Stagger::ALL.iter().position(|&it| Some(it) == level.stagger()),
        "isTurned": level.diamonds().is_some(),
        "grid": BASE64.encode(Engine::OnCells(level.clone(), CellEngine::Grid).bake(None)?.bytes),
        "tiles": BASE64.encode(Vec::from_iter(cells().map(tile))),
        "weights": level.has_weights().then(|| BASE64.encode(Vec::from_iter(cells().map(|it| level.weight(it))))),
        "doors": Vec::from_iter(level.doors().map(|door| Vec::from_iter(door.iter().copied().map(index)))),
        "teleporters": Vec::from_iter(teleporters),
        "places": Vec::from_iter(places.map(|(name, cell)| json!({ "name": name, "cell": index(cell) }))),
        "algorithm": loaded.algo.name(),
        "baked": baked(level, *engine, loaded)?,
        "constants": constants()?,
        "module": BASE64.encode(progress::while_doing("Building the engines for the page", |_| sdk::module())?),
    });
    let imports = SCRIPTS
        .map(|(name, text)| (name, format!("data:text/javascript;base64,{}", BASE64.encode(text))));
    // The level goes in last, and with no `<`, so that nothing in it is taken for a part of the page.
    Ok(include_str!("../page/index.html")
        .replace("/* style */", include_str!("../page/style.css"))
        .replace("\"imports\": {}", &format!("\"imports\": {}", json!(BTreeMap::from(imports))))
        .replace(
            "\"level\": {}",
            &format!("\"level\": {}", data.to_string().replace('<', "\\u003c")),
        ))
}

fn refuse(algo: Algo) -> Result<String> {
    bail!(
        "the page runs the engines that C has, and --algo {0} is not one; to see that, use path --algo {0} --svg FILE",
        algo.name()
    )
}

/// For each algorithm that reads baked data, that data or the reason why there is none.
fn baked(level: &Level, asked: CellEngine, loaded: &Loaded) -> Result<BTreeMap<String, Value>> {
    let table = match asked {
        CellEngine::Table(..) => (loaded.algo, asked, 0),
        _ => (
            Algo::Compressed,
            CellEngine::Table(TableKind::Compressed, "CompressedTable"),
            UNASKED_TABLE_CELLS,
        ),
    };
    let mut all = BTreeMap::new();
    for (algo, engine, most_cells) in [
        (Algo::Jps, CellEngine::Jump, usize::MAX),
        (Algo::Labels, CellEngine::Labels, UNASKED_LABEL_CELLS),
        table,
    ] {
        let bake =
            |limit| Engine::OnCells(level.clone(), engine).bake(limit).map(|it| entry(&it.bytes));
        let ask = format!("run view again with --algo {}", algo.name());
        let entry = if algo == loaded.algo {
            bake(loaded.limit)?
        } else if level.open_cells().count() > most_cells {
            json!({ "refusal": format!("it is slow to bake for a level of this size, so {ask}") })
        } else {
            // What follows the semicolon is advice for `bake`, of which only an option that drops something applies.
            bake(Some(UNASKED_BYTES)).unwrap_or_else(|why| match why.to_string() {
                why if why.starts_with("the level has") => {
                    let (cause, advice) = why.split_once(';').unwrap_or((&why, ""));
                    let option = advice.split(' ').find(|word| word.starts_with("--no-"));
                    let cure = option.map(|it| format!("; run view again with {it}"));
                    json!({ "refusal": format!("{cause}{}", cure.unwrap_or_default()) })
                }
                _ => json!({ "refusal": format!("its data is large for this level, so {ask}") }),
            })
        };
        all.insert(algo.name(), entry);
    }
    Ok(all)
}

fn entry(data: &[u8]) -> Value {
    let capacities = Labels::open(data).ok().map(|it| [it.slots(), it.portals()]);
    json!({ "data": BASE64.encode(data), "capacities": capacities })
}

/// The header's plain numbers, by their names without `THIMBLE_`.
fn constants() -> Result<BTreeMap<String, i64>> {
    let header = fs::read_to_string(sdk::source()?.join("capi/include/thimble.h"))?;
    let defines =
        header.lines().filter_map(|line| line.strip_prefix("#define THIMBLE_")?.split_once(' '));
    Ok(defines.filter_map(|(name, value)| Some((name.into(), value.parse().ok()?))).collect())
}

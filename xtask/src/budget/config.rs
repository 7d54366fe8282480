//! `budgets.toml`.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use indexmap::IndexMap;
use serde::Deserialize;
use toml::Value;

use super::board::{self, Board};

const FILE_NAME: &str = "budgets.toml";

/// A workload, with its limits on one board.
pub(crate) struct Workload {
    pub(crate) name: String,
    pub(crate) package: PathBuf,
    pub(crate) bin: String,
    pub(crate) limits: Limits,
    /// For each frame, in place of the workload's own.
    pub(crate) credits: Option<NonZero<u32>>,
    /// The functions and statics to move there.
    pub(crate) iwram: Vec<String>,
}

/// In bytes and cycles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Limits {
    pub(crate) flash: Option<u64>,
    pub(crate) ram: Option<u64>,
    pub(crate) stack: Option<u64>,
    pub(crate) frame: Option<u64>,
    pub(crate) piece: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    workload: IndexMap<String, Entry>,
}

/// The limits are spelled out again because serde cannot both flatten and refuse unknown keys.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Entry {
    path: PathBuf,
    bin: Option<String>,
    flash: Option<Bytes>,
    ram: Option<Bytes>,
    stack: Option<Bytes>,
    frame: Option<Cycles>,
    piece: Option<Cycles>,
    credits: Option<NonZero<u32>>,
    rp2040: Option<Overrides>,
    gba: Option<Overrides>,
    cortex_m7: Option<Overrides>,
    riscv32: Option<Overrides>,
    mips: Option<Overrides>,
    psx: Option<Overrides>,
    psp: Option<Overrides>,
    ds: Option<Overrides>,
    #[serde(rename = "3ds")]
    n3ds: Option<Overrides>,
    wasm: Option<Overrides>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Overrides {
    flash: Option<Bytes>,
    ram: Option<Bytes>,
    stack: Option<Bytes>,
    frame: Option<Cycles>,
    piece: Option<Cycles>,
    credits: Option<NonZero<u32>>,
    #[serde(default)]
    iwram: Vec<RustPath>,
}

/// Checked, since it goes into a linker script.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct RustPath(String);

impl TryFrom<String> for RustPath {
    type Error = &'static str;

    fn try_from(path: String) -> Result<Self, Self::Error> {
        let is_name = |part: &str| {
            !part.is_empty() && part.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_')
        };
        let expected = r#"expected a name or a path, such as "SEARCH" or "nav_core::search""#;
        path.split("::").all(is_name).then(|| Self(path.clone())).ok_or(expected)
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
struct Bytes(u64);

impl TryFrom<Value> for Bytes {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let bytes = match value {
            Value::Integer(bytes) => bytes.try_into().ok(),
            Value::String(text) => parse_size::parse_size(text.trim()).ok(),
            _ => None,
        };
        bytes
            .map(Self)
            .ok_or(r#"expected a number of bytes, or a size such as "12 KiB" or "542 kB""#)
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
enum Cycles {
    Count(u64),
    Percent(f64),
}

impl TryFrom<Value> for Cycles {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let percent = |text: &str| text.trim().strip_suffix('%')?.trim().parse::<f64>().ok();
        let cycles = match value {
            Value::Integer(cycles) => cycles.try_into().ok().map(Self::Count),
            Value::String(text) => {
                percent(&text).filter(|share| share.is_finite() && *share >= 0.0).map(Self::Percent)
            }
            _ => None,
        };
        cycles.ok_or(r#"expected a number of cycles, or a share of the frame such as "10%""#)
    }
}

impl Entry {
    fn on(self, board: &Board, name: String, dir: &Path) -> Result<Workload> {
        let boards = [
            ("rp2040", self.rp2040),
            ("gba", self.gba),
            ("cortex-m7", self.cortex_m7),
            ("riscv32", self.riscv32),
            ("mips", self.mips),
            ("psx", self.psx),
            ("psp", self.psp),
            ("ds", self.ds),
            ("3ds", self.n3ds),
            ("wasm", self.wasm),
        ];
        let mut own = Overrides::default();
        for (other, overrides) in boards.into_iter().flat_map(|(name, it)| Some((name, it?))) {
            let Overrides { stack, frame, piece, iwram, .. } = &overrides;
            ensure!(
                other == "gba" || iwram.is_empty(),
                "workload `{name}`: the {other} has no IWRAM; only the gba does"
            );
            ensure!(
                board::named(other).timer.is_some()
                    || (stack.is_none() && frame.or(*piece).is_none()),
                "workload `{name}`: the {other} measures no `stack`, `frame` or `piece`"
            );
            if other == board.name {
                own = overrides;
            }
        }
        let bytes = |Bytes(bytes)| bytes;
        let limits = match board.timer {
            Some(timer) => {
                let cycles = |cycles| match cycles {
                    Cycles::Count(cycles) => cycles,
                    Cycles::Percent(share) => (timer.frame as f64 * share / 100.0) as u64,
                };
                Limits {
                    flash: own.flash.or(self.flash).map(bytes),
                    ram: own.ram.or(self.ram).map(bytes),
                    stack: own.stack.or(self.stack).map(bytes),
                    frame: own.frame.or(self.frame).map(cycles),
                    piece: own.piece.or(self.piece).map(cycles),
                }
            }
            // Its RAM has no stack in it, so the shared limits would mean something else here.
            None => {
                Limits { flash: own.flash.map(bytes), ram: own.ram.map(bytes), ..Limits::default() }
            }
        };
        Ok(Workload {
            package: dir.join(self.path),
            bin: self.bin.unwrap_or_else(|| name.clone()),
            name,
            limits,
            credits: own.credits.or(self.credits),
            iwram: own.iwram.into_iter().map(|RustPath(path)| path).collect(),
        })
    }
}

/// The nearest `budgets.toml`, as cargo finds its manifest.
pub(crate) fn find() -> Result<PathBuf> {
    let here = env::current_dir()?;
    let found = here.ancestors().map(|dir| dir.join(FILE_NAME)).find(|path| path.is_file());
    found.with_context(|| {
        format!("there is no {FILE_NAME} in this folder or above it; name one with --config")
    })
}

pub(crate) fn read(path: &Path, board: &Board, only: Option<&str>) -> Result<Vec<Workload>> {
    let read = || {
        let workloads =
            parse(&fs::read_to_string(path)?, path.parent().unwrap_or(path), board, only)?;
        for Workload { name, package, .. } in &workloads {
            ensure!(
                package.join("Cargo.toml").is_file(),
                "workload `{name}`: there is no Cargo.toml in {}",
                package.display()
            );
        }
        Ok(workloads)
    };
    read().with_context(|| path.display().to_string())
}

fn parse(text: &str, dir: &Path, board: &Board, only: Option<&str>) -> Result<Vec<Workload>> {
    let File { workload: mut entries } = toml::from_str(text)?;
    ensure!(!entries.is_empty(), "there are no workloads; add a [workload.NAME] table");
    if let Some(only) = only {
        if !entries.contains_key(only) {
            bail!(
                "there is no workload `{only}`; there are: {}",
                Vec::from_iter(entries.into_keys()).join(", ")
            );
        }
        entries.retain(|name, _| name == only);
    }
    entries.into_iter().map(|(name, entry)| entry.on(board, name, dir)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limits(lines: &str) -> Result<Limits> {
        let text = format!("\u{feff}[workload.guard]\r\npath = 'firmware'\r\n{lines}");
        Ok(parse(&text, Path::new(""), board::named("rp2040"), None)?[0].limits)
    }

    #[test]
    fn units_and_shares_become_bytes_and_cycles() {
        let limits =
            limits("flash = '12 KiB'\nram = '1.5kb'\nstack = 512\nframe = '10 %'").unwrap();
        let [flash, ram, stack, frame] = [12_288, 1_500, 512, 208_333].map(Some);
        assert_eq!(limits, Limits { flash, ram, stack, frame, piece: None });
    }

    #[test]
    fn only_this_boards_own_limits_replace_the_shared_ones() {
        let text =
            "ram = 1\nstack = 2\n[workload.guard.rp2040]\nram = 3\n[workload.guard.gba]\nstack = 4";
        assert_eq!(
            limits(text).unwrap(),
            Limits { ram: Some(3), stack: Some(2), ..Limits::default() }
        );
    }

    #[test]
    fn every_board_has_a_table_and_one_that_is_not_timed_takes_no_shared_limit() {
        for board in board::BOARDS {
            let text = format!("[workload.a]\npath = ''\nflash = 1\n{}.ram = 2", board.name);
            let limits = parse(&text, Path::new(""), board, None).unwrap()[0].limits;
            assert_eq!((limits.flash, limits.ram), (board.timer.map(|_| 1), Some(2)));
        }
    }

    #[test]
    fn a_file_that_was_written_for_the_first_release_means_the_same() {
        let text = include_str!("../../../tests/released/budgets.toml");
        let on = |board| parse(text, Path::new("game"), board::named(board), None).unwrap();
        let (gba, [flash, ram, stack, frame, piece]) =
            (on("gba"), [12_288, 8_000, 1_024, 56_179, 5_000].map(Some));
        let [guard, thief] = &gba[..] else { panic!("there are two workloads") };
        assert_eq!(guard.limits, Limits { flash, ram, stack, frame, piece });
        assert_eq!(
            (&*guard.bin, &*thief.bin, guard.credits),
            ("patrol", "thief", NonZero::new(15_000))
        );
        assert!(
            guard.iwram == ["SEARCH", "nav_core::search"]
                && thief.package == Path::new("game/../thief")
        );
        assert_eq!(
            (on("rp2040")[0].limits.flash, on("3ds")[0].limits.ram),
            (Some(3 << 19), Some(9_003))
        );
    }

    #[test]
    fn a_key_that_a_board_would_ignore_is_refused() {
        for (lines, cause) in
            [("riscv32.iwram = ['a']", "no IWRAM"), ("psx.frame = 1", "measures no")]
        {
            assert!(limits(lines).unwrap_err().to_string().contains(cause));
        }
    }

    #[test]
    fn a_wrong_key_or_value_is_refused_with_its_line() {
        for (lines, cause) in [
            ("flsh = 1", "unknown field `flsh`, expected one of `path`, `bin`, `flash`"),
            ("rp2040.stak = 1", "unknown field `stak`"),
            ("[workloads.other]", "unknown field `workloads`"),
            ("ram = '8 parsecs'", "expected a number of bytes"),
            ("ram = -1", "expected a number of bytes"),
            ("credits = 0", "expected a nonzero"),
            ("gba.iwram = ['a) } SECTIONS {']", "expected a name or a path"),
            ("frame = 0.1", "expected a number of cycles"),
            ("frame = 'nan%'", "expected a number of cycles"),
        ] {
            let message = limits(lines).unwrap_err().to_string();
            assert!(message.contains(cause) && message.contains("line 3"), "{message}");
        }
    }
}

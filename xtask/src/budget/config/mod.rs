//! `budgets.toml`.

mod values;
mod workload;

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, anyhow, ensure};
use indexmap::IndexMap;
use serde::Deserialize;

use self::values::{Bytes, Cycles, RustPath};
pub(crate) use self::workload::{ALL_CODE, ALL_CONSTANTS, Cache, Credits, Limits, Workload};
use super::board::{self, Board};

const FILE_NAME: &str = "budgets.toml";

/// Which of a file's workloads to measure.
#[derive(Clone, Copy)]
pub(crate) enum Selection<'a> {
    /// Those without `default = false`.
    Default,
    All,
    Only(&'a [String]),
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
    path: Option<PathBuf>,
    bin: Option<String>,
    flash: Option<Bytes>,
    ram: Option<Bytes>,
    stack: Option<Bytes>,
    frame: Option<Cycles>,
    piece: Option<Cycles>,
    credits: Option<NonZero<u32>>,
    cache: Option<Cache>,
    #[serde(default, rename = "in_ram")]
    in_ram: Vec<RustPath>,
    default: Option<bool>,
    #[serde(default)]
    sources: Vec<PathBuf>,
    #[serde(default)]
    includes: Vec<PathBuf>,
    #[serde(default)]
    full: bool,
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
    cache: Option<Cache>,
    in_ram: Option<Vec<RustPath>>,
    #[serde(default)]
    iwram: Vec<RustPath>,
}

impl Overrides {
    /// Refuses a key that would mean nothing on this board.
    fn check(&self, Board { name, timer, .. }: &Board) -> Result<()> {
        ensure!(
            *name == "gba" || self.iwram.is_empty(),
            "the {name} has no IWRAM; only the gba does. Use `in_ram`"
        );
        ensure!(
            timer.is_some() || (self.stack.is_none() && self.frame.or(self.piece).is_none()),
            "the {name} measures no `stack`, `frame` or `piece`"
        );
        ensure!(
            timer.is_some() || self.in_ram.is_none(),
            "the {name} is not timed, so `in_ram` does not apply"
        );
        ensure!(
            timer.is_some_and(|timer| timer.has_cache) || self.cache.is_none(),
            "the {name} has no flash cache to model, so `cache` does not apply"
        );
        Ok(())
    }
}

impl Entry {
    fn on(self, board: &Board, name: String, dir: &Path) -> Result<Workload> {
        let fault = match (self.sources.is_empty(), &self.path, &self.bin) {
            (true, None, _) => {
                Some("it needs a `path` to a Rust package, or `sources` in C or C++")
            }
            (true, ..) if !self.includes.is_empty() => Some("`includes` are only for `sources`"),
            (true, ..) if self.full => Some("`full` is only for `sources`"),
            (false, _, Some(_)) => Some("`bin` is only for a Rust package, and this has `sources`"),
            _ => None,
        };
        fault.map_or(Ok(()), |fault| Err(anyhow!("workload `{name}`: {fault}")))?;
        let package = dir.join(self.path.unwrap_or_default());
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
            overrides.check(board::named(other)).with_context(|| format!("workload `{name}`"))?;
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
        let shared = board.timer.map(|_| self.in_ram);
        let in_ram = own.in_ram.or(shared).into_iter().flatten().chain(own.iwram);
        Ok(Workload {
            sources: self.sources.iter().map(|it| package.join(it)).collect(),
            includes: self.includes.iter().map(|it| package.join(it)).collect(),
            is_full: self.full,
            package,
            bin: self.bin.unwrap_or_else(|| name.clone()),
            name,
            limits,
            credits: own.credits.or(self.credits).map_or(Credits::Own, Credits::Given),
            cache: own.cache.or(self.cache).unwrap_or_default(),
            in_ram: in_ram.map(|RustPath(path)| path).collect(),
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

pub(crate) fn read(path: &Path, board: &Board, selection: Selection<'_>) -> Result<Vec<Workload>> {
    let read = || {
        let workloads =
            parse(&fs::read_to_string(path)?, path.parent().unwrap_or(path), board, selection)?;
        for Workload { name, package, sources, .. } in &workloads {
            for source in sources {
                let (shown, kind) = (source.display(), source.extension().unwrap_or_default());
                ensure!(source.is_file(), "workload `{name}`: there is no file {shown}");
                ensure!(
                    ["c", "cc", "cpp", "cxx"].iter().any(|it| kind == *it),
                    "workload `{name}`: {shown} does not end in .c, .cc, .cpp or .cxx"
                );
            }
            ensure!(
                !sources.is_empty() || package.join("Cargo.toml").is_file(),
                "workload `{name}`: there is no Cargo.toml in {}",
                package.display()
            );
        }
        Ok(workloads)
    };
    read().with_context(|| path.display().to_string())
}

fn parse(text: &str, dir: &Path, board: &Board, selection: Selection<'_>) -> Result<Vec<Workload>> {
    let File { workload: mut entries } = toml::from_str(text)?;
    ensure!(!entries.is_empty(), "there are no workloads; add a [workload.NAME] table");
    match selection {
        Selection::Default => {
            entries.retain(|_, entry| entry.default != Some(false));
            ensure!(
                !entries.is_empty(),
                "every workload has `default = false`; use --only or --all"
            );
        }
        Selection::All => {}
        Selection::Only(names) => {
            for name in names {
                ensure!(
                    entries.contains_key(name),
                    "there is no workload `{name}`; there are: {}",
                    Vec::from_iter(entries.into_keys()).join(", ")
                );
            }
            entries.retain(|name, _| names.contains(name));
        }
    }
    entries.into_iter().map(|(name, entry)| entry.on(board, name, dir)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limits(lines: &str) -> Result<Limits> {
        let text = format!("\u{feff}[workload.guard]\r\npath = 'firmware'\r\n{lines}");
        Ok(parse(&text, Path::new(""), board::named("rp2040"), Selection::All)?[0].limits)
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
            let limits = parse(&text, Path::new(""), board, Selection::All).unwrap()[0].limits;
            assert_eq!((limits.flash, limits.ram), (board.timer.map(|_| 1), Some(2)));
        }
    }

    #[test]
    fn a_file_that_was_written_for_the_first_release_means_the_same() {
        let text = include_str!("../../../../tests/released/budgets.toml");
        let on =
            |board| parse(text, Path::new("game"), board::named(board), Selection::All).unwrap();
        let (gba, [flash, ram, stack, frame, piece]) =
            (on("gba"), [12_288, 8_000, 1_024, 56_179, 5_000].map(Some));
        let [guard, thief] = &gba[..] else { panic!("there are two workloads") };
        assert_eq!(guard.limits, Limits { flash, ram, stack, frame, piece });
        assert_eq!(
            (&*guard.bin, &*thief.bin, guard.credits),
            ("patrol", "thief", Credits::Given(NonZero::new(15_000).unwrap()))
        );
        assert!(
            guard.in_ram == ["SEARCH", "nav_core::search"]
                && thief.package == Path::new("game/../thief")
        );
        assert_eq!(
            (on("rp2040")[0].limits.flash, on("3ds")[0].limits.ram),
            (Some(3 << 19), Some(9_003))
        );
    }

    #[test]
    fn a_key_that_a_board_would_ignore_is_refused() {
        for (lines, cause) in [
            ("riscv32.iwram = ['a']", "no IWRAM"),
            ("psx.frame = 1", "measures no"),
            ("mips.in_ram = ['a']", "`in_ram` does not apply"),
            ("gba.cache = 'kept'", "`cache` does not apply"),
        ] {
            let message = format!("{:#}", limits(lines).unwrap_err());
            assert!(
                message.starts_with("workload `guard`") && message.contains(cause),
                "{message}"
            );
        }
    }

    #[test]
    fn a_boards_own_list_for_ram_replaces_the_shared_one_and_iwram_adds_to_either() {
        let text =
            "[workload.a]\npath = ''\nin_ram = ['.text']\nriscv32.in_ram = []\ngba.iwram = ['B']";
        let moved = ["rp2040", "riscv32", "gba", "mips"].map(|board| {
            parse(text, Path::new(""), board::named(board), Selection::All).unwrap()[0]
                .in_ram
                .join(" ")
        });
        assert_eq!(moved, [".text", "", ".text B", ""]);
    }

    #[test]
    fn a_workload_that_is_no_default_runs_only_by_name_or_with_all() {
        let text = "[workload]\na.path = ''\nb = { path = '', default = false }\nc.path = ''";
        let only = ["c".into(), "b".into()];
        let names = [Selection::Default, Selection::All, Selection::Only(&only)].map(|selection| {
            let workloads = parse(text, Path::new(""), board::named("gba"), selection).unwrap();
            String::from_iter(workloads.into_iter().map(|workload| workload.name))
        });
        assert_eq!(names, ["ac", "abc", "bc"]);
    }

    #[test]
    fn a_workload_is_a_rust_package_or_sources_in_c() {
        let on = |lines: &str| {
            parse(
                &format!("[workload.a]\n{lines}"),
                Path::new("game"),
                board::named("gba"),
                Selection::All,
            )
        };
        let [workload] = &on("sources = ['ai.c']\nincludes = ['include']").unwrap()[..] else {
            panic!()
        };
        assert!(
            workload.sources == [Path::new("game/ai.c")]
                && workload.includes == [Path::new("game/include")]
        );
        for (lines, cause) in [
            ("sources = []", "needs a `path`"),
            ("path = ''\nincludes = ['a']", "only for `sources`"),
            ("sources = ['ai.c']\nbin = 'a'", "only for a Rust package"),
        ] {
            assert!(on(lines).is_err_and(|error| format!("{error:#}").contains(cause)), "{lines}");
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
            ("cache = 'warm'", "expected one of `emptied`, `kept`, `perfect`"),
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

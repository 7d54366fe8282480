//! The static library for C, as a game links it.

mod seal;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::budget::board::{self, Board, GBA};
use crate::budget::cargo::{Cargo, HOST};

/// What a library is built for.
#[derive(Clone, Copy)]
pub(crate) enum Platform {
    Board(&'static Board),
    Host,
    /// A Cortex-M7 whose games are loaded at any address.
    Playdate,
    /// The GBA, as ARM code for its IWRAM.
    Iwram,
}

impl Platform {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Board(board) => board.name,
            Self::Host => "host",
            Self::Playdate => "playdate",
            Self::Iwram => "gba's IWRAM",
        }
    }
}

/// The root of Thimble's source, from which this tool was built.
pub(crate) fn source() -> Result<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent();
    let root = root.filter(|root| root.join("capi/staticlib/Cargo.toml").is_file());
    Ok(root
        .context("the source that this tool was built from is not there; install it from a checkout that stays, or with --git")?
        .into())
}

/// Builds the full library as one WebAssembly module with no imports. Cargo keeps it for the next time.
pub(crate) fn module() -> Result<Vec<u8>> {
    let cargo = Cargo::new(&source()?.join("capi/staticlib"), board::named("wasm"))?;
    let built =
        cargo.library(&["--features=full", "--crate-type=cdylib"], &["-Cstrip=symbols".into()]);
    Ok(std::fs::read(built.context("the C library does not build as WebAssembly")?)?)
}

/// Builds `libthimble.a`. A full one also takes hexagons and teleporters.
pub(crate) fn library(platform: Platform, is_full: bool) -> Result<Vec<u8>> {
    let m7 = board::named("cortex-m7");
    let (board, target, flag) = match platform {
        Platform::Board(board) => (board, board.target, None),
        Platform::Host => (m7, HOST, None),
        // Its loader mends only whole words, so no address may be split across two instructions.
        Platform::Playdate => (m7, m7.target, Some("-Crelocation-model=pic".to_owned())),
        Platform::Iwram => (&GBA, "armv4t-none-eabi", None),
    };
    let (package, name) = (source()?.join("capi/staticlib"), platform.name());
    eprintln!("Building the C library for the {name}");
    let cargo = Cargo::for_target(&package, board, target)?;
    let built = cargo.library(is_full.then_some("--features=full").as_slice(), flag.as_slice());
    // devkitARM's and Butano's linker scripts put an object of this name in IWRAM.
    let object = if matches!(platform, Platform::Iwram) { "thimble.iwram.o" } else { "thimble.o" };
    built
        .and_then(|built| seal::seal(&built, object, &package))
        .with_context(|| format!("the C library does not build for the {name}"))
}

//! The pictures in `art/`.

use agb::display::object::{SpriteVram, Tag};

agb::include_background_gfx!(
    pub mod backgrounds,
    "101020",
    TILES => 256 deduplicate "art/tiles.png",
    FONT => deduplicate "art/font.png",
    LOGO => deduplicate "art/logo.png",
);

agb::include_aseprite!(
    pub mod sprites,
    16x16 "art/thief.png",
    16x16 "art/guard.png",
    16x16 "art/things.png",
    16x16 "art/beam.png",
    32x8 "art/labels.png",
    16x8 "art/pins.png",
);

/// Every sprite of a sheet. While they are held they stay in video memory, so no frame has to load one.
pub fn load<const N: usize>(sheet: &Tag) -> [SpriteVram; N] {
    core::array::from_fn(|at| sheet.sprite(at).into())
}

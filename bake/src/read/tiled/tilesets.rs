//! The tilesets and templates that a map refers to. Images are never opened.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::super::element::Element;
use super::super::properties::Properties;
use super::drawn::Drawn;
use super::{class, properties};
use crate::Error;
use crate::text::Text;

/// A tile's class and properties.
type Tile = (Option<String>, Properties);

#[derive(Default)]
pub(super) struct Tileset {
    first: u32,
    file: Option<PathBuf>,
    /// Which corner of a tile object its position names.
    pub(super) alignment: String,
    /// By the tile's own id.
    tiles: HashMap<u32, Tile>,
}

pub(super) struct Library {
    folder: PathBuf,
    /// In the order of their first tiles.
    tilesets: Vec<Tileset>,
    templates: HashMap<String, Drawn>,
    pub(super) files: Vec<PathBuf>,
    pub(super) warnings: Vec<String>,
}

impl Library {
    /// A tileset that cannot be read is an error only if it `is_needed`.
    pub(super) fn read(map: &Element<'_>, is_needed: bool) -> Result<Self, Error> {
        let mut library = Self {
            folder: map.text.beside(""),
            tilesets: Vec::new(),
            templates: HashMap::new(),
            files: Vec::new(),
            warnings: Vec::new(),
        };
        for entry in map.children(&["tileset"], "tilesets")? {
            let file = entry.get("source").map(|source| map.text.beside(&source));
            let tileset = match file.as_ref().map(|file| library.open(file, Tileset::read)) {
                Some(Err(why)) if !is_needed => {
                    library.warnings.push(format!("{why}; the tileset is left out"));
                    Tileset::default()
                }
                Some(tileset) => tileset?,
                None => Tileset::read(&entry)?,
            };
            library.tilesets.push(Tileset { first: entry.required("firstgid")?, file, ..tileset });
        }
        library.tilesets.sort_by_key(|tileset| tileset.first);
        Ok(library)
    }

    fn open<T>(
        &mut self,
        file: &Path,
        read: impl FnOnce(&Element<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let text = Text::read(file)?;
        self.files.push(file.into());
        Element::with_root(&text, read)
    }

    /// The properties of every tile that has any, by its number in the map.
    pub(super) fn tile_properties(&self) -> HashMap<u32, Properties> {
        let tiles = self.tilesets.iter().flat_map(|tileset| {
            tileset
                .tiles
                .iter()
                .map(|(id, tile)| (tileset.first.saturating_add(*id), tile.1.clone()))
        });
        tiles.collect()
    }

    /// A tile's tileset, class and properties.
    pub(super) fn tile(&self, number: u32) -> Option<(&Tileset, Option<&Tile>)> {
        let after = self.tilesets.partition_point(|tileset| tileset.first <= number);
        let tileset = &self.tilesets[after.checked_sub(1)?];
        Some((tileset, tileset.tiles.get(&(number - tileset.first))))
    }

    /// What an object takes from a template. One that cannot be read gives nothing, and a warning.
    pub(super) fn template(&mut self, name: &str) -> &Drawn {
        if !self.templates.contains_key(name) {
            let drawn = self.read_template(&self.folder.join(name)).unwrap_or_else(|why| {
                self.warnings
                    .push(format!("{why}; objects made from that template get nothing from it"));
                Drawn::default()
            });
            self.templates.insert(name.into(), drawn);
        }
        &self.templates[name]
    }

    fn read_template(&mut self, file: &Path) -> Result<Drawn, Error> {
        let (mut drawn, tileset) = self.open(file, |root| {
            let object =
                root.child("object")?.ok_or_else(|| root.error("the template has no object"))?;
            let tileset = root.child("tileset")?.map(|entry| {
                Ok::<_, Error>((
                    entry.required::<u32>("firstgid")?,
                    root.text.beside(&entry.string("source")),
                ))
            });
            Ok((Drawn::read(&object)?, tileset.transpose()?))
        })?;
        // A template numbers its tile by itself.
        if let Some((tile, (first, source))) = drawn.tile.zip(tileset) {
            let source = source.canonicalize().ok();
            let is_same =
                |it: &&Tileset| it.file.as_ref().is_some_and(|it| it.canonicalize().ok() == source);
            let own = self.tilesets.iter().find(is_same);
            drawn.tile =
                Some(own.map_or(0, |own| own.first.saturating_add(tile.saturating_sub(first))));
        }
        Ok(drawn)
    }
}

impl Tileset {
    fn read(source: &Element<'_>) -> Result<Self, Error> {
        let mut tiles = HashMap::new();
        // Before Tiled 1.2, JSON kept the properties apart, and had no list of tiles.
        if let Some(old) = source.list("tileproperties")?.first() {
            for (id, key) in old.keys().into_iter().filter_map(|key| Some((key.parse().ok()?, key)))
            {
                let Some(tile) = old.child(key)? else { continue };
                let all = tile.keys().into_iter().map(|key| (key.into(), tile.string(key)));
                tiles.insert(id, (None, all.collect()));
            }
        }
        for tile in source.children(&["tile"], "tiles")? {
            if let Some(id) = tile.number("id")? {
                tiles.insert(id, (class(&tile), properties(&tile)?.0));
            }
        }
        Ok(Self { alignment: source.string("objectalignment"), tiles, ..Self::default() })
    }
}

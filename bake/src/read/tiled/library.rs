//! The tilesets and templates that a map refers to.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::super::element::Element;
use super::super::sheet::Labels;
use super::drawn::Drawn;
use super::image::Image;
use super::project::Project;
use super::tiles::NUMBER_BITS;
use super::tileset::Tileset;
use crate::Error;
use crate::text::Text;

/// A map's tilesets, each with the number of its first tile, in that order.
#[derive(Clone, Default)]
pub(super) struct Tilesets(Rc<[(u32, Rc<Tileset>)]>);

#[derive(Default)]
pub(super) struct Template {
    pub(super) drawn: Drawn,
    pub(super) image: Option<Image>,
}

pub(super) struct Library<'a> {
    pub(super) project: &'a Project,
    pub(super) tilesets: Tilesets,
    /// Each file is read once, by its full path.
    tileset_files: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Rc<Template>>,
    /// The tiles of every tileset that was read.
    pub(super) defined: Vec<Labels>,
    pub(super) files: Vec<PathBuf>,
    pub(super) warnings: Vec<String>,
}

impl Tilesets {
    /// A tile is of the last tileset that begins at or before its number, however long the one before has grown.
    pub(super) fn image(&self, with_flips: u32) -> Image {
        let number = with_flips & NUMBER_BITS;
        let after = self.0.partition_point(|&(first, _)| first <= number);
        let (first, tileset) = self.0[..after].last().cloned().unwrap_or_default();
        Image { tileset, id: number - first, number: Some(number), flips: with_flips }
    }

    /// The number that the map has for a template's tile.
    fn number_of(&self, image: &Image) -> Option<u32> {
        let (first, _) = self.0.iter().find(|(_, tileset)| Rc::ptr_eq(tileset, &image.tileset))?;
        first.checked_add(image.id)
    }
}

impl<'a> Library<'a> {
    pub(super) fn read(map: &Element<'_>, project: &'a Project) -> Result<Self, Error> {
        let (tilesets, tileset_files, templates) = Default::default();
        let (files, warnings) = (project.files.clone(), project.warnings.clone());
        let defined = project.labels().collect();
        let mut library =
            Self { project, tilesets, tileset_files, templates, defined, files, warnings };
        library.tilesets = library.tilesets_of(map, "tilesets")?;
        Ok(library)
    }

    fn tilesets_of(&mut self, owner: &Element<'_>, key: &str) -> Result<Tilesets, Error> {
        let mut all = Vec::new();
        for entry in owner.children(&["tileset"], key)? {
            let tileset = match entry.get("source") {
                // Those that are built into Tiled, for its automapping, have nothing that blocks.
                Some(source) if [":/", "qrc:/"].iter().any(|it| source.starts_with(it)) => {
                    Rc::default()
                }
                Some(source) => self.tileset_file(&owner.text.beside(&source)),
                None => self.add_tileset(&entry)?,
            };
            all.push((entry.required("firstgid")?, tileset));
        }
        all.sort_by_key(|&(first, _)| first);
        Ok(Tilesets(all.into()))
    }

    fn add_tileset(&mut self, source: &Element<'_>) -> Result<Rc<Tileset>, Error> {
        let tileset = Tileset::read(source, self.project)?;
        for tile in tileset.tiles.values() {
            self.defined.push(tile.labels(self.project));
            self.defined.extend(tile.colliders.iter().map(|collider| collider.labels.clone()));
        }
        Ok(Rc::new(tileset))
    }

    /// One that cannot be read gives a warning, which becomes an error if its tiles turn out to matter.
    fn tileset_file(&mut self, file: &Path) -> Rc<Tileset> {
        let key = file.canonicalize().unwrap_or(file.into());
        if let Some(known) = self.tileset_files.get(&key) {
            return known.clone();
        }
        let tileset = self.open(file, Self::add_tileset).unwrap_or_else(|why| {
            self.warnings.push(format!("{why}; the tileset is left out"));
            let mut tileset = Tileset::default();
            tileset.unread =
                Some(format!("{why}; this tileset is needed, to tell what its tiles are").into());
            Rc::new(tileset)
        });
        self.tileset_files.entry(key).or_insert(tileset).clone()
    }

    fn open<T>(
        &mut self,
        file: &Path,
        read: impl FnOnce(&mut Self, &Element<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let text = Text::read(file)?;
        self.files.push(file.into());
        Element::with_root(&text, |root| read(self, root))
    }

    /// What an object takes from a template. One that cannot be read gives nothing, and a warning.
    pub(super) fn template(&mut self, file: &Path) -> Rc<Template> {
        let key = file.canonicalize().unwrap_or(file.into());
        if let Some(known) = self.templates.get(&key) {
            return known.clone();
        }
        let template = self.open(file, Self::read_template).unwrap_or_else(|why| {
            self.warnings
                .push(format!("{why}; objects made from that template get nothing from it"));
            Template::default()
        });
        self.templates.entry(key).or_insert(Rc::new(template)).clone()
    }

    fn read_template(&mut self, root: &Element<'_>) -> Result<Template, Error> {
        let object =
            root.child("object")?.ok_or_else(|| root.error("the template has no object"))?;
        // A template numbers its tile by itself.
        let own = self.tilesets_of(root, "tileset")?;
        let image = object.number("gid")?.map(|number| own.image(number));
        let image = image.map(|image| Image { number: self.tilesets.number_of(&image), ..image });
        Ok(Template { drawn: Drawn::read(&object, self.project)?, image })
    }
}

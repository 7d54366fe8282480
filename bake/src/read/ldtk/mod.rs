//! LDtk's projects, and their separate level files.

mod definitions;
mod entities;
mod tiles;

use std::path::{Path, PathBuf};

use self::definitions::Definitions;
use super::element::Element;
use super::objects::Tally;
use super::sheet::{Content, Layer, Sheet};
use super::{ReadOptions, listed, named};
use crate::text::Text;
use crate::{Error, Level};

pub(super) fn read(root: &Element<'_>, options: &ReadOptions) -> Result<Level, Error> {
    let level = pick_level(root, options)?;
    if root.has("levels") {
        let definitions = Definitions::read(root)?;
        let Some(file) = level.get("externalRelPath").filter(|_| !level.has("layerInstances"))
        else {
            return sheet(&level, &definitions, options)?.to_level(options);
        };
        let file = root.text.beside(&file);
        return Element::with_root(&Text::read(&file)?, |level| {
            Sheet { files: vec![file.clone()], ..sheet(level, &definitions, options)? }
                .to_level(options)
        });
    }
    let project = options.project.clone().or_else(|| project_of(&root.text.beside(".")));
    let read = |file: &PathBuf| Element::with_root(&Text::read(file)?, Definitions::read);
    let definitions = project.as_ref().map(read).transpose()?.unwrap_or_default();
    let lacking = project.is_none().then_some("values' names and tiles' tags");
    Sheet { lacking, files: Vec::from_iter(project), ..sheet(&level, &definitions, options)? }
        .to_level(options)
}

/// LDtk saves the levels of `NAME.ldtk` in a folder `NAME` beside it.
fn project_of(folder: &Path) -> Option<PathBuf> {
    let project = folder.canonicalize().ok()?.with_added_extension("ldtk");
    project.is_file().then_some(project)
}

fn pick_level<'a>(root: &Element<'a>, options: &ReadOptions) -> Result<Element<'a>, Error> {
    let mut levels =
        if root.has("levels") { Vec::new() } else { vec![(String::new(), root.clone())] };
    for world in [root.clone()].into_iter().chain(root.list("worlds")?) {
        let prefix = world.get("identifier").map(|name| format!("{name}/")).unwrap_or_default();
        levels.extend(world.list("levels")?.into_iter().map(|level| (prefix.clone(), level)));
    }
    let levels = levels.into_iter().map(|(prefix, level)| {
        let name = level.string("identifier");
        (prefix + &name, name, level)
    });
    let levels = Vec::from_iter(levels);
    let mut found = Vec::from_iter(&levels);
    if let Some(name) = &options.level {
        found = named(&levels, name, |level| &level.0);
        found = if found.is_empty() { named(&levels, name, |level| &level.1) } else { found };
    }
    let cause = match (&found[..], &options.level) {
        ([level], _) => return Ok(level.2.clone()),
        ([], Some(name)) => format!("there is no level {name:?}"),
        _ => "say which level, with --level NAME".into(),
    };
    Err(root.error(format!(
        "{cause}; the levels are {}",
        listed(levels.iter().map(|it| it.0.as_str()))
    )))
}

fn sheet<'a>(
    level: &Element<'a>,
    definitions: &'a Definitions,
    options: &'a ReadOptions,
) -> Result<Sheet<'a>, Error> {
    let (mut layers, mut tally, mut defined) = (Vec::new(), Tally::default(), definitions.labels());
    for source in level.list("layerInstances")?.into_iter().rev() {
        let grid = f64::from(source.required::<std::num::NonZeroU16>("__gridSize")?.get());
        let name = source.string("__identifier");
        let offset = source.pair(["__pxTotalOffsetX", "__pxTotalOffsetY"])?;
        let definition = definitions.layers.get(&source.string("layerDefUid"));
        let values = definition.map(|it| it.values.clone()).unwrap_or_default();
        let content = match source.string("__type").as_str() {
            "Entities" => {
                let all = source.list("entityInstances")?.into_iter();
                let all = all.map(|it| tally.admit(entities::read(&it, offset, grid)?));
                Content::Objects(all.collect::<Result<_, _>>()?)
            }
            kind => {
                defined.extend((kind == "IntGrid").then(|| tiles::value_labels(&name, 1, None)));
                let tileset = definitions.tilesets.get(&source.string("__tilesetDefUid"));
                let large_tiles = options.large_tiles;
                let layer =
                    tiles::TileLayer { source, offset, grid, definition, tileset, large_tiles };
                Content::Tiles(Box::new(move || layer.decode()))
            }
        };
        layers.push(Layer { grid, values, ..Layer::new(name, content) });
    }
    let extent = [level.required("pxWid")?, level.required("pxHei")?];
    Ok(Sheet { defined, ..Sheet::new(level.place(), extent, layers) })
}

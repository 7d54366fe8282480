//! One of the user's options, and what came of putting it to a sheet.

use std::collections::HashSet;
use std::rc::Rc;

use super::canvas::Canvas;
use super::contents::Extent;
use super::sheet::{Content, Layer, Sheet, Thing};
use crate::Error;

/// The text of an option that picks cells.
#[derive(Clone, Copy)]
pub(super) enum Choice<'o> {
    Layer(&'o str),
    Shapes(&'o str),
    Property(&'o str),
}

pub(super) enum Remark {
    /// The file has no such thing. This is an error, with a list of what it has.
    Unknown(String),
    /// It picks no cell of this level. This is a warning, with the same list.
    Nothing(String),
    /// The author may have meant something else.
    Doubt(String),
}

pub(super) struct Chooser<'s> {
    pub(super) sheet: &'s Sheet<'s>,
    pub(super) canvas: &'s Canvas<'s>,
    pub(super) remarks: Vec<Remark>,
    /// Those that have a place of their own in the file.
    pub(super) warnings: Vec<String>,
    /// Those in which a property has made something solid.
    pub(super) picked_layers: Vec<&'s Layer<'s>>,
    /// Those of the things that have been picked.
    pub(super) picked_names: HashSet<Rc<str>>,
    has_noticed_oversize: bool,
}

impl<'s> Chooser<'s> {
    pub(super) fn new(sheet: &'s Sheet<'s>, canvas: &'s Canvas<'s>) -> Self {
        let (remarks, warnings, picked_layers, picked_names) = Default::default();
        Self {
            sheet,
            canvas,
            remarks,
            warnings,
            picked_layers,
            picked_names,
            has_noticed_oversize: false,
        }
    }

    /// Whether any of the choices picks each cell.
    pub(super) fn cells<'o>(
        &mut self,
        choices: impl IntoIterator<Item = Choice<'o>>,
    ) -> Result<Vec<bool>, Error> {
        let mut all = vec![false; self.canvas.cell_count()];
        for choice in choices {
            self.canvas.take_work();
            let cells = match choice {
                Choice::Layer(text) => self.by_layer(text, false),
                Choice::Shapes(text) => self.by_layer(text, true),
                Choice::Property(text) => self.by_property(text),
            };
            all.iter_mut().zip(cells?).for_each(|(any, is)| *any |= is);
        }
        Ok(all)
    }

    /// A tileset that cannot be read is an error once it matters what its tiles are.
    pub(super) fn need_tilesets(&self, things: &[&Thing]) -> Result<(), Error> {
        let why = things.iter().find_map(|thing| thing.unread.as_deref());
        why.map_or(Ok(()), |why| Err(Error::Invalid(why.into())))
    }

    /// Takes note of what an option has picked in one layer.
    pub(super) fn notice<T>(&mut self, things: &[&Thing], picks: &[Option<(Extent<'_>, T)>]) {
        let all = things
            .iter()
            .zip(picks)
            .filter(|(it, pick)| pick.is_some() && !it.labels.name.is_empty());
        self.picked_names.extend(all.map(|(thing, _)| thing.labels.name.clone()));
        let is_whole = |pick: &Option<_>| matches!(pick, Some((Extent::Touched | Extent::Held, _)));
        let mut picked = things.iter().zip(picks).filter(|(_, pick)| is_whole(pick));
        if let Some(oversize) = picked.find_map(|(thing, _)| thing.oversize.as_ref())
            && !std::mem::replace(&mut self.has_noticed_oversize, true)
        {
            self.remarks.push(Remark::Doubt(oversize.warning()));
        }
    }

    /// The end of a message, if a project file might have helped.
    pub(super) fn lacking(&self) -> String {
        let lacking = |what| {
            format!(
                "; {what} are in the editor's project file, and none was found: name it with --project"
            )
        };
        self.sheet.lacking.map(lacking).unwrap_or_default()
    }
}

/// The level's cells for these choices: the squares of the finest layer that is solid.
///
/// A layer is solid if it is named, or a property picks a tile in it. Objects have no grid to lose, so those that a
/// property picks count only if nothing else does.
pub(super) fn canvas_for<'s>(
    sheet: &'s Sheet<'s>,
    choices: &[Choice<'_>],
) -> Result<Canvas<'s>, Error> {
    let finest =
        |layers: &mut dyn Iterator<Item = &Layer<'_>>| layers.map(|it| it.grid).reduce(f64::min);
    let has_tiles = |layer: &&Layer<'_>| matches!(layer.content, Content::Tiles(_));
    let any =
        finest(&mut sheet.layers.iter().filter(has_tiles)).or(finest(&mut sheet.layers.iter()));
    let any = any.unwrap_or(1.0);
    if sheet.layers.iter().all(|layer| layer.grid == any) {
        return Canvas::new(sheet, any);
    }
    let one_cell = Canvas::new(sheet, sheet.extent[0].max(sheet.extent[1]))?;
    let (mut chooser, mut named) = (Chooser::new(sheet, &one_cell), Vec::new());
    for &choice in choices {
        match choice {
            Choice::Layer(text) | Choice::Shapes(text) => named.extend(chooser.layers_of(text)?.0),
            Choice::Property(text) => drop(chooser.by_property(text)?),
        }
    }
    let picked = chooser.picked_layers.iter().copied();
    let side =
        finest(&mut picked.clone().filter(has_tiles).chain(named)).or(finest(&mut picked.clone()));
    Canvas::new(sheet, side.unwrap_or(any))
}

//! A layer's tiles or objects, to be looked at and painted in the same way.

use std::ops::Range;

use super::canvas::{Canvas, ITEM_WORK};
use super::objects::Object;
use super::shape::Run;
use super::sheet::{Collider, Content, Layer, Painting, Thing};
use crate::Error;

pub(super) enum Contents<'s> {
    Tiles(Painting),
    Objects(&'s [Object<'s>]),
}

/// Which of a thing's cells count. For a painted tile, the first two are the same: those whose centres it covers.
pub(super) enum Extent<'t> {
    Touched,
    Held,
    Shapes(Vec<&'t Collider>),
}

impl<'s> Contents<'s> {
    pub(super) fn of(layer: &'s Layer<'s>, canvas: &Canvas<'_>) -> Result<Self, Error> {
        let Content::Tiles(decode) = &layer.content else {
            canvas.charge(ITEM_WORK * (1 + layer.objects().len()))?;
            return Ok(Self::Objects(layer.objects()));
        };
        let mut painting = decode()?;
        painting.settle_oversize(layer.grid);
        canvas.charge(canvas.cell_count() + ITEM_WORK * painting.kinds.len())?;
        Ok(Self::Tiles(painting))
    }

    /// Each object, or each kind of tile.
    pub(super) fn things(&self) -> Vec<&Thing> {
        match self {
            Self::Tiles(painting) => painting.kinds.iter().collect(),
            Self::Objects(objects) => objects.iter().map(|object| &object.thing).collect(),
        }
    }

    /// Gives `put` the indices of the cells that each thing covers, from the bottom up. `picks` has an extent and a
    /// value for each of [`things`](Self::things) that is wanted.
    pub(super) fn paint<T: Copy>(
        &self,
        canvas: &Canvas<'_>,
        picks: &[Option<(Extent<'_>, T)>],
        mut put: impl FnMut(Range<usize>, T),
    ) -> Result<(), Error> {
        let mut put = |run, value| canvas.indices(run).map(|indices| put(indices, value));
        let shapes = |thing: &Thing, chosen: &[&Collider]| {
            let runs =
                thing.colliders.as_ref().map(|all| canvas.collided(all, chosen.iter().copied()));
            runs.unwrap_or(Ok(Vec::new()))
        };
        let picked = self.things().into_iter().zip(picks);
        let Self::Tiles(painting) = self else {
            for (thing, pick) in picked {
                let Some((extent, value)) = pick else { continue };
                let runs = match extent {
                    Extent::Touched => canvas.touched(&thing.outline),
                    Extent::Held => canvas.held(&thing.outline),
                    Extent::Shapes(chosen) => shapes(thing, chosen),
                };
                runs?.into_iter().try_for_each(|run| put(run, *value))?;
            }
            return Ok(());
        };
        let stamps = picked.map(|(thing, pick)| match pick {
            // A hexagon is blocked as a whole, by any of its tile's shapes.
            Some((Extent::Shapes(chosen), _)) if canvas.stagger.is_some() => Ok(Stamp::Runs(
                Vec::from_iter(chosen.first().map(|_| Run { row: 0, columns: 0..1 })),
            )),
            Some((Extent::Shapes(chosen), _)) => shapes(thing, chosen).map(Stamp::Runs),
            _ => Ok(Stamp::Box([0, 1].map(|axis| thing.outline.bounds(axis)))),
        });
        let stamps: Vec<Stamp> = stamps.collect::<Result<_, _>>()?;
        for &(kind, at @ [x, y]) in &painting.tiles {
            let Some((_, value)) = picks[kind as usize] else { continue };
            match &stamps[kind as usize] {
                Stamp::Box(bounds) => {
                    let moved = |axis: usize, by: f64| (bounds[axis].0 + by, bounds[axis].1 + by);
                    let mut runs = canvas.boxed([0, 1].map(|axis| moved(axis, at[axis].into())));
                    runs.try_for_each(|run| put(run, value))?;
                }
                Stamp::Runs(runs) => runs.iter().try_for_each(|Run { row, columns }| {
                    put(Run { row: row + y, columns: columns.start + x..columns.end + x }, value)
                })?,
            }
        }
        Ok(())
    }
}

/// What one kind of tile covers, from where it is painted.
enum Stamp {
    Box([(f64, f64); 2]),
    Runs(Vec<Run>),
}

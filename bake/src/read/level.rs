//! How the user's options make a level of a sheet.

use nav_core::{Cell, Grid};

use super::choice::{Choice, Chooser, Remark, canvas_for};
use super::offers::offers;
use super::sheet::{Layer, Sheet};
use super::{ReadOptions, objects};
use crate::{Error, Level};

/// Past so many warnings, the rest are counted.
const MOST_WARNINGS: usize = 20;

fn layers(choices: &[String]) -> impl Iterator<Item = Choice<'_>> {
    choices.iter().map(|text| Choice::Layer(text))
}

fn picked(level: &Level, cells: Vec<bool>) -> Vec<Cell> {
    level.cells().zip(cells).filter_map(|(cell, is_picked)| is_picked.then_some(cell)).collect()
}

impl Sheet<'_> {
    pub(super) fn to_level(&self, options: &ReadOptions) -> Result<Level, Error> {
        let shapes = options.solid_shapes.iter().map(|text| Choice::Shapes(text));
        let properties = options.solid_properties.iter().map(|text| Choice::Property(text));
        let solid = Vec::from_iter(layers(&options.solid).chain(shapes).chain(properties));
        let ground = Vec::from_iter(solid.iter().copied().chain(layers(&options.one_way)));
        let canvas = canvas_for(self, &ground)?;
        if ground.is_empty() {
            let cause = "say what is solid, with --solid LAYER or --solid-property NAME";
            return Err(self.place.error(format!("{cause}; {}", offers(self))));
        }
        let mut chooser = Chooser::new(self, &canvas);
        let mut is_solid = chooser.cells(solid)?.into_iter();
        let blockers = std::mem::take(&mut chooser.picked_names);
        let [width, height] = canvas.size.map(usize::from);
        let mut level = Level::from_fn(width, height, |_| is_solid.next() == Some(false))?;
        level.tiling = self.tiling;
        if level.diamonds().is_some() {
            let beyond = Vec::from_iter(level.open_cells().filter(|&cell| !level.is_drawn(cell)));
            beyond.into_iter().for_each(|cell| level.close(cell));
        }
        if let Some(name) = &options.cost_property {
            canvas.take_work();
            level.weights = chooser.weights(name)?;
        }
        for choice in layers(&options.one_way) {
            // A ledge may be drawn into a wall. But if all of them are solid, they mark which of the ground is one-way.
            let cells = picked(&level, chooser.cells([choice])?);
            let open = Vec::from_iter(cells.iter().copied().filter(|&cell| level.is_open(cell)));
            (if open.is_empty() { cells } else { open })
                .into_iter()
                .for_each(|cell| level.add_one_way_platform(cell));
        }
        let ladders = picked(&level, chooser.cells(layers(&options.ladder))?);
        ladders.into_iter().for_each(|cell| level.add_ladder(cell));
        if level.open_cells().next().is_none() {
            chooser.remarks.push(Remark::Nothing("every cell is solid".into()));
        }
        let mut warnings = [self.warnings.clone(), self.reported(chooser.remarks)?].concat();
        warnings.extend(chooser.warnings);

        canvas.take_work();
        let objects = Vec::from_iter(self.layers.iter().flat_map(Layer::objects));
        warnings.extend(objects::apply(&objects, &blockers, &canvas, &mut level)?);
        let buried = objects::in_walls(&level, &blockers)
            .map(|it| format!("these lie in solid cells: {it}"));
        if warnings.len() > MOST_WARNINGS {
            let more = format!("there are {} more warnings", warnings.len() - MOST_WARNINGS);
            warnings.splice(MOST_WARNINGS.., [self.place.error(more).to_string()]);
        }
        warnings.extend(buried.map(|cause| self.place.error(cause).to_string()));
        let features = &mut level.features;
        (features.origin, features.files, features.warnings) =
            (self.origin, self.files.clone(), warnings);
        Ok(level)
    }

    /// The first error, or else the warnings. What the file offers is listed once.
    fn reported(&self, remarks: Vec<Remark>) -> Result<Vec<String>, Error> {
        let with_offers = |cause| self.place.error(format!("{cause}; {}", offers(self)));
        if let Some(Remark::Unknown(cause)) =
            remarks.iter().find(|it| matches!(it, Remark::Unknown(_)))
        {
            return Err(with_offers(cause));
        }
        let last = remarks.iter().rposition(|remark| matches!(remark, Remark::Nothing(_)));
        let warnings = remarks.iter().enumerate().map(|(at, remark)| {
            let (Remark::Unknown(cause) | Remark::Nothing(cause) | Remark::Doubt(cause)) = remark;
            if Some(at) == last { with_offers(cause) } else { self.place.error(cause) }.to_string()
        });
        Ok(warnings.collect())
    }
}

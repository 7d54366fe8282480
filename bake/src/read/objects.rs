//! Turns an editor's objects into places, waypoints, links, doors, teleporters, rooms and ladders.

use std::collections::{BTreeSet, HashMap};

use nav_core::{Cell, Cost, Grid, Teleporter};

use super::element::{Element, is_true};
use super::properties::{Properties, property};
use super::shape::{Position, Shape, cell_at};
use crate::level::{DrawnLink, Features};
use crate::text::quote;
use crate::{Error, Level};

/// A room's number takes two bytes, and so there is a limit; no editor copes with this many.
const MAX_OBJECTS: usize = 65_535;

pub(super) struct Object<'a> {
    pub(super) source: Element<'a>,
    pub(super) id: String,
    pub(super) name: String,
    pub(super) class: String,
    pub(super) shape: Shape,
    /// The points of a line or a polygon, in order.
    pub(super) line: Vec<Position>,
    /// Whether that line comes back to its beginning.
    pub(super) is_loop: bool,
    pub(super) properties: Properties,
    /// The ids of the objects that its properties refer to.
    pub(super) targets: Vec<String>,
}

impl Object<'_> {
    pub(super) fn error(&self, cause: impl AsRef<str>) -> Error {
        let name = if self.name.is_empty() { self.id.clone() } else { quote(&self.name) };
        self.source.error(format!("object {name}: {}", cause.as_ref()))
    }

    fn is(&self, class: &str) -> bool {
        self.class.trim().eq_ignore_ascii_case(class)
    }

    /// Whether a property of this name is the object's own, and so says nothing of the ground under it.
    pub(super) fn owns(&self, name: &str) -> bool {
        let is_link = ["teleporter", "link", "waypoint"].iter().any(|class| self.is(class));
        is_link && name.eq_ignore_ascii_case("cost")
    }

    fn flag(&self, name: &str) -> bool {
        property(&self.properties, name).is_some_and(is_true)
    }

    /// Its `cost` property, which counts straight steps.
    fn cost(&self) -> Result<Option<Cost>, Error> {
        let parse = |value: &str| {
            let steps = value.trim().parse().ok().filter(|it: &f64| (0.0..=1e6).contains(it));
            let wrong =
                || self.error(format!("`cost` is {}; it must be from 0 to 1000000", quote(value)));
            Ok(Cost((f64::from(Cost::STRAIGHT.0) * steps.ok_or_else(wrong)?).round() as u32))
        };
        property(&self.properties, "cost").map(parse).transpose()
    }
}

struct Reader<'a, 'b> {
    size: [u16; 2],
    by_id: HashMap<&'a str, &'a Object<'b>>,
    /// The waypoint in each cell that has one.
    waypoint_at: HashMap<Cell, usize>,
    features: &'a mut Features,
}

pub(super) fn apply(objects: &[&Object<'_>], level: &mut Level) -> Result<(), Error> {
    if let Some(object) = objects.get(MAX_OBJECTS) {
        return Err(object.source.error(format!("there are more than {MAX_OBJECTS} objects")));
    }
    let size = [level.width(), level.height()];
    for ladder in objects.iter().filter(|object| object.is("ladder")) {
        ladder.shape.held_cells(size).into_iter().for_each(|cell| level.add_ladder(cell));
    }
    add_rooms(objects, level)?;
    let by_id = objects.iter().map(|&object| (object.id.as_str(), object)).collect();
    let features = &mut level.features;
    let mut reader = Reader { size, by_id, waypoint_at: HashMap::new(), features };
    for &object in objects.iter().filter(|object| object.is("waypoint")) {
        let cell = reader.cell(object, object.shape.anchor())?;
        reader.waypoint_at.entry(cell).or_insert(reader.features.waypoints.len());
        reader.features.waypoints.push((object.name.clone(), cell));
    }
    objects.iter().try_for_each(|object| reader.add(object))
}

/// The names of the things that no agent can reach.
pub(super) fn in_walls(level: &Level) -> BTreeSet<&str> {
    let Features { places, routes, waypoints, doors, teleporters, teleporter_names, .. } =
        &level.features;
    let points = places.iter().chain(waypoints).map(|(name, cell)| (name, *cell));
    let lists =
        routes.iter().chain(doors).flat_map(|(name, all)| all.iter().map(move |&it| (name, it)));
    let ends = teleporter_names.iter().zip(teleporters).map(|(name, it)| (name, it.ends().1));
    let buried = points.chain(lists).chain(ends).filter(|&(_, cell)| !level.is_open(cell));
    buried.map(|(name, _)| name.as_str()).collect()
}

/// Objects of one name make one room. Where rooms overlap, the smaller has the cell.
fn add_rooms(objects: &[&Object<'_>], level: &mut Level) -> Result<(), Error> {
    let (size, mut numbers) = ([level.width(), level.height()], HashMap::new());
    let (mut firsts, mut areas) = (Vec::new(), Vec::new());
    for object in objects.iter().filter(|object| object.is("room")) {
        let key = (&object.name, object.name.is_empty().then_some(firsts.len()));
        let number = *numbers.entry(key).or_insert(firsts.len());
        if number == firsts.len() {
            firsts.push(object);
            level.features.rooms.push(object.name.clone());
        }
        areas.push((object.shape.held_cells(size).len(), number, object));
    }
    areas.sort_by_key(|&(cells, ..)| std::cmp::Reverse(cells));
    for (_, number, object) in areas {
        let cells = object.shape.held_cells(size);
        cells.into_iter().for_each(|cell| level.set_room(cell, number as u16));
    }
    let mut is_used = vec![false; firsts.len()];
    level.rooms.iter().flatten().for_each(|&room| is_used[usize::from(room)] = true);
    match firsts.iter().zip(is_used).find(|(_, is_used)| !is_used) {
        Some((room, _)) => {
            Err(room.error("the room is off the map, or other rooms cover all of it"))
        }
        None => Ok(()),
    }
}

impl Reader<'_, '_> {
    fn cell(&self, object: &Object<'_>, at: Position) -> Result<Cell, Error> {
        cell_at(at, self.size).ok_or_else(|| object.error("it is off the map"))
    }

    fn line(&self, object: &Object<'_>) -> Result<Vec<Cell>, Error> {
        object.line.iter().map(|&at| self.cell(object, at)).collect()
    }

    /// Where the objects that it refers to are, of those that `is_wanted` picks.
    fn targets(
        &mut self,
        object: &Object<'_>,
        is_wanted: impl Fn(&Object<'_>) -> bool,
    ) -> Result<Vec<Cell>, Error> {
        let mut cells = Vec::new();
        for id in &object.targets {
            match self.by_id.get(id.as_str()) {
                Some(target) if is_wanted(target) => {
                    cells.push(self.cell(target, target.shape.anchor())?)
                }
                Some(_) => {}
                None => {
                    self.warn(&object.error("it refers to an object that is not in this level"))
                }
            }
        }
        Ok(cells)
    }

    fn warn(&mut self, problem: &Error) {
        self.features.warnings.push(problem.to_string());
    }

    fn add(&mut self, object: &Object<'_>) -> Result<(), Error> {
        if object.is("waypoint") {
            let from = self.cell(object, object.shape.anchor())?;
            for to in self.targets(object, |target| target.is("waypoint"))? {
                self.link(object, [from, to])?;
            }
        } else if object.is("link") {
            let mut cells = self.line(object)?;
            cells.extend(self.targets(object, |_| true)?);
            cells.extend(cells.first().copied().filter(|_| object.is_loop));
            if cells.len() < 2 {
                return Err(object.error("a link must be a line, or refer to two objects"));
            }
            cells.array_windows().try_for_each(|&ends| self.link(object, ends))?;
        } else if object.is("teleporter") {
            self.add_teleporter(object)?;
        } else if object.is("door") {
            self.cell(object, object.shape.anchor())?;
            self.features.doors.push((object.name.clone(), object.shape.held_cells(self.size)));
        }
        if !object.name.is_empty() {
            match self
                .cell(object, object.shape.anchor())
                .and_then(|at| Ok((at, self.line(object)?)))
            {
                Ok((cell, line)) => {
                    self.features
                        .places
                        .push((object.name.clone(), *line.first().unwrap_or(&cell)));
                    self.features
                        .routes
                        .extend((line.len() > 1).then(|| (object.name.clone(), line)));
                }
                Err(_) => self.warn(&object.error("it is off the map, so it gets no constant")),
            }
        }
        Ok(())
    }

    /// Links the waypoints in two cells, and makes any that is not there.
    fn link(&mut self, object: &Object<'_>, ends: [Cell; 2]) -> Result<(), Error> {
        let waypoints = &mut self.features.waypoints;
        let [from, to] = ends.map(|cell| {
            *self.waypoint_at.entry(cell).or_insert_with(|| {
                waypoints.push((String::new(), cell));
                waypoints.len() - 1
            })
        });
        let cost = object.cost()?;
        let link = |from, to| DrawnLink { name: object.name.to_string(), from, to, cost };
        self.features.links.push(link(from, to));
        self.features.links.extend((!object.flag("one_way")).then(|| link(to, from)));
        Ok(())
    }

    fn add_teleporter(&mut self, object: &Object<'_>) -> Result<(), Error> {
        let from = self.cell(object, object.shape.anchor())?;
        let mut ends = self.targets(object, |_| true)?;
        ends.extend(self.line(object)?.last().filter(|_| !object.is_loop));
        let is_target = || self.by_id.values().any(|other| other.targets.contains(&object.id));
        if ends.is_empty() && object.targets.is_empty() && !is_target() {
            self.warn(&object.error("the teleporter leads nowhere; draw it as a line, or give it a property that refers to an object"));
        }
        if ends.len() > 1 {
            self.warn(&object.error("the teleporter refers to several objects, and leads to each"));
        }
        let cost = object.cost()?.unwrap_or(Cost::STRAIGHT);
        for to in ends {
            let back = object.flag("two_way").then(|| (format!("{} back", object.name), to, from));
            for (name, from, to) in [(object.name.clone(), from, to)].into_iter().chain(back) {
                self.features.teleporter_names.push(name);
                self.features.teleporters.push(Teleporter::new(from, to, cost));
            }
        }
        Ok(())
    }
}

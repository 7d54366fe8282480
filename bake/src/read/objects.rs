//! Turns an editor's objects into places, waypoints, links, doors, teleporters, rooms and ladders.
//!
//! A game has objects of its own, and may have given them the same classes. So one that makes no sense to us is
//! left out with a warning, and does not stop the level.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use nav_core::{Cell, Cost, Grid, Teleporter};
use thousands::Separable;

use super::canvas::Canvas;
use super::listed;
use super::properties::Value;
use super::shape::{Position, SLACK};
use super::sheet::Thing;
use crate::level::DrawnLink;
use crate::text::{Place, quote};
use crate::{Error, Level};

/// A room's number takes two bytes, and so there is a limit; no editor copes with this many.
const MAX_OBJECTS: usize = 65_535;

/// A template gives its corners and its name to every object, and each link or teleporter has a copy of the name.
const MAX_CORNERS: usize = 1 << 22;
const NAME_BYTES_IN_A_CORNER: usize = 64;

/// Each is written out in the constants.
const MAX_DOOR_CELLS: usize = 1 << 20;

pub(super) struct Object<'a> {
    pub(super) place: Place<'a>,
    pub(super) id: String,
    pub(super) thing: Thing,
    /// The points of a line or a polygon, in order.
    pub(super) line: Vec<Position>,
    /// Whether that line comes back to its beginning.
    pub(super) is_loop: bool,
    /// The ids of the objects that its properties refer to.
    pub(super) targets: Vec<String>,
}

/// Holds a level's objects to the limits, as they are read.
#[derive(Default)]
pub(super) struct Tally {
    objects: usize,
    corners: usize,
}

impl Tally {
    pub(super) fn admit<'a>(&mut self, object: Object<'a>) -> Result<Object<'a>, Error> {
        let corners = 1 + object.line.len() + object.targets.len();
        self.corners += corners * (1 + object.name().len() / NAME_BYTES_IN_A_CORNER);
        self.objects += 1;
        let limits = [
            (self.objects, MAX_OBJECTS, "objects"),
            (self.corners, MAX_CORNERS, "corners of objects"),
        ];
        match limits.into_iter().find(|&(count, most, _)| count > most) {
            Some((_, most, what)) => Err(object
                .place
                .error(format!("there are more than {} {what}", most.separate_with_commas()))),
            None => Ok(object),
        }
    }
}

impl Object<'_> {
    pub(super) fn error(&self, cause: impl AsRef<str>) -> Error {
        let name = if self.name().is_empty() { self.id.clone() } else { quote(self.name()) };
        self.place.error(format!("object {name}: {}", cause.as_ref()))
    }

    fn name(&self) -> &str {
        &self.thing.labels.name
    }

    fn is(&self, class: &str) -> bool {
        self.thing.labels.class.trim().eq_ignore_ascii_case(class)
    }

    /// The cost of a way through the level is its own, and says nothing of the ground under it.
    pub(super) fn is_on_the_ground(&self) -> bool {
        !["teleporter", "link", "waypoint"].iter().any(|class| self.is(class))
    }

    fn property(&self, name: &str) -> Option<&Value> {
        self.thing.labels.properties.find(name, false)
    }

    fn flag(&self, name: &str) -> bool {
        self.property(name).is_some_and(Value::is_true)
    }
}

struct Reader<'a> {
    canvas: &'a Canvas<'a>,
    blockers: &'a HashSet<Rc<str>>,
    by_id: HashMap<&'a str, &'a Object<'a>>,
    /// The ids that any object refers to.
    targets: HashSet<&'a str>,
    /// The waypoint in each cell that has one.
    waypoint_at: HashMap<Cell, usize>,
    door_cells: usize,
    level: &'a mut Level,
    warnings: Vec<String>,
}

/// `blockers` are the names of those that are solid. Returns the warnings.
pub(super) fn apply(
    objects: &[&Object<'_>],
    blockers: &HashSet<Rc<str>>,
    canvas: &Canvas<'_>,
    level: &mut Level,
) -> Result<Vec<String>, Error> {
    let by_id = objects.iter().map(|&object| (object.id.as_str(), object)).collect();
    let targets = objects.iter().flat_map(|object| &object.targets).map(String::as_str).collect();
    let (waypoint_at, door_cells, warnings) = Default::default();
    let mut reader =
        Reader { canvas, blockers, by_id, targets, waypoint_at, door_cells, level, warnings };
    let of_class = |class| objects.iter().copied().filter(move |object| object.is(class));
    for ladder in of_class("ladder") {
        canvas
            .cells(canvas.held(&ladder.thing.outline)?)?
            .for_each(|it| reader.level.add_ladder(it));
    }
    reader.add_rooms(of_class("room"))?;
    for object in of_class("waypoint") {
        let Some(cell) = reader.cell(object) else { continue };
        let waypoints = &mut reader.level.features.waypoints;
        reader.waypoint_at.entry(cell).or_insert(waypoints.len());
        waypoints.push((object.name().into(), cell));
    }
    objects.iter().try_for_each(|object| reader.add(object))?;
    Ok(reader.warnings)
}

/// The names of the things that no agent can reach, but for those that are meant to block.
pub(super) fn in_walls(level: &Level, blockers: &HashSet<Rc<str>>) -> Option<String> {
    let features = &level.features;
    let points =
        features.places.iter().chain(&features.waypoints).map(|(name, cell)| (name, *cell));
    let lists = features.routes.iter().chain(&features.doors);
    let lists = lists.flat_map(|(name, all)| all.iter().map(move |&cell| (name, cell)));
    let ends = features.teleporter_names.iter().zip(&features.teleporters);
    let ends = ends.map(|(name, teleporter)| (name, teleporter.ends().1));
    let buried = points.chain(lists).chain(ends).filter(|&(_, cell)| !level.is_open(cell));
    let names = BTreeSet::from_iter(
        buried.map(|(name, _)| name.as_str()).filter(|&name| !blockers.contains(name)),
    );
    (!names.is_empty()).then(|| listed(names))
}

impl<'a> Reader<'a> {
    fn warn(&mut self, object: &Object<'_>, cause: impl AsRef<str>) {
        self.warnings.push(object.error(cause).to_string());
    }

    /// Objects of one name make one room. Where rooms overlap, the smaller has the cell.
    fn add_rooms(&mut self, objects: impl Iterator<Item = &'a Object<'a>>) -> Result<(), Error> {
        let (mut numbers, mut firsts, mut areas) = (HashMap::new(), Vec::new(), Vec::new());
        for object in objects {
            let key = (object.name(), object.name().is_empty().then_some(firsts.len()));
            let number = *numbers.entry(key).or_insert(firsts.len());
            firsts.extend((number == firsts.len()).then_some(object));
            areas.push((self.canvas.held(&object.thing.outline)?, number as u16));
        }
        areas.sort_by_cached_key(|(runs, _)| {
            std::cmp::Reverse(runs.iter().map(|run| run.columns.len()).sum::<usize>())
        });
        for (runs, number) in areas {
            self.canvas.cells(runs)?.for_each(|cell| self.level.set_room(cell, number));
        }
        let mut final_numbers = vec![None; firsts.len()];
        self.level.rooms.iter().flatten().for_each(|&it| final_numbers[usize::from(it)] = Some(0));
        for (object, number) in firsts.into_iter().zip(&mut final_numbers) {
            let Some(number) = number else {
                self.warn(
                    object,
                    "the room is off the map, or other rooms cover all of it, so it is left out",
                );
                continue;
            };
            *number = self.level.features.rooms.len() as u16;
            self.level.features.rooms.push(object.name().into());
        }
        self.level
            .rooms
            .iter_mut()
            .for_each(|room| *room = room.and_then(|it| final_numbers[usize::from(it)]));
        Ok(())
    }

    fn cell(&self, object: &Object<'_>) -> Option<Cell> {
        self.cell_at(object, object.thing.outline.anchor())
    }

    /// A point or a corner on the very top of a floor is where someone's feet are, and so is in the cell above.
    fn cell_at(&self, object: &Object<'_>, at @ [x, y]: Position) -> Option<Cell> {
        let cell = self.canvas.cell_at(at)?;
        let is_point = || object.thing.outline.corners.iter().all(|&corner| corner == at);
        let may_stand =
            (!object.line.is_empty() || is_point()) && !self.blockers.contains(object.name());
        let above = self.canvas.cell_at([x, y - SLACK]).filter(|&above| self.level.is_open(above));
        Some(above.filter(|_| may_stand && !self.level.is_open(cell)).unwrap_or(cell))
    }

    /// Where the objects that it refers to are, of those that `is_wanted` picks.
    fn targets(
        &mut self,
        object: &Object<'_>,
        is_wanted: impl Fn(&Object<'_>) -> bool,
    ) -> Vec<Cell> {
        let mut cells = Vec::new();
        for id in &object.targets {
            let target = self.by_id.get(id.as_str()).copied();
            match target.and_then(|target| self.cell(target)) {
                _ if target.is_some_and(|target| !is_wanted(target)) => {}
                Some(cell) => cells.push(cell),
                None => self.warn(object, "it refers to an object that is not in this level"),
            }
        }
        cells
    }

    /// Its `cost` property, which counts straight steps.
    fn cost(&mut self, object: &Object<'_>) -> Option<Cost> {
        let text = object.property("cost")?.text();
        let steps = text.trim().parse().ok().filter(|it: &f64| (0.0..=1e6).contains(it));
        if steps.is_none() {
            self.warn(
                object,
                format!("`cost` is {}, not from 0 to 1000000, so it is passed over", quote(text)),
            );
        }
        Some(Cost((f64::from(Cost::STRAIGHT.0) * steps?).round() as u32))
    }

    fn add(&mut self, object: &Object<'_>) -> Result<(), Error> {
        let is_door = object.is("door") && self.add_door(object)?;
        let line =
            object.line.iter().map(|&at| self.cell_at(object, at)).collect::<Option<Vec<_>>>();
        let Some((cell, line)) = self.cell(object).zip(line) else {
            let is_ours = !object.is_on_the_ground() || object.is("door");
            if !is_door && (is_ours || !object.name().is_empty()) {
                self.warn(object, "it is off the map, so it is left out and gets no constant");
            }
            return Ok(());
        };
        if object.is("waypoint") {
            let ends = self.targets(object, |target| target.is("waypoint"));
            self.link(object, ends.into_iter().map(|to| [cell, to]));
        } else if object.is("link") {
            let mut cells = [line.clone(), self.targets(object, |_| true)].concat();
            cells.extend(cells.first().copied().filter(|_| object.is_loop));
            if cells.len() < 2 {
                self.warn(
                    object,
                    "it links nothing, since it is no line and does not refer to two objects",
                );
            }
            self.link(object, cells.array_windows().copied());
        } else if object.is("teleporter") {
            self.add_teleporter(object, cell, line.last().copied().filter(|_| !object.is_loop));
        }
        let (name, features) = (object.name(), &mut self.level.features);
        if !name.is_empty() {
            features.places.push((name.into(), *line.first().unwrap_or(&cell)));
            features.routes.extend((line.len() > 1).then(|| (name.into(), line)));
        }
        Ok(())
    }

    /// Returns whether any of it is on the map.
    fn add_door(&mut self, object: &Object<'_>) -> Result<bool, Error> {
        let runs = self.canvas.held(&object.thing.outline)?;
        self.door_cells += runs.iter().map(|run| run.columns.len()).sum::<usize>();
        if self.door_cells > MAX_DOOR_CELLS {
            let most = MAX_DOOR_CELLS.separate_with_commas();
            return Err(
                object.error(format!("the doors cover more than the limit of {most} cells"))
            );
        }
        let is_on_map = !runs.is_empty() || self.cell(object).is_some();
        let door = (object.name().into(), self.canvas.cells(runs)?.collect());
        self.level.features.doors.extend(is_on_map.then_some(door));
        Ok(is_on_map)
    }

    /// Links the waypoints in each pair of cells, and makes any that is not there.
    fn link(&mut self, object: &Object<'_>, pairs: impl ExactSizeIterator<Item = [Cell; 2]>) {
        let cost = (pairs.len() > 0).then(|| self.cost(object)).flatten();
        let features = &mut self.level.features;
        for ends in pairs {
            let [from, to] = ends.map(|cell| {
                *self.waypoint_at.entry(cell).or_insert_with(|| {
                    features.waypoints.push((String::new(), cell));
                    features.waypoints.len() - 1
                })
            });
            let link = |from, to| DrawnLink { name: object.name().into(), from, to, cost };
            features.links.push(link(from, to));
            features.links.extend((!object.flag("one_way")).then(|| link(to, from)));
        }
    }

    fn add_teleporter(&mut self, object: &Object<'_>, from: Cell, line_end: Option<Cell>) {
        let mut ends = self.targets(object, |_| true);
        ends.extend(line_end);
        if ends.is_empty() && object.targets.is_empty() && !self.targets.contains(&*object.id) {
            self.warn(object, "the teleporter leads nowhere; draw it as a line, or give it a property that refers to an object");
        }
        if ends.len() > 1 {
            self.warn(object, "the teleporter refers to several objects, and leads to each");
        }
        let (cost, features) =
            (self.cost(object).unwrap_or(Cost::STRAIGHT), &mut self.level.features);
        for to in ends {
            let back =
                object.flag("two_way").then(|| (format!("{} back", object.name()), to, from));
            for (name, from, to) in [(object.name().into(), from, to)].into_iter().chain(back) {
                features.teleporter_names.push(name);
                features.teleporters.push(Teleporter::new(from, to, cost));
            }
        }
    }
}

//! An object as its file or its template states it, before it is placed on the map.

use std::f64::consts::TAU;
use std::rc::Rc;

use super::super::element::Element;
use super::super::properties::Properties;
use super::super::shape::{Position, Shape};
use super::entries::{class, entries};
use super::project::Project;
use crate::Error;
use crate::text::quote;

/// How many corners stand in for an ellipse.
const ROUND_CORNERS: u32 = 32;

#[derive(Clone)]
pub(super) enum Outline {
    Ellipse,
    Capsule,
    Line(Rc<Shape>),
}

/// What an object or a template says for itself.
#[derive(Clone, Default)]
pub(super) struct Drawn {
    pub(super) name: Option<Rc<str>>,
    pub(super) class: Option<Rc<str>>,
    size: [Option<f64>; 2],
    pub(super) rotation: Option<f64>,
    pub(super) outline: Option<Outline>,
    pub(super) properties: Properties,
    pub(super) targets: Vec<String>,
}

impl Drawn {
    pub(super) fn read(source: &Element<'_>, project: &Project) -> Result<Self, Error> {
        let mut outline = None;
        for (kind, it) in [("ellipse", Outline::Ellipse), ("capsule", Outline::Capsule)] {
            if source.flag(kind) || !source.children(&[kind], "")?.is_empty() {
                outline = Some(it);
            }
        }
        for (kind, is_closed) in [("polyline", false), ("polygon", true)] {
            let corners = points(source, kind)?;
            if !corners.is_empty() {
                outline = Some(Outline::Line(Rc::new(Shape { corners, is_closed })));
            }
        }
        let (properties, targets) = project.resolve(&entries(source)?);
        Ok(Self {
            name: source.get("name").map(Into::into),
            class: class(source).map(Into::into),
            size: [source.number("width")?, source.number("height")?],
            rotation: source.number("rotation")?,
            outline,
            properties,
            targets,
        })
    }

    pub(super) fn over(self, base: &Self) -> Self {
        Self {
            name: self.name.or(base.name.clone()),
            class: self.class.or(base.class.clone()),
            size: [0, 1].map(|axis| self.size[axis].or(base.size[axis])),
            rotation: self.rotation.or(base.rotation),
            outline: self.outline.or(base.outline.clone()),
            properties: self.properties.over(&base.properties),
            targets: self.targets,
        }
    }

    /// In pixels, and 0 where it has none.
    pub(super) fn size(&self) -> Position {
        self.size.map(|pixels| pixels.unwrap_or(0.0))
    }

    /// In its own coordinates, before it is turned.
    pub(super) fn shape(&self) -> Shape {
        let size = self.size();
        match &self.outline {
            Some(Outline::Line(line)) => Shape::clone(line),
            Some(Outline::Ellipse) => rounded(size, size.map(|side| side.abs() / 2.0)),
            Some(Outline::Capsule) => rounded(size, [size[0].abs().min(size[1].abs()) / 2.0; 2]),
            None => Shape::rectangle([0.0; 2], size),
        }
    }
}

/// A rectangle with a quarter of an ellipse at each corner.
fn rounded(size: Position, radii: Position) -> Shape {
    let quarter = ROUND_CORNERS / 4;
    let arcs =
        (0..).zip([[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]]).flat_map(|(arc, sides)| {
            (arc * quarter..=(arc + 1) * quarter).map(move |corner| {
                let (sin, cos) = (TAU * f64::from(corner) / f64::from(ROUND_CORNERS)).sin_cos();
                [0, 1].map(|axis| {
                    let straight = size[axis].abs() / 2.0 - radii[axis];
                    size[axis] / 2.0 + sides[axis] * straight + radii[axis] * [cos, sin][axis]
                })
            })
        });
    Shape { corners: arcs.collect(), is_closed: true }
}

fn points(source: &Element<'_>, kind: &str) -> Result<Vec<Position>, Error> {
    let children = source.children(&[kind], kind)?;
    let Some(list) = children.first().filter(|first| first.tag().is_some()) else {
        return children.iter().map(|point| point.pair(["x", "y"])).collect();
    };
    let number = |word: &str| word.parse().ok().filter(|it: &f64| it.is_finite());
    let point = |pair: &str| {
        let point = pair.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
        point.ok_or_else(|| list.error(format!("{} is not a point", quote(pair))))
    };
    list.string("points").split_whitespace().map(point).collect()
}

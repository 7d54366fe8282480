//! An object as its file or its template states it, before it is placed on the map.

use super::super::element::Element;
use super::super::properties::Properties;
use super::super::shape::{Position, Shape};
use super::tiles::NUMBER_BITS;
use super::{class, properties};
use crate::Error;
use crate::text::quote;

#[derive(Clone)]
pub(super) enum Outline {
    Ellipse,
    Line(Shape),
}

/// What an object or a template says for itself.
#[derive(Clone, Default)]
pub(super) struct Drawn {
    pub(super) name: Option<String>,
    pub(super) class: Option<String>,
    pub(super) size: [Option<f64>; 2],
    pub(super) rotation: Option<f64>,
    pub(super) tile: Option<u32>,
    pub(super) outline: Option<Outline>,
    pub(super) properties: Properties,
    pub(super) targets: Vec<String>,
}

impl Drawn {
    pub(super) fn read(source: &Element<'_>) -> Result<Self, Error> {
        let is_ellipse = source.flag("ellipse") || !source.children(&["ellipse"], "")?.is_empty();
        let line = |kind, is_closed| {
            let corners = points(source, kind)?;
            Ok::<_, Error>(
                (!corners.is_empty()).then_some(Outline::Line(Shape { corners, is_closed })),
            )
        };
        let (properties, targets) = properties(source)?;
        Ok(Self {
            name: source.get("name").map(Into::into),
            class: class(source),
            size: [source.number("width")?, source.number("height")?],
            rotation: source.number("rotation")?,
            tile: source.number::<u32>("gid")?.map(|tile| tile & NUMBER_BITS),
            outline: line("polygon", true)?
                .or(line("polyline", false)?)
                .or(is_ellipse.then_some(Outline::Ellipse)),
            properties,
            targets,
        })
    }

    pub(super) fn over(self, base: Self) -> Self {
        Self {
            name: self.name.or(base.name),
            class: self.class.or(base.class),
            size: [0, 1].map(|axis| self.size[axis].or(base.size[axis])),
            rotation: self.rotation.or(base.rotation),
            tile: self.tile.or(base.tile),
            outline: self.outline.or(base.outline),
            properties: base.properties.into_iter().chain(self.properties).collect(),
            targets: self.targets,
        }
    }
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

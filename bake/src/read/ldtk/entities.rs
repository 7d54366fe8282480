//! LDtk's entities, as objects.

use super::super::element::Element;
use super::super::objects::Object;
use super::super::properties::{Properties, Value};
use super::super::shape::{Position, Shape};
use super::super::sheet::{Labels, Thing};
use crate::Error;

/// An entity's class is its identifier, and so is its name unless it has a field `name`. Its point fields make a
/// line that begins at it. `offset` and `grid` are its layer's.
pub(super) fn read<'a>(
    source: &Element<'a>,
    offset: Position,
    grid: f64,
) -> Result<Object<'a>, Error> {
    let size = source.pair(["width", "height"])?;
    let at: Position = source.value("px")?.ok_or_else(|| source.error("`px` is missing"))?;
    let pivot: Position = source.value("__pivot")?.unwrap_or_default();
    let corner = [0, 1].map(|axis| at[axis] - pivot[axis] * size[axis] + offset[axis]);
    let outline = Shape::rectangle(corner, size);
    let tags = source.value::<Vec<String>>("__tags")?.into_iter().flatten();
    let mut entries = Vec::from_iter(tags.map(|tag| (tag, Value::Tag)));
    let (mut targets, mut line) = (Vec::new(), Vec::new());
    for field in source.list("fieldInstances")? {
        match field.string("__type").trim_start_matches("Array<").trim_end_matches('>') {
            "EntityRef" => {
                targets.extend(field.list("__value")?.iter().map(|it| it.string("entityIid")))
            }
            "Point" => {
                for point in field.list("__value")? {
                    let square = point.pair(["cx", "cy"])?;
                    line.push([0, 1].map(|axis| (square[axis] + 0.5) * grid + offset[axis]));
                }
            }
            _ => {
                let value = field.value("__value")?.and_then(Value::from_json);
                entries.extend(value.map(|value| (field.string("__identifier"), value)));
            }
        }
    }
    line.splice(..0, (!line.is_empty()).then(|| outline.anchor()));
    let (class, properties) = (source.string("__identifier"), Properties::from_iter(entries));
    let name = match properties.find("name", false) {
        Some(Value::Text(name)) => name.as_str().into(),
        _ => class.as_str().into(),
    };
    let labels = Labels { number: None, class: class.into(), name, properties };
    let (id, thing) = (source.string("iid"), Thing { labels, outline, ..Thing::default() });
    Ok(Object { place: source.place(), id, thing, line, is_loop: false, targets })
}

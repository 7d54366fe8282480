//! What a designer wrote on a tile or an object.

use std::collections::BTreeMap;

use heck::ToSnakeCase;

pub(super) type Properties = BTreeMap<String, String>;

/// A property's value, under just that name or else in any case, such as `two_way` for `twoWay`.
pub(super) fn property<'a>(properties: &'a Properties, name: &str) -> Option<&'a str> {
    let is_alike = |(key, _): &(&String, _)| key.to_snake_case() == name.to_snake_case();
    Some(properties.get(name).or_else(|| Some(properties.iter().find(is_alike)?.1))?)
}

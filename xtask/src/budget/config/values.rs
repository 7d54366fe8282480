//! The values in `budgets.toml` that are more than a plain number or string.

use serde::Deserialize;
use toml::Value;

use super::{ALL_CODE, ALL_CONSTANTS};

/// Checked, since it goes into a linker script.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct RustPath(pub(super) String);

impl TryFrom<String> for RustPath {
    type Error = &'static str;

    fn try_from(path: String) -> Result<Self, Self::Error> {
        let is_name = |part: &str| {
            !part.is_empty() && part.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_')
        };
        let expected = r#"expected a name or a path, such as "SEARCH" or "nav_core::search", in letters, digits and `_`; or else ".text" or ".rodata""#;
        let is_valid = [ALL_CODE, ALL_CONSTANTS].contains(&&*path) || path.split("::").all(is_name);
        is_valid.then_some(Self(path)).ok_or(expected)
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Bytes(pub(super) u64);

impl TryFrom<Value> for Bytes {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let bytes = match value {
            Value::Integer(bytes) => bytes.try_into().ok(),
            Value::String(text) => parse_size::parse_size(text.trim()).ok(),
            _ => None,
        };
        bytes
            .map(Self)
            .ok_or(r#"expected a number of bytes, or a size such as "12 KiB" or "542 kB""#)
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub(super) enum Cycles {
    Count(u64),
    Percent(f64),
}

impl TryFrom<Value> for Cycles {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let percent = |text: &str| text.trim().strip_suffix('%')?.trim().parse::<f64>().ok();
        let cycles = match value {
            Value::Integer(cycles) => cycles.try_into().ok().map(Self::Count),
            Value::String(text) => {
                percent(&text).filter(|share| share.is_finite() && *share >= 0.0).map(Self::Percent)
            }
            _ => None,
        };
        cycles.ok_or(r#"expected a number of cycles, or a share of the frame such as "10%""#)
    }
}

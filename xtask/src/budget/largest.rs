//! The largest symbols, for whoever must mend a broken size limit.

use std::collections::HashMap;

use anyhow::Result;
use thousands::Separable;

use super::image::{Image, Sizes, Symbol};

const LISTED: usize = 10;

/// What a workload adds to the empty one.
pub(super) struct Footprint {
    pub(super) sizes: Sizes,
    symbols: Vec<Symbol>,
}

impl Footprint {
    pub(super) fn new(image: &Image, empty: &Image) -> Result<Self> {
        let (mut symbols, shared) = (image.symbols()?, empty.symbols()?);
        symbols.retain(|symbol| shared.iter().all(|other| other.name != symbol.name));
        Ok(Self { sizes: image.sizes()?.less(empty.sizes()?), symbols })
    }

    /// A line for each of the largest parts. Copies of a generic function count together.
    pub(super) fn largest(&self, size: fn(Sizes) -> u64, stack: Option<u64>) -> String {
        let mut parts = HashMap::<&str, u64>::new();
        for symbol in &self.symbols {
            *parts.entry(&symbol.name).or_default() += size(symbol.sizes);
        }
        let unnamed = size(self.sizes).saturating_sub(parts.values().sum());
        parts.insert("(no name: literals, `include_bytes!` and padding)", unnamed);
        parts.extend(stack.map(|bytes| ("(the stack)", bytes)));

        let mut parts = Vec::from_iter(parts.into_iter().filter(|&(_, bytes)| bytes > 0));
        parts.sort_by_key(|&(name, bytes)| (std::cmp::Reverse(bytes), name));
        let line = |&(name, bytes): &(&str, u64)| {
            format!("{:>11}  {name}\n", bytes.separate_with_commas())
        };
        parts.iter().take(LISTED).map(line).collect()
    }
}

//! The order of a method's subtasks.

use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;

use super::{Form, Names};
use crate::Error;
use crate::hddl::model::Subtask;

/// Puts the subtasks in an order that is allowed, as near to the one written as can be, and tells each
/// what comes before it.
pub(super) fn sort(
    subtasks: Vec<Subtask>,
    is_ordered: bool,
    labels: &Names,
    ordering: Option<&Form<'_>>,
) -> Result<Vec<Subtask>, Error> {
    let mut before = vec![BTreeSet::new(); subtasks.len()];
    for (place, earlier) in before.iter_mut().enumerate().skip(1).filter(|_| is_ordered) {
        earlier.insert(place - 1);
    }
    for pair in ordering.map_or(Ok(vec![]), |it| it.conjuncts("an ordering"))? {
        let (first, second) = match pair.list("an ordering")? {
            [less, first, second] | [first, less, second] if less.is("<") => (first, second),
            _ => return Err(pair.error("expected `(< FIRST SECOND)`")),
        };
        let first = labels.find(first)?;
        before[labels.find(second)?].insert(first);
    }

    let (mut places, mut sorted) = (vec![None; subtasks.len()], Vec::<Subtask>::new());
    let is_ready = |places: &[Option<usize>], at: usize| {
        places[at].is_none() && before[at].iter().all(|&earlier| places[earlier].is_some())
    };
    while let Some(next) = (0..subtasks.len()).find(|&at| is_ready(&places, at)) {
        let mut after = FixedBitSet::with_capacity(sorted.len());
        for place in before[next].iter().filter_map(|&earlier| places[earlier]) {
            after.union_with(&sorted[place].after);
            after.insert(place);
        }
        places[next] = Some(sorted.len());
        sorted.push(Subtask { after, ..subtasks[next].clone() });
    }
    match ordering.filter(|_| sorted.len() < subtasks.len()) {
        Some(ordering) => Err(ordering.error("this ordering goes round in a circle")),
        None => Ok(sorted),
    }
}

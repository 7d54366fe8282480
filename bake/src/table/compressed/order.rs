//! Orders of the nodes in which neighbours lie together, so that a row has few runs.

use rayon::prelude::*;

use crate::table::clusters::clusters;
use crate::table::walks::{depth_first, members};

/// From clusters of a few dozen nodes up to the whole level. No one size suits every level.
const LINK_PRICES: [Option<i64>; 5] = [Some(60), Some(150), Some(400), Some(1_500), None];

/// Each order goes depth first through the level's clusters, and depth first inside each.
pub(super) fn candidates(neighbours: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let order = |price: &Option<i64>| {
        let groups = price.map_or(vec![0; neighbours.len()], |price| clusters(neighbours, price));
        let members = members(&groups);
        let mut beside = vec![vec![]; members.len()];
        let mut inner = vec![vec![]; neighbours.len()];
        for (node, others) in neighbours.iter().enumerate() {
            let (same, different): (Vec<_>, Vec<_>) =
                others.iter().partition(|&&other| groups[other] == groups[node]);
            beside[groups[node]].extend(different.into_iter().map(|other: usize| groups[other]));
            inner[node] = same;
        }
        beside.iter_mut().for_each(|it| it.sort_unstable());
        beside.iter_mut().for_each(Vec::dedup);
        // Dead ends first, so that the walk does not have to come back for them.
        let sizes = Vec::from_iter(beside.iter().map(Vec::len));
        beside.iter_mut().for_each(|it| it.sort_by_key(|&group| sizes[group]));
        let tour = depth_first(&beside, 0..members.len()).into_iter().flat_map(|it| it.entered);
        let roots = tour.flat_map(|group| members[group].iter().copied());
        depth_first(&inner, roots).into_iter().flat_map(|tree| tree.entered).collect()
    };
    LINK_PRICES.par_iter().map(order).collect()
}

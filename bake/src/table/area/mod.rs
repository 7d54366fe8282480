//! Bakes area tables. With no areas given, it tries several sizes and keeps the smallest table whose
//! routes are good.

mod borders;
mod choices;
mod corrections;
mod plan;
mod sample;
mod views;
mod write;

use nav_core::{AreaTable, IndexedTable};
use rayon::prelude::*;

use self::corrections::Corrections;
use self::plan::Plan;
use self::sample::Sample;
use self::write::Draft;
use super::clusters::clusters;
use super::network::neighbours;
use super::trim::trim;
use super::{Job, Network, Table};
use crate::Error;

/// From areas of about two dozen cells of open ground to areas of several hundred.
const LINK_PRICES: [i64; 6] = [30, 75, 200, 500, 1_500, 5_000];

/// Routes that are longer by no more than this share on average count as good.
const GOOD_ENOUGH: f64 = 0.04;

pub(super) fn bake(job: &Job<'_>, areas: Option<&[usize]>) -> Result<Table, Error> {
    job.check_links(AreaTable::MAX_LINKS)?;
    let network = &best_links_first(job.network);
    let job = &Job { network, done: 0.into(), ..*job };
    let (neighbours, sample) = (neighbours(&job.network.edges), Sample::new(job.network));
    let draft = |groups: &[usize]| Draft::new(job, &Plan::new(network, &neighbours, groups));
    let attempt = |&price: &i64| {
        let draft = draft(&clusters(&neighbours, price));
        let badness = draft.as_ref().map_or((true, u64::MAX, 0), |draft| {
            let bytes = draft.seal(&Corrections::default());
            let excess = sample.lengthening(&bytes).mean.max(GOOD_ENOUGH);
            (bytes.len() as u64 > job.limit, excess.to_bits(), bytes.len())
        });
        (badness, draft)
    };
    let draft = match areas {
        Some(areas) => draft(areas),
        None => {
            LINK_PRICES
                .par_iter()
                .map(attempt)
                .min_by_key(|it| it.0)
                .expect("there are prices to try")
                .1
        }
    }?;
    let uncorrected = draft.seal(&Corrections::default());
    job.check_size(uncorrected.len() as u64, "at least ")?;
    let bytes = draft.seal(&corrections::find(job, &uncorrected, &draft.areas, draft.area_count)?);
    Ok(Table {
        lengthening: Some(sample.lengthening(&bytes)),
        ..Table::exact(bytes, network.len())
    })
}

/// Within an area a node can use only its first 15 links, so those are the ones that trimming would
/// keep. The rest still cross borders and serve detours. Where nothing can be trimmed, areas split.
fn best_links_first(network: &Network) -> Network {
    let mut network = network.clone();
    let kept = trim(&network.edges, IndexedTable::MAX_LINKS).unwrap_or_default();
    for (edges, kept) in network.edges.iter_mut().zip(kept) {
        edges.sort_by_key(|edge| !kept.contains(edge));
    }
    network
}

//! Writes the sections that tables share.

use nav_core::{Cell, Cost};

use super::{Edge, Network, Places};
use crate::envelope::{grid_header, rule};

/// Where a grid's moves are, and the bit beside them which says that it has a section of costs.
const MOVES_AT: usize = 6;
const HAS_COSTS: u8 = 0x80;

/// The low `N` bytes of a number.
pub(super) fn bytes<const N: usize>(number: usize) -> [u8; N] {
    std::array::from_fn(|at| number.to_le_bytes()[at])
}

/// How every table begins: the node count and, for a grid, which cell each node is and what its moves cost.
pub(super) fn nodes(network: &Network) -> Vec<u8> {
    let mut body = blocks(network);
    if let Places::Grid { cells, .. } = &network.places {
        body.extend(cells.iter().flat_map(|&Cell { x, y }| [x, y]).flat_map(u16::to_le_bytes));
    }
    with_costs(body, network)
}

/// The same but for the list of cells.
pub(super) fn nodes_without_cells(network: &Network) -> Vec<u8> {
    with_costs(blocks(network), network)
}

fn with_costs(mut body: Vec<u8>, network: &Network) -> Vec<u8> {
    if let Some(costs) =
        matches!(network.places, Places::Grid { .. }).then(|| costs(network)).flatten()
    {
        body[MOVES_AT] |= HAS_COSTS;
        body.splice(MOVES_AT + 1..MOVES_AT + 1, bytes::<3>(costs.len() / 4));
        body.extend(costs);
    }
    body
}

fn blocks(network: &Network) -> Vec<u8> {
    let mut body = bytes::<2>(network.len()).to_vec();
    let &Places::Grid { width, height, moves, stagger, ref cells, .. } = &network.places else {
        return [body, vec![0; 5]].concat();
    };
    body.extend(grid_header(width, height, stagger.map_or(rule(moves), |it| 4 + it as u8)));
    let mut before = 0;
    for (y, block) in (0..height).flat_map(|y| (0..width.div_ceil(8)).map(move |it| (y, it))) {
        let inside = cells[before..].iter().take_while(|cell| (cell.y, cell.x / 8) == (y, block));
        let open = inside.fold(0_u8, |open, cell| open | 1 << (cell.x % 8));
        body.extend(bytes::<2>(before).into_iter().chain([open]));
        before += open.count_ones() as usize;
    }
    body
}

/// A grid's teleporters and weights, unless it has neither. The weights are left out if all are 1.
fn costs(network: &Network) -> Option<Vec<u8>> {
    let is_hexagonal = matches!(network.places, Places::Grid { stagger: Some(_), .. });
    let (mut teleporters, mut weights) = (Vec::new(), vec![1; network.len()]);
    for (from, edges) in network.edges.iter().enumerate() {
        for &Edge { to, cost } in edges {
            match network.direction(from, to) {
                Some(_) if is_hexagonal => weights[to] = (cost / Cost::STRAIGHT.0) as u8,
                Some(way) => weights[to] = (cost / way.cost().0) as u8,
                None => teleporters.push((from, to, cost)),
            }
        }
    }
    teleporters.sort_unstable();
    if weights.iter().all(|&weight| weight == 1) {
        weights.clear();
    }
    let mut section = bytes::<4>(teleporters.len()).to_vec();
    for (from, to, cost) in teleporters {
        section.extend(
            [bytes::<2>(from), bytes::<2>(to)].concat().into_iter().chain(cost.to_le_bytes()),
        );
    }
    section.extend(weights);
    let has_costs = section.len() > 4;
    section.resize(section.len().next_multiple_of(4), 1);
    has_costs.then_some(section)
}

/// The nodes that each node of a graph lists.
pub(super) fn links(lists: &[Vec<usize>]) -> Vec<u8> {
    let mut body: Vec<u8> = starts(lists.iter().map(Vec::len)).flat_map(bytes::<4>).collect();
    body.extend(lists.iter().flatten().copied().flat_map(bytes::<2>));
    body
}

/// Where each of some lists begins when they lie end to end, and where the last one ends.
pub(super) fn starts(lengths: impl Iterator<Item = usize>) -> impl Iterator<Item = usize> {
    [0].into_iter().chain(lengths).scan(0, |sum, length| {
        *sum += length;
        Some(*sum)
    })
}

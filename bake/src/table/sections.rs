//! Writes the sections that tables share.

use nav_core::Cell;

use super::{Network, Places};
use crate::envelope::grid_header;

/// The low `N` bytes of a number.
pub(super) fn bytes<const N: usize>(number: usize) -> [u8; N] {
    std::array::from_fn(|at| number.to_le_bytes()[at])
}

/// How every table begins: the node count and, for a grid, which cell each node is.
pub(super) fn nodes(network: &Network) -> Vec<u8> {
    let mut body = blocks(network);
    if let Places::Grid { cells, .. } = &network.places {
        body.extend(cells.iter().flat_map(|&Cell { x, y }| [x, y]).flat_map(u16::to_le_bytes));
    }
    body
}

/// The same but for the list of cells.
pub(super) fn blocks(network: &Network) -> Vec<u8> {
    let mut body = bytes::<2>(network.len()).to_vec();
    let &Places::Grid { width, height, moves, ref cells, .. } = &network.places else {
        return [body, vec![0; 5]].concat();
    };
    body.extend(grid_header(width, height, moves));
    let mut before = 0;
    for (y, block) in (0..height).flat_map(|y| (0..width.div_ceil(8)).map(move |it| (y, it))) {
        let inside = cells[before..].iter().take_while(|cell| (cell.y, cell.x / 8) == (y, block));
        let open = inside.fold(0_u8, |open, cell| open | 1 << (cell.x % 8));
        body.extend(bytes::<2>(before).into_iter().chain([open]));
        before += open.count_ones() as usize;
    }
    body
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

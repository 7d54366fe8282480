//! A bit for each cell of a level.

use core::ops::Range;

use crate::geometry::Cell;
use crate::search::SearchError;
use crate::space::Grid;

/// A set of cells, for a level of up to `32 * WORDS` columns and `HEIGHT` rows: what is in view, what has been explored, or what
/// can be struck. It takes `4 * WORDS * HEIGHT` bytes, and 4 more.
///
/// It knows which rows are in use, so [`clear`](Self::clear) and [`union`](Self::union) cost about 12 credits for each word of
/// those, however large the level.
///
/// ```
/// use nav_core::Cell;
/// use nav_core::space::CellSet;
///
/// // For 80 × 50 cells.
/// let (mut explored, mut in_view) = (CellSet::<3, 50>::new(), CellSet::new());
/// in_view.insert(Cell::new(70, 2));
/// explored.union(&in_view);
/// in_view.clear();
/// assert!(explored.iter().eq([Cell::new(70, 2)]) && !in_view.contains(Cell::new(70, 2)));
/// ```
#[derive(Clone, Debug)]
#[repr(C)]
pub struct CellSet<const WORDS: usize, const HEIGHT: usize> {
    /// No row outside these has a cell.
    used: Range<u16>,
    rows: [[u32; WORDS]; HEIGHT],
}

impl<const WORDS: usize, const HEIGHT: usize> CellSet<WORDS, HEIGHT> {
    /// An empty set. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        const { assert!(WORDS <= 128 && HEIGHT <= 4_096, "a set has at most 4,096 cells a side") };
        Self { used: 0..0, rows: [[0; WORDS]; HEIGHT] }
    }

    /// Whether it has a cell.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        let word = self.row(cell.y).get(usize::from(cell.x / 32));
        word.is_some_and(|word| word >> (cell.x % 32) & 1 == 1)
    }

    /// Adds a cell. Returns `false` if that lies beyond the set's rows or columns.
    pub fn insert(&mut self, cell: Cell) -> bool {
        let fits = usize::from(cell.x / 32) < WORDS && usize::from(cell.y) < HEIGHT;
        if fits {
            self.lend(cell.y..cell.y + 1).insert(cell);
        }
        fits
    }

    /// Empties it.
    pub fn clear(&mut self) {
        let used = core::mem::take(&mut self.used);
        let rows = self.rows.get_mut(used.start.into()..used.end.into()).unwrap_or_default();
        // A zero that the compiler can see becomes a call of `memset`, which takes longer for so few words.
        let zero = core::hint::black_box(0);
        rows.as_flattened_mut().iter_mut().for_each(|word| *word = zero);
    }

    /// Adds every cell of another set.
    pub fn union(&mut self, other: &Self) {
        self.lend(other.used.clone());
        let used = usize::from(other.used.start)..other.used.end.into();
        let ours = self.rows.get_mut(used.clone()).unwrap_or_default().as_flattened_mut();
        let theirs = other.rows.get(used).unwrap_or_default().as_flattened();
        ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| *ours |= theirs);
    }

    /// Its cells, row by row.
    pub fn iter(&self) -> impl Iterator<Item = Cell> + Clone {
        self.used.clone().flat_map(move |y| {
            self.row(y).iter().enumerate().flat_map(move |(index, &word)| {
                let bits = (0..32).take_while(move |bit| word >> bit != 0);
                let set = bits.filter(move |bit| word >> bit & 1 == 1);
                set.map(move |bit| Cell::new((index as u16).wrapping_mul(32) | bit, y))
            })
        })
    }

    /// A row's bits, to draw or to save, with column 0 in the lowest bit of the first word. Past the last row there are none.
    #[inline]
    pub fn row(&self, y: u16) -> &[u32] {
        self.rows.get(usize::from(y)).map_or(&[], |row| row)
    }

    /// Refuses a level that does not fit.
    #[inline(always)]
    pub(crate) fn check(grid: &impl Grid) -> Result<(), SearchError> {
        let fits = usize::from(grid.width()) <= 32 * WORDS && usize::from(grid.height()) <= HEIGHT;
        fits.then_some(()).ok_or(SearchError::TooManyCells)
    }

    /// Lends it to be written in these rows, and in no others.
    #[inline(always)]
    pub(crate) fn lend(&mut self, Range { start, end }: Range<u16>) -> Rows<'_> {
        let end = end.min(HEIGHT as u16);
        if self.used.is_empty() {
            self.used = start..end;
        } else if start < end {
            self.used = self.used.start.min(start)..self.used.end.max(end);
        }
        Rows { words: self.rows.as_flattened_mut(), stride: WORDS }
    }
}

impl<const WORDS: usize, const HEIGHT: usize> Default for CellSet<WORDS, HEIGHT> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const WORDS: usize, const HEIGHT: usize> PartialEq for CellSet<WORDS, HEIGHT> {
    fn eq(&self, other: &Self) -> bool {
        self.rows == other.rows
    }
}

impl<const WORDS: usize, const HEIGHT: usize> Eq for CellSet<WORDS, HEIGHT> {}

/// A set of any size, so that all share the code that writes one. Each cell that it is given must lie within it.
pub(crate) struct Rows<'a> {
    words: &'a mut [u32],
    stride: usize,
}

impl<'a> Rows<'a> {
    /// As few words to a row as the level needs. Refuses too few rows.
    #[inline]
    pub(crate) fn covering(grid: &impl Grid, words: &'a mut [u32]) -> Result<Self, SearchError> {
        let stride = grid.width().div_ceil(32);
        let fits = u32::from(stride) * u32::from(grid.height()) <= words.len() as u32;
        fits.then_some(Self { words, stride: stride.into() }).ok_or(SearchError::TooManyCells)
    }

    #[inline(always)]
    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y).wrapping_mul(self.stride).wrapping_add(usize::from(cell.x / 32))
    }

    #[inline(always)]
    fn add(&mut self, index: usize, bits: u32) {
        self.words.get_mut(index).into_iter().for_each(|word| *word |= bits);
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, cell: Cell) {
        self.add(self.index(cell), 1 << (cell.x % 32));
    }

    /// Adds a cell for each bit, from `first` to the east.
    #[inline(always)]
    pub(crate) fn insert_across(&mut self, first: Cell, bits: u32) {
        let (index, shift) = (self.index(first), first.x % 32);
        self.add(index, bits << shift);
        let rest = bits >> 1 >> (31 - shift);
        if rest != 0 {
            self.add(index.wrapping_add(1), rest);
        }
    }

    /// The same to the south.
    #[inline(always)]
    pub(crate) fn insert_down(&mut self, first: Cell, mut bits: u32) {
        let (mut index, bit) = (self.index(first), 1 << (first.x % 32));
        while bits != 0 {
            if bits & 1 == 1 {
                self.add(index, bit);
            }
            (index, bits) = (index.wrapping_add(self.stride), bits >> 1);
        }
    }
}

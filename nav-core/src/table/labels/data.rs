//! Reads baked labels in place. `docs/formats.md` has the layout.

use budget_core::baked::{BakedError, Envelope, Layout};

use crate::geometry::Cell;
use crate::space::metric::Metric;
use crate::space::{Bitmap, Grid, Moves, Overlaid, Sections, Stretch};
use crate::table::reader::{at, field};

/// A cell in one register: `y << 16 | x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spot(pub(super) u32);

impl Spot {
    pub(super) const ZERO: Self = Self(0);

    #[inline(always)]
    pub(super) const fn new(cell: Cell) -> Self {
        Self((cell.y as u32) << 16 | cell.x as u32)
    }

    #[inline(always)]
    pub(super) const fn cell(self) -> Cell {
        Cell::new(self.0 as u16, (self.0 >> 16) as u16)
    }

    /// In columns and rows.
    #[inline(always)]
    pub(super) const fn offset_to(self, other: Self) -> (i32, i32) {
        let (from, to) = (self.cell(), other.cell());
        (to.x as i32 - from.x as i32, to.y as i32 - from.y as i32)
    }

    /// Across open ground.
    #[inline(always)]
    pub(super) fn cost_to(self, other: Self) -> u32 {
        Metric::plain(Moves::default()).between(self.cell(), other.cell())
    }
}

/// A subgoal that a cell sees, and the part of its label that matters from there: `entries << 24 | first << 16 | subgoal`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Via(u32);

impl Via {
    pub(super) const ZERO: Self = Self(0);
    pub(super) const BYTES: usize = 4;

    #[inline(always)]
    pub(super) const fn new(subgoal: u16, first: u8, entries: u8) -> Self {
        Self((entries as u32) << 24 | (first as u32) << 16 | subgoal as u32)
    }

    /// To a hub that the cell sees.
    #[inline(always)]
    pub(super) const fn seeing(hub: u32) -> Self {
        Self(hub)
    }

    #[inline(always)]
    pub(super) const fn subgoal(self) -> u32 {
        self.0 & 0xFFFF
    }

    #[inline(always)]
    pub(super) const fn first(self) -> u32 {
        self.0 >> 16 & 0xFF
    }

    #[inline(always)]
    pub(super) const fn len(self) -> u32 {
        self.0 >> 24
    }
}

#[derive(Clone, Copy)]
pub(super) struct Subgoal<'a>(&'a [u8; 8]);

impl Subgoal<'_> {
    #[inline(always)]
    pub(super) fn spot(self) -> Spot {
        Spot(field::<0, 4>(self.0))
    }

    #[inline(always)]
    pub(super) fn label_len(self) -> u8 {
        field::<7, 1>(self.0) as u8
    }

    #[inline(always)]
    fn entry(self, index: u32) -> usize {
        (field::<4, 3>(self.0) + (index & 0xFF)) as usize
    }
}

/// Hub labels in ROM, from `Level::labels`, or `cargo xtask bake --algo labels`. A [`LabelSearch`](super::LabelSearch)
/// reads them. The view takes 100 bytes.
///
/// They are also the [`Grid`] that they were made from, so an [`Overlay`](crate::Overlay) shuts their doors.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Labels<'a> {
    width: u16,
    height: u16,
    /// The number of slots, less one.
    pub(super) mask: u32,
    /// Each one's cell, where its label begins, and how long that is.
    subgoals: &'a [[u8; 8]],
    /// A hub, and the cost of the way there.
    entries: &'a [[u8; 4]],
    /// Three bytes for each entry: the next subgoal on the way to its hub, and the hub's entry there.
    hops: &'a [u8],
    /// Where each row's runs begin, and where the last one's end. The cells of a run have one class.
    rows: &'a [[u8; 4]],
    /// Each run's first column; and in three bytes, where its class begins.
    columns: &'a [[u8; 2]],
    runs: &'a [u8],
    classes: &'a [u8],
    /// The door of each portal. The portals are the first subgoals.
    pub(super) doors: &'a [u8],
    /// The open cells, and those of them that are in no door.
    cells: Bitmap<'a>,
    pub(super) floor: Bitmap<'a>,
    fingerprint: u32,
}

impl<'a> Labels<'a> {
    /// For `thimble-bake`, and not API.
    #[doc(hidden)]
    pub const LAYOUT: Layout = Layout { kind: *b"HL", version: 1 };

    /// The most that [`slots`](Self::slots) can be.
    pub const MAX_SLOTS: usize = 512;

    /// The most that [`portals`](Self::portals) can be.
    pub const MAX_PORTALS: usize = 128;

    /// For `thimble-bake`, and not API: the most hubs in a record of a class, which is one piece of work.
    #[doc(hidden)]
    pub const MAX_RECORD_HUBS: usize = 24;

    /// For `thimble-bake`, and not API: the second byte of a record of near hubs, and of a class's last.
    #[doc(hidden)]
    pub const NEAR: [u8; 2] = [0x80, 0x81];

    /// For `thimble-bake`, and not API: in place of the door of a portal that is only beside one.
    #[doc(hidden)]
    pub const NO_DOOR: u8 = u8::MAX;

    /// For `thimble-bake`, and not API: a class gives its reach in so many cells.
    #[doc(hidden)]
    pub const REACH_UNIT: u16 = 4;

    /// Checks the header and sizes, in constant time.
    pub fn open(bytes: &'a [u8]) -> Result<Self, BakedError> {
        let envelope = Envelope::open(bytes, Self::LAYOUT)?;
        let (mut body, mut parts) = (Sections(envelope.body()), [bytes; 11]);
        for part in &mut parts {
            *part = body.bytes().ok_or(BakedError::Corrupt)?;
        }
        let [header, subgoals, entries, hops, rows, columns, runs, classes, doors, cells, floor] =
            parts;
        let &[w0, w1, h0, h1, bits @ 4..=9] = header else { return Err(BakedError::Corrupt) };
        let width = u16::from_le_bytes([w0, w1]);
        Ok(Self {
            width,
            height: u16::from_le_bytes([h0, h1]),
            mask: (1 << bits) - 1,
            subgoals: subgoals.as_chunks().0,
            entries: entries.as_chunks().0,
            hops,
            rows: rows.as_chunks().0,
            columns: columns.as_chunks().0,
            runs,
            classes,
            doors,
            cells: Bitmap::new(cells, width),
            floor: Bitmap::new(if floor.is_empty() { cells } else { floor }, width),
            fingerprint: envelope.fingerprint(),
        })
    }

    /// The least `SLOTS` that a [`LabelSearch`](super::LabelSearch) needs for this level.
    pub const fn slots(&self) -> usize {
        (self.mask as usize).wrapping_add(1)
    }

    /// The least `PORTALS` that it needs: the cells of the doors, and a few beside a door that stands free.
    pub const fn portals(&self) -> usize {
        self.doors.len()
    }

    /// A number that these labels share with all other data baked from their level.
    pub const fn fingerprint(&self) -> u32 {
        self.fingerprint
    }

    /// Where the class of an open cell begins.
    #[inline(never)]
    pub(super) fn class_of(&self, spot: Spot) -> usize {
        let find = || {
            let [first, end] = chunk(self.rows, spot.cell().y.into())?;
            let (mut first, end) = (field::<0, 3>(first) as usize, field::<0, 3>(end) as usize);
            let mut columns = self.columns.get(first..end)?;
            while let (early @ [_, ..], late @ [middle, ..]) =
                columns.split_at_checked(columns.len() / 2)?
            {
                if field::<0, 2>(middle) <= spot.cell().x.into() {
                    (first, columns) = (first + early.len(), late);
                } else {
                    columns = early;
                }
            }
            triple(self.runs, small(first)).map(|it| field::<0, 3>(it) as usize)
        };
        find().unwrap_or(usize::MAX)
    }

    /// How many rows or columns off a cell can be that the class sees with no subgoal between.
    #[inline(always)]
    pub(super) fn reach(&self, class: usize) -> u32 {
        // The most that the byte can say is as far as any level goes.
        let units = self.classes.get(class).map_or(0, |&units| u32::from(units));
        (units + (((units + 1) & 0x100) << 2)) * u32::from(Self::REACH_UNIT)
    }

    /// A via, or else the head of a record of near hubs. Two spare bytes follow the last.
    #[inline(always)]
    pub(super) fn via(&self, at: usize) -> Option<Via> {
        Some(Via(u32::from_le_bytes(*chunk(self.classes, small(at))?)))
    }

    #[inline(always)]
    pub(super) fn near(&self, at: usize, count: u8) -> Option<&'a [[u8; 2]]> {
        let at = small(at);
        Some(self.classes.get(at..at.wrapping_add(2 * usize::from(count)))?.as_chunks().0)
    }

    #[inline(always)]
    pub(super) fn subgoal(&self, number: u32) -> Option<Subgoal<'a>> {
        at(self.subgoals, number).map(Subgoal)
    }

    /// The cost from a cell to a subgoal that it sees.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    pub(super) fn cost_to(&self, from: Spot, subgoal: u32) -> u32 {
        let cell =
            |it: Subgoal<'_>| Cell::new(field::<0, 2>(it.0) as u16, field::<2, 2>(it.0) as u16);
        self.subgoal(subgoal)
            .map_or(0, |it| Metric::plain(Moves::default()).between(from.cell(), cell(it)))
    }

    #[inline(always)]
    pub(super) fn entries(&self, via: Via) -> Option<&'a [[u8; 4]]> {
        let first = self.subgoal(via.subgoal())?.entry(via.first());
        self.entries.get(first..first.wrapping_add(via.len() as usize))
    }

    #[inline(always)]
    pub(super) fn hop(&self, subgoal: Subgoal<'_>, entry: u32) -> Option<&'a [u8; 3]> {
        triple(self.hops, subgoal.entry(entry))
    }
}

/// No index in labels has more than 24 bits.
#[inline(always)]
const fn small(index: usize) -> usize {
    (index as u32 & 0xFF_FFFF) as usize
}

/// With an index that it knows to be small, the compiler makes this one comparison.
#[inline(always)]
fn chunk<T, const N: usize>(items: &[T], first: usize) -> Option<&[T; N]> {
    items.get(first..first.wrapping_add(N))?.first_chunk()
}

/// Cutting bytes into threes beforehand would link a division.
#[inline(always)]
fn triple(bytes: &[u8], index: usize) -> Option<&[u8; 3]> {
    chunk(bytes, index.wrapping_mul(3))
}

impl Grid for Labels<'_> {
    #[inline]
    fn width(&self) -> u16 {
        self.width
    }

    #[inline]
    fn height(&self) -> u16 {
        self.height
    }

    #[inline]
    fn is_open(&self, cell: Cell) -> bool {
        self.contains(cell) && self.cells.has(cell)
    }

    #[inline]
    fn moves(&self) -> Moves {
        Moves::default()
    }

    #[inline(always)]
    fn neighbours(&self, cell: Cell) -> u8 {
        self.cells.ring(cell)
    }

    #[inline(always)]
    fn neighbours_credits(&self, _: Cell) -> u16 {
        Bitmap::RING_CREDITS
    }

    fn stretch(&self, first: Cell, _: u16) -> Stretch {
        self.cells.stretch(first)
    }

    fn baked_from(&self) -> Option<u32> {
        Some(self.fingerprint)
    }

    fn is_baked(&self) -> bool {
        true
    }
}

mod sealed {
    use super::{Cell, Labels};

    pub trait HasLabels {
        const HAS_OVERLAY: bool = false;

        fn labels(&self) -> &Labels<'_>;

        fn edit_count(&self) -> u32 {
            0
        }

        /// An edited cell, and whether it is open. A later edit overrules an earlier one.
        fn edit(&self, _index: u32) -> Option<(Cell, bool)> {
            None
        }
    }
}

/// [`Labels`], with or without an [`Overlay`](crate::Overlay).
#[diagnostic::on_unimplemented(
    message = "a `LabelSearch` takes `Labels`, or `overlay.on(&labels)`"
)]
pub trait Labelled: Grid + sealed::HasLabels {}

impl<G: Grid + sealed::HasLabels> Labelled for G {}

impl sealed::HasLabels for Labels<'_> {
    #[inline(always)]
    fn labels(&self) -> &Labels<'_> {
        self
    }
}

impl<G: Labelled> sealed::HasLabels for Overlaid<'_, G> {
    const HAS_OVERLAY: bool = true;

    #[inline(always)]
    fn labels(&self) -> &Labels<'_> {
        self.underneath().labels()
    }

    fn edit_count(&self) -> u32 {
        self.underneath().edit_count().wrapping_add(self.own_edit_count())
    }

    fn edit(&self, index: u32) -> Option<(Cell, bool)> {
        match index.checked_sub(self.underneath().edit_count()) {
            Some(index) => self.own_edit(index),
            None => self.underneath().edit(index),
        }
    }
}

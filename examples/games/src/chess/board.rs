//! A position, and what a move does to it.

use adversary_core::Side;

use super::moves::Move;
use super::sets::{self, has, knight_attacks, offset, only, pawn_attacks};
use super::worth;

/// A kind of piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Kind {
    Pawn = 1,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Kind {
    pub(super) const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// Its small letter.
    pub const fn letter(self) -> char {
        b" pnbrqk"[self as usize] as char
    }

    #[inline]
    pub(super) fn of(number: usize) -> Option<Self> {
        Self::ALL.get(number.wrapping_sub(1)).copied()
    }
}

/// The default is the opening position. It takes 72 bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Board {
    pub(super) side: Side,
    /// A bit for each right to castle, in the order of a FEN.
    pub(super) castling: u8,
    /// Where a pawn may capture in passing, or zero.
    pub(super) en_passant: u8,
    pub(super) quiet_plies: u8,
    /// Each side's king.
    kings: [u16; 2],
    /// White's lead.
    pub(super) lead: worth::Pair,
    /// The sum of [`worth::STOCK`].
    pub(super) stock: i32,
    /// For each half of the board: the three bits of each square's kind, and then White's pieces.
    planes: [[u32; 4]; 2],
    /// A hash of the pieces.
    pub(super) key: [u32; 2],
    /// The pinned pieces of the side to move.
    pub(super) pinned: u64,
    /// Where a piece other than the king may go. That is anywhere, or in check onto the attacker or into its way.
    pub(super) targets: u64,
}

impl Board {
    pub(super) const EMPTY: Self = Self {
        side: Side::First,
        castling: 0,
        en_passant: 0,
        quiet_plies: 0,
        kings: [0; 2],
        lead: 0,
        stock: 0,
        planes: [[0; 4]; 2],
        key: [0; 2],
        pinned: 0,
        targets: !0,
    };

    /// Whose piece is on a square, and which.
    pub fn at(&self, square: u8) -> Option<(Side, Kind)> {
        let side = if has(self.plane(3), square.into()) { Side::First } else { Side::Second };
        Some((side, Kind::of(self.kind(square.into()))?))
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub const fn is_check(&self) -> bool {
        self.targets != !0
    }

    /// The number of the kind on a square, or zero.
    #[inline(always)]
    pub(super) const fn kind(&self, square: usize) -> usize {
        let ([ones, twos, fours, _], bit) = (&self.planes[square / 32 % 2], square % 32);
        ((*ones >> bit & 1) | (*twos >> bit & 1) << 1 | (*fours >> bit & 1) << 2) as usize
    }

    #[inline(always)]
    const fn plane(&self, number: usize) -> u64 {
        self.planes[0][number] as u64 | (self.planes[1][number] as u64) << 32
    }

    #[inline(always)]
    pub(super) const fn taken(&self) -> u64 {
        self.plane(0) | self.plane(1) | self.plane(2)
    }

    #[inline(always)]
    pub(super) const fn pieces(&self, side: Side) -> u64 {
        if matches!(side, Side::First) { self.plane(3) } else { self.taken() ^ self.plane(3) }
    }

    #[inline(always)]
    pub(super) const fn pawns(&self) -> u64 {
        self.plane(0) & !(self.plane(1) | self.plane(2))
    }

    #[inline(always)]
    pub(super) const fn knights(&self) -> u64 {
        self.plane(1) & !(self.plane(0) | self.plane(2))
    }

    /// Of some pieces, those that slide straight and those that slide on diagonals.
    #[inline(always)]
    pub(super) const fn sliders(&self, pieces: u64) -> [u64; 2] {
        [
            pieces & self.plane(2) & !self.plane(1),
            pieces & self.plane(0) & (self.plane(1) | self.plane(2)),
        ]
    }

    #[inline(always)]
    pub(super) const fn king(&self, side: Side) -> usize {
        self.kings[side as usize] as usize
    }

    /// Changes only the planes.
    #[inline(always)]
    pub(super) const fn flip(&mut self, square: usize, (side, kind): (Side, usize)) {
        let ([ones, twos, fours, white], bit) = (&mut self.planes[square / 32 % 2], square % 32);
        *ones ^= (kind as u32 & 1) << bit;
        *twos ^= (kind as u32 >> 1 & 1) << bit;
        *fours ^= (kind as u32 >> 2 & 1) << bit;
        *white ^= (side.other() as u32) << bit;
    }

    /// Puts a piece on an empty square, with a count of 1, or takes it off again with -1.
    #[inline(never)]
    pub(super) fn put(&mut self, square: usize, (side, kind): (Side, usize), count: i32) {
        self.flip(square, (side, kind));
        let is_black = side as usize;
        self.stock += count * i32::from(worth::STOCK[kind % 8]);
        self.lead += count * (1 - 2 * is_black as i32) * worth::of(kind, square ^ (56 * is_black));
        if kind == Kind::King as usize {
            self.kings[is_black] = square as u16;
        }
        // A hash stands in for Zobrist's table of random numbers.
        let mix = |it: u32| (it ^ it >> 15).wrapping_mul(0x2C1B_3C6D);
        let low = mix(mix(((kind << 7 | is_black << 6 | square) as u32).wrapping_mul(0x2C1B_3C6D)));
        self.key = [self.key[0] ^ low, self.key[1] ^ mix(low)];
    }

    #[inline(never)]
    pub(super) fn play(&mut self, play: Move) {
        let ([from, to], side) = (play.squares(), self.side);
        let (kind, taken) = (self.kind(from), self.kind(to));
        let passed = core::mem::take(&mut self.en_passant);
        (self.side, self.quiet_plies) = (side.other(), self.quiet_plies.saturating_add(1));
        if taken != 0 {
            self.put(to, (side.other(), taken), -1);
            self.quiet_plies = 0;
        }
        self.put(from, (side, kind), -1);
        self.put(to, (side, play.promotion().map_or(kind, |it| it as usize)), 1);
        if kind == Kind::Pawn as usize {
            self.quiet_plies = 0;
            if to == passed.into() && passed != 0 {
                self.put(to ^ 8, (side.other(), kind), -1);
            } else if from.abs_diff(to) == 16 {
                self.allow_en_passant(to ^ 8);
            }
        } else if kind == Kind::King as usize && from.abs_diff(to) == 2 {
            self.put(if to > from { from + 3 } else { from - 4 }, (side, Kind::Rook as usize), -1);
            self.put(from.midpoint(to), (side, Kind::Rook as usize), 1);
        }
        if self.castling != 0 {
            self.castling &= !(rights_at(from) | rights_at(to));
        }
        self.survey();
    }

    /// Notes that a pawn has just passed a square, if one of the side to move attacks that.
    #[inline(never)]
    pub(super) fn allow_en_passant(&mut self, square: usize) {
        if has(pawn_attacks(self.pawns() & self.pieces(self.side), self.side), square) {
            self.en_passant = square as u8;
        }
    }

    /// Finds what checks the king of the side to move, and which of its pieces are pinned.
    #[inline(never)]
    pub(super) fn survey(&mut self) {
        let (king, theirs) = (only(self.king(self.side)), self.pieces(self.side.other()));
        let leapers =
            knight_attacks(king) & self.knights() | pawn_attacks(king, self.side) & self.pawns();
        (self.pinned, self.targets) = (0, !0);
        sets::for_each(leapers & theirs, |square| self.targets &= only(square));
        let [straight, diagonal] = self.sliders(theirs);
        sets::for_each(straight | diagonal, |square| {
            let (x, y) = offset(square, self.king(self.side));
            if x * y == 0 && has(straight, square) || x * x == y * y && has(diagonal, square) {
                self.look_along(square, x.signum() + 8 * y.signum());
            }
        });
    }

    /// From a slider to the king that it is in line with.
    #[inline(never)]
    fn look_along(&mut self, from: usize, step: i32) {
        let (mut line, mut square) = (0, from);
        while square != self.king(self.side) {
            line |= only(square);
            square = square.wrapping_add(step as usize) % 64;
        }
        match (line ^ only(from)) & self.taken() {
            0 => self.targets &= line,
            between if between & (between - 1) == 0 => {
                self.pinned |= between & self.pieces(self.side)
            }
            _ => {}
        }
    }

    /// The squares that the side not to move attacks, as if the other's king were off the board.
    #[inline(never)]
    pub(super) fn dangers(&self) -> u64 {
        let (side, theirs) = (self.side.other(), self.pieces(self.side.other()));
        let king = only(self.king(side));
        let mut attacked = pawn_attacks(theirs & self.pawns(), side)
            | knight_attacks(theirs & self.knights())
            | sets::king_attacks(king);
        sets::slide(
            self.sliders(theirs),
            !self.taken() | only(self.king(self.side)),
            &mut attacked,
        );
        attacked
    }
}

/// The rights to castle that go with a square.
#[inline(always)]
const fn rights_at(square: usize) -> u8 {
    // A digit for each column, from the right.
    let row = (0x1003_0002_u32 >> (square % 8 * 4)) as u8 % 4;
    match square {
        ..8 => row,
        56.. => row << 2,
        _ => 0,
    }
}

impl Default for Board {
    fn default() -> Self {
        use Kind::{Bishop, King, Knight, Pawn, Queen, Rook};
        let mut board = Self { castling: 0b1111, ..Self::EMPTY };
        for (column, kind) in (0..).zip([Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook]) {
            for (square, kind) in [(column, kind), (column + 8, Pawn)] {
                board.put(square, (Side::First, kind as usize), 1);
                board.put(square ^ 56, (Side::Second, kind as usize), 1);
            }
        }
        board
    }
}

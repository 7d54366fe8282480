//! The legal moves, and their order.

use adversary_core::{MoveList, Side};
use heapless::Vec;

use super::board::{Board, Kind};
use super::moves::{Move, Pattern};
use super::sets::{self, Slides, ahead, has, king_attacks, knight_attacks, offset, only, step};
use super::worth::MATERIAL;

/// No position that a game can come to has more.
pub const MOST_MOVES: usize = 218;

/// Nor more captures and promotions to a queen.
const MOST_NOISY: usize = 96;

const LAST_ROWS: u64 = 0xFF00_0000_0000_00FF;

#[inline(never)]
pub(super) fn can_move(board: &Board) -> bool {
    let (free, empty) = (board.pieces(board.side) & !board.pinned, !board.taken());
    ahead(free & board.pawns(), board.side) & empty & board.targets != 0 || has_any_move(board)
}

#[inline(never)]
fn has_any_move(board: &Board) -> bool {
    let (quiet, noisy) = (&mut Quiet::new(), &mut Noisy::new());
    let found = &mut Generator::new(board, quiet, noisy);
    found.king(!0);
    if found.is_empty() {
        found.others(!0);
    }
    !found.is_empty()
}

/// The captures and promotions that do not seem to lose material.
#[inline(never)]
pub(super) fn list_noisy(board: &Board, moves: &mut MoveList<'_, Move>) {
    let (quiet, noisy) = (&mut Quiet::new(), &mut Noisy::new());
    let found = &mut Generator::new(board, quiet, noisy);
    found.others(found.theirs);
    found.king(found.theirs);
    moves.extend(noisy.iter().take_while(|it| it.1 > 0).map(|it| it.0));
}

/// Those, then the quiet moves, and then the other captures.
#[inline(never)]
pub(super) fn list_all(board: &Board, moves: &mut MoveList<'_, Move>) {
    let (quiet, noisy) = (&mut Quiet::new(), &mut Noisy::new());
    let found = &mut Generator::new(board, quiet, noisy);
    found.others(!0);
    found.king(!0);
    found.castles();
    moves.extend(noisy.iter().take_while(|it| it.1 > 0).map(|it| it.0));
    moves.extend(quiet.iter().copied());
    moves.extend(noisy.iter().skip_while(|it| it.1 > 0).map(|it| it.0));
}

type Quiet = Vec<Move, MOST_MOVES>;

/// With their ranks, the highest first: those that take the most, by the least piece. One that seems to lose material has zero.
type Noisy = Vec<(Move, u16), MOST_NOISY>;

#[repr(C)]
struct Generator<'a> {
    board: &'a Board,
    quiet: &'a mut Quiet,
    noisy: &'a mut Noisy,
    theirs: u64,
    empty: u64,
    /// Where the pieces in hand may go for their king's sake, and those of the squares that are wanted.
    allowed: u64,
    wanted: u64,
    /// The squares that the other side attacks, or none until they are asked for.
    dangers: u64,
}

impl Slides for Generator<'_> {
    #[inline(always)]
    fn reach(&mut self, squares: u64, by: i32) {
        self.add(squares & self.wanted, Pattern::by(by));
    }
}

impl<'a> Generator<'a> {
    #[inline(always)]
    const fn new(board: &'a Board, quiet: &'a mut Quiet, noisy: &'a mut Noisy) -> Self {
        let (theirs, empty) = (board.pieces(board.side.other()), !board.taken());
        Self { board, quiet, noisy, theirs, empty, allowed: 0, wanted: 0, dangers: 0 }
    }

    fn is_empty(&self) -> bool {
        self.quiet.is_empty() && self.noisy.is_empty()
    }

    #[inline(always)]
    fn dangers(&mut self) -> u64 {
        if self.dangers == 0 {
            self.dangers = self.board.dangers();
        }
        self.dangers
    }

    /// The moves of all but the king to some squares, and every promotion.
    #[inline(never)]
    fn others(&mut self, squares: u64) {
        let (board, mine) = (self.board, !(self.theirs | self.empty));
        (self.allowed, self.wanted) = (board.targets, board.targets & squares & !mine);
        self.pieces(mine & !board.pinned);
        sets::for_each(board.pinned & !board.knights(), |pinned| {
            self.allowed = board.targets & self.line_through(pinned);
            self.wanted = self.allowed & squares & !mine;
            self.pieces(only(pinned));
        });
    }

    /// From the king to the piece that pins this one.
    #[inline(never)]
    fn line_through(&self, pinned: usize) -> u64 {
        let (mut line, mut square) = (0, self.board.king(self.board.side));
        let (x, y) = offset(square, pinned);
        while line & self.theirs == 0 {
            square = square.wrapping_add((x.signum() + 8 * y.signum()) as usize);
            line |= only(square);
        }
        line
    }

    #[inline(never)]
    fn pieces(&mut self, pieces: u64) {
        let board = self.board;
        if pieces & board.pawns() != 0 {
            self.pawns(pieces & board.pawns());
        }
        sets::for_each(pieces & board.knights(), |from| {
            self.add(knight_attacks(only(from)) & self.wanted, Pattern::from(from));
        });
        sets::slide(board.sliders(pieces), self.empty, self);
    }

    #[inline(never)]
    fn pawns(&mut self, pawns: u64) {
        let (side, empty) = (self.board.side, self.empty);
        let (by, fourth_row) = if side == Side::First { (8, 0xFF << 24) } else { (-8, 0xFF << 32) };
        let forward = ahead(pawns, side);
        let (east, west) = (step::<1, 0>(forward), step::<-1, 0>(forward));
        let common = self.wanted & !LAST_ROWS;
        self.add(east & self.theirs & common, Pattern::by(by + 1));
        self.add(west & self.theirs & common, Pattern::by(by - 1));
        self.add(ahead(forward & empty, side) & empty & fourth_row & common, Pattern::by(2 * by));
        self.add(forward & empty & common, Pattern::by(by));
        if forward & LAST_ROWS != 0 || self.board.en_passant != 0 {
            self.rare_pawn_moves(east, by + 1);
            self.rare_pawn_moves(west, by - 1);
            self.rare_pawn_moves(forward, by);
        }
    }

    #[inline(never)]
    fn rare_pawn_moves(&mut self, squares: u64, by: i32) {
        let (is_capture, passed) = (by % 8 != 0, usize::from(self.board.en_passant));
        if is_capture && passed != 0 && has(squares, passed) {
            self.take_in_passing(Pattern::by(by).to(passed));
        }
        let open = if is_capture { self.theirs } else { self.empty };
        sets::for_each(squares & open & self.allowed & LAST_ROWS, |to| {
            let play = Pattern::by(by).to(to);
            self.add_noisy(play.promoting(Kind::Queen));
            for &kind in &[Kind::Knight, Kind::Rook, Kind::Bishop] {
                let _ = self.quiet.push(play.promoting(kind));
            }
        });
    }

    /// It takes two pawns off one row, so it is simply tried.
    #[inline(never)]
    fn take_in_passing(&mut self, play: Move) {
        let (mut after, side, pawn) = (self.board.clone(), self.board.side, Kind::Pawn as usize);
        let [from, to] = play.squares();
        after.flip(to ^ 8, (side.other(), pawn));
        after.flip(from, (side, pawn));
        after.flip(to, (side, pawn));
        after.survey();
        if !after.is_check() {
            self.add_noisy(play);
        }
    }

    #[inline(never)]
    fn king(&mut self, squares: u64) {
        let king = self.board.king(self.board.side);
        let near = king_attacks(only(king)) & squares & (self.theirs | self.empty);
        if near != 0 {
            let safe = near & !self.dangers();
            self.add(safe, Pattern::from(king));
        }
    }

    #[inline(always)]
    fn castles(&mut self) {
        let (board, is_white) = (self.board, self.board.side == Side::First);
        let (king, rights) = (board.king(board.side), board.castling >> (2 * board.side as u8));
        let home_row = |squares: u64| if is_white { squares as u8 } else { (squares >> 56) as u8 };
        for &(right, between, passed, by) in &[(1, 0x60, 0x70, 2_i8), (2, 0x0E, 0x1C, -2)] {
            if rights & right != 0
                && home_row(!self.empty) & between == 0
                && home_row(self.dangers()) & passed == 0
            {
                let _ =
                    self.quiet.push(Pattern::from(king).to(king.wrapping_add_signed(by.into())));
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, squares: u64, pattern: Pattern) {
        if squares != 0 {
            self.add_some(pattern, squares);
        }
    }

    #[inline(never)]
    fn add_some(&mut self, pattern: Pattern, squares: u64) {
        let quiet = squares & self.empty;
        add_quiet(self.quiet, quiet as u32, pattern);
        add_quiet(self.quiet, (quiet >> 32) as u32, pattern.for_high_half());
        if quiet != squares {
            sets::for_each(squares ^ quiet, |to| self.add_noisy(pattern.to(to)));
        }
    }

    #[inline(never)]
    fn add_noisy(&mut self, play: Move) {
        let [from, to] = play.squares();
        let (kind, taken) = (self.board.kind(from), self.board.kind(to));
        let loses = MATERIAL[kind][0] > MATERIAL[taken][0] + 100 && has(self.dangers(), to);
        let gain = taken + if play.promotes() { Kind::Rook as usize } else { 0 };
        let entry = (play, if loses { 0 } else { (8 * gain + 8 - kind) as u16 });
        let (mut at, noisy) = (self.noisy.len(), &mut *self.noisy);
        if noisy.push(entry).is_ok() {
            while at > 0 && noisy[at - 1].1 < entry.1 {
                (noisy[at], at) = (noisy[at - 1], at - 1);
            }
            noisy[at] = entry;
        }
    }
}

#[inline(always)]
fn add_quiet(quiet: &mut Quiet, mut half: u32, pattern: Pattern) {
    while half != 0 {
        let _ = quiet.push(pattern.to(sets::lowest(half)));
        half &= half - 1;
    }
}

//! Reads Forsyth–Edwards notation.

use core::fmt;
use core::str::FromStr;

use adversary_core::Side;

use super::board::{Board, Kind};
use super::sets::{has, king_attacks, only};

/// The squares of the king and the rook for each right to castle, in the order of its bits.
const CASTLES: [(u8, u8); 4] = [(4, 7), (4, 0), (60, 63), (60, 56)];

/// What is wrong with a FEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FenError(&'static str);

impl fmt::Display for FenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl core::error::Error for FenError {}

fn require(is_so: bool, otherwise: &'static str) -> Result<(), FenError> {
    is_so.then_some(()).ok_or(FenError(otherwise))
}

/// It takes the four fields that a FEN and an EPD share, and then the count of quiet plies if there is one. A right to castle
/// or to capture in passing that the pieces do not bear out is dropped.
impl FromStr for Board {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        let mut fields = text
            .as_bytes()
            .split(|it| b" \t,;#".iter().any(|gap| gap == it))
            .filter(|it| !it.is_empty());
        let mut field = || fields.next().unwrap_or_default();
        let mut board = read_pieces(field())?;
        board.side = match field() {
            b"w" | b"W" => Side::First,
            b"b" | b"B" => Side::Second,
            _ => return Err(FenError("expected w or b after the pieces, for the side to move")),
        };
        board.castling = read_castling(&board, field())?;
        read_en_passant(&mut board, field())?;
        board.quiet_plies = field()
            .iter()
            .take_while(|it| it.is_ascii_digit())
            .fold(0, |count, digit| count.saturating_mul(10).saturating_add(digit - b'0'));

        let mut passed = board.clone();
        passed.side = board.side.other();
        passed.survey();
        let touches = has(king_attacks(only(board.king(Side::First))), board.king(Side::Second));
        require(!passed.is_check() && !touches, "the side that has just moved is in check")?;
        board.survey();
        Ok(board)
    }
}

fn read_pieces(text: &[u8]) -> Result<Board, FenError> {
    const SHAPE: &str = "expected eight rows of eight squares, with / between them";
    let (mut board, mut counts) = (Board::EMPTY, [[0_u8; 7]; 2]);
    let mut rows = text.split(|&it| it == b'/');
    for row in (0..8).rev() {
        let mut column = 0;
        for &letter in rows.next().unwrap_or_default() {
            require(column < 8, SHAPE)?;
            if let b'1'..=b'8' = letter {
                column += usize::from(letter - b'0');
                continue;
            }
            let kind =
                Kind::ALL.into_iter().find(|it| it.letter() as u8 == letter.to_ascii_lowercase());
            let kind = kind.ok_or(FenError(
                "expected a FEN, which begins with the pieces: PNBRQK, pnbrqk, 1 to 8 and /",
            ))?;
            require(
                kind != Kind::Pawn || (1..7).contains(&row),
                "a pawn is on the first or the last row",
            )?;
            let side = if letter.is_ascii_lowercase() { Side::Second } else { Side::First };
            let counts = &mut counts[side as usize];
            counts[kind as usize] += 1;
            let [_, pawns, knights, bishops, rooks, queens, _] = *counts;
            let promoted = [knights, bishops, rooks, queens + 1].map(|it| it.saturating_sub(2));
            require(
                pawns + promoted.iter().sum::<u8>() <= 8,
                "a side has more pieces than its pawns could make",
            )?;
            board.put(8 * row + column, (side, kind as usize), 1);
            column += 1;
        }
        require(column == 8, SHAPE)?;
    }
    require(rows.next().is_none(), SHAPE)?;
    require(counts.iter().all(|it| it[Kind::King as usize] == 1), "each side must have one king")?;
    Ok(board)
}

fn read_castling(board: &Board, text: &[u8]) -> Result<u8, FenError> {
    let is_sound = text == b"-"
        || !text.is_empty() && text.iter().all(|it| matches!(it, b'K' | b'Q' | b'k' | b'q'));
    require(is_sound, "expected - or some of KQkq, for the rights to castle")?;
    let rights = (0..).zip(b"KQkq".iter().zip(CASTLES)).filter(|&(bit, (letter, (king, rook)))| {
        let owner = if bit < 2 { Side::First } else { Side::Second };
        text.iter().any(|it| it == letter)
            && board.at(king) == Some((owner, Kind::King))
            && board.at(rook) == Some((owner, Kind::Rook))
    });
    Ok(rights.map(|(bit, _)| 1 << bit).sum())
}

fn read_en_passant(board: &mut Board, text: &[u8]) -> Result<(), FenError> {
    let row = if board.side == Side::First { b'6' } else { b'3' };
    let square = match *text {
        [b'-'] => return Ok(()),
        [column @ (b'a'..=b'h' | b'A'..=b'H'), it] if it == row => {
            8 * (row - b'1') + column.to_ascii_lowercase() - b'a'
        }
        _ => {
            return Err(FenError(
                "expected - or the square that a pawn has just passed, for en passant",
            ));
        }
    };
    if board.at(square).is_none() && board.at(square ^ 8) == Some((board.side.other(), Kind::Pawn))
    {
        board.allow_en_passant(square.into());
    }
    Ok(())
}

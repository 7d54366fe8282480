//! How each game's positions and moves are written. Outside chess, the first side is X, and the second O.

use adversary_core::{Game, Side};
use thimble_games::checkers::{self, Checkers};
use thimble_games::chess::{self, Chess};
use thimble_games::connect_four::{self, ConnectFour};
use thimble_games::othello::{self, Othello};
use thimble_games::race::{self, Race};
use thimble_games::tic_tac_toe::{self, TicTacToe};

pub(crate) trait Notation: Game<Position: Default> + Sized {
    /// How far to look at full strength: about a second, in the hardest positions.
    const DEPTH: u32;

    /// What a newcomer needs to be told.
    const HELP: &str;

    fn picture(position: &Self::Position) -> String;

    fn name(play: Self::Move) -> String;

    fn player(side: Side) -> String {
        mark(Some(side)).into()
    }
}

pub(crate) fn mark(side: Option<Side>) -> char {
    side.map_or('.', |side| if side == Side::First { 'X' } else { 'O' })
}

fn square(number: u8, width: u8) -> String {
    format!("{}{}", char::from(b'A' + number % width), number / width + 1)
}

/// A board with lettered columns and numbered rows.
fn chart(width: u8, rows: impl Iterator<Item = u8>, mark: impl Fn(u8) -> char) -> String {
    let line = |label: String, cell: &dyn Fn(u8) -> char| {
        label + &String::from_iter((0..width).flat_map(|x| [' ', cell(x)])) + "\n"
    };
    let rows = rows.map(|y| line((y + 1).to_string(), &|x| mark(width * y + x)));
    line(" ".into(), &|x| char::from(b'A' + x)) + &String::from_iter(rows)
}

impl Notation for TicTacToe {
    const DEPTH: u32 = 9;
    const HELP: &str = "Get three in a line.";

    fn picture(board: &tic_tac_toe::Board) -> String {
        chart(3, 0..3, |square| mark(board.at(square)))
    }

    fn name(play: u8) -> String {
        square(play, 3)
    }
}

impl Notation for ConnectFour {
    const DEPTH: u32 = 16;
    const HELP: &str = "Drop a disc into a column. Get four in a line.";

    fn picture(board: &connect_four::Board) -> String {
        let row = |row| {
            (0..7).map(move |column| {
                [mark(board.at(column, row)), if column < 6 { ' ' } else { '\n' }]
            })
        };
        String::from_iter((0..6).rev().flat_map(row).flatten()) + "1 2 3 4 5 6 7\n"
    }

    fn name(column: u8) -> String {
        (column + 1).to_string()
    }
}

impl Notation for Othello {
    const DEPTH: u32 = 10;
    const HELP: &str = "Close off a row of the other side's discs to flip it. End with the most.";

    fn picture(board: &othello::Board) -> String {
        chart(8, 0..8, |square| mark(board.at(square)))
    }

    fn name(play: u8) -> String {
        if play == othello::PASS { "pass".into() } else { square(play, 8) }
    }
}

impl Notation for Checkers<'_> {
    const DEPTH: u32 = 9;
    const HELP: &'static str =
        "Kings are capitals. You must capture if you can; give each jump as a move of its own.";

    fn picture(board: &checkers::Board) -> String {
        chart(8, (0..8).rev(), |square| match board.at(square) {
            Some((side, false)) => mark(Some(side)).to_ascii_lowercase(),
            piece => mark(piece.map(|it| it.0)),
        })
    }

    fn name(play: checkers::Move) -> String {
        square(play.from, 8) + "-" + &square(play.to, 8)
    }
}

impl Notation for Chess<'_> {
    const DEPTH: u32 = 7;
    const HELP: &'static str =
        "White's pieces are capitals. Type e2e4, e1g1 to castle, or e7e8q to promote.";

    fn picture(board: &chess::Board) -> String {
        chart(8, (0..8).rev(), |square| match board.at(square) {
            Some((Side::First, kind)) => kind.letter().to_ascii_uppercase(),
            piece => piece.map_or('.', |it| it.1.letter()),
        })
    }

    fn name(play: chess::Move) -> String {
        play.to_string()
    }

    fn player(side: Side) -> String {
        if side == Side::First { "White" } else { "Black" }.into()
    }
}

impl Notation for Race {
    const DEPTH: u32 = 16;
    const HELP: &str = "Bring both runners to 12. Name the square of the one to move. A 4 earns another turn, and a runner that is landed on starts again.";

    fn picture(track: &race::Track) -> String {
        let lane = |side| {
            let here = |square| track.runners(side).iter().filter(|&&it| it == square).count();
            let cell = |square| {
                format!(
                    "{:>3}",
                    match here(square) {
                        0 => ".".into(),
                        count => mark(Some(side)).to_string().repeat(count),
                    }
                )
            };
            String::from_iter((0..=race::GOAL).map(cell)) + "\n"
        };
        let numbers = String::from_iter((0..=race::GOAL).map(|square| format!("{square:3}")));
        lane(Side::First) + &lane(Side::Second) + &numbers + "\n"
    }

    fn name(play: race::Move) -> String {
        let (race::Move::Roll(number) | race::Move::Run(number)) = play;
        number.to_string()
    }
}

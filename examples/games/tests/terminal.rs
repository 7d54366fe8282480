//! The binary, as a user runs it.

use std::io::Write;
use std::process::Command;

use cozy_chess::util::{parse_san_move, parse_uci_move};
use serde_json::Value;

fn saved(text: &str) -> tempfile::NamedTempFile {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    file
}

/// The exit status, standard output and standard error.
fn run(arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_thimble-games"));
    let output = command.args(arguments).stdin(saved(input).reopen().unwrap()).output().unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code().unwrap(), out, error)
}

/// `game` is its name, and any options.
fn solve(game: &str, text: &str) -> (i32, String, String) {
    let file = saved(text);
    run(
        &Vec::from_iter(["solve"].into_iter().chain(game.split(' ')).chain(file.path().to_str())),
        "",
    )
}

fn answers(game: &str, text: &str) -> Vec<(i64, String)> {
    let answer = |line| {
        let row: Value = serde_json::from_str(line).unwrap();
        (row["score"].as_i64().unwrap(), row["move"].as_str().unwrap().to_owned())
    };
    solve(game, text).1.lines().map(answer).collect()
}

fn benchmark(name: &str) -> String {
    std::fs::read_to_string(thimble_tests::data::folder("games").join(name)).unwrap()
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn connect_four_scores_are_pascal_ponss_and_each_move_keeps_its_score() {
    for set in ["L3_R1", "L2_R1", "L2_R2"] {
        let text = benchmark(&format!("connect4/{set}.txt"));
        let (lines, found) =
            (text.lines().map(|line| line.split_once(' ').unwrap()), answers("connect4", &text));
        assert!(
            found.iter().map(|it| it.0).eq(lines.clone().map(|it| it.1.parse::<i64>().unwrap()))
        );
        let goes_on = |((columns, _), (score, _)): &((&str, _), (i64, _))| {
            columns.len() < 41 && *score != (43 - columns.len() as i64) / 2
        };
        let (next, scores): (String, Vec<_>) = (lines.zip(found).filter(goes_on).take(100))
            .map(|((columns, _), (score, play))| (format!("{columns}{play}\n"), -score))
            .unzip();
        assert!(answers("connect4", &next).into_iter().map(|it| it.0).eq(scores));
    }
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn othello_scores_and_moves_are_the_french_federations() {
    let text = benchmark("othello/fforum-1-19.obf");
    let found = answers("othello", &text);
    assert_eq!(found.len(), 19);
    for (line, (score, play)) in text.lines().zip(found) {
        let best = line.split([':', ';']).nth(2).unwrap();
        assert!(best.parse() == Ok(score) && line.contains(&format!("{play}:{best};")), "{line}");
    }
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn chess_solves_118_of_150_win_at_chess_positions() {
    let text = benchmark("chess/wac.epd");
    let is_solved = |(line, (_, play)): &(&str, (i64, String))| {
        let (fen, rest) = line.split_once(" bm ").unwrap();
        let board: cozy_chess::Board = format!("{fen} 0 1").parse().unwrap();
        let mut best = rest.split(';').next().unwrap().split(' ');
        best.any(|it| parse_san_move(&board, it).unwrap() == parse_uci_move(&board, play).unwrap())
    };
    let solved = text.lines().zip(answers("chess --nodes 200000", &text)).filter(is_solved).count();
    println!("{solved} of {}", text.lines().count());
    assert!(solved >= 118);
}

#[test]
fn chess_names_mates_castling_and_promotion_from_a_fen_or_an_epd() {
    let text = "\u{FEFF}6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1\r\n\r\n# Only a knight mates.\r\n\
        6nb/5Ppk/7p/7P/8/8/8/K7\tw - - bm f8=N#; id \"x\";\r\n\
        7k/8/6K1/8/8/8/8/1R6 b - -\n\
        2rkr3/2p1p3/8/8/8/8/8/R3K3 w Q -";
    let found = answers("chess --nodes 5000", text);
    let found = Vec::from_iter(found.iter().map(|(score, play)| (*score, play.as_str())));
    assert_eq!(found[..3], [(31_999, "a1a8"), (31_999, "f7f8n"), (-31_998, "h8g8")]);
    assert!(matches!(found[3], (31_999, "e1c1" | "a1d1")));
}

#[test]
fn a_file_gives_the_same_however_it_was_saved() {
    // The first side has three in column 1, and wins with its fourth disc.
    let expected = "{\"score\": 18, \"move\": \"1\"}\n".repeat(2);
    for text in [
        "121212\n131313",
        "121212\r131313",
        "\u{FEFF}121212\t-3 é\r\n\r\n# 1\r\n  131313, 7\r\n\r\n",
    ] {
        assert_eq!(solve("connect4", text), (0, expected.clone(), String::new()));
    }
    // White must pass. Black then takes the last white disc, and the empty squares are Black's too.
    let squares = format!("xo{}", "-".repeat(62));
    assert_eq!(
        answers("othello", &format!("{squares}\to; A1:+0\r\n{squares} X")),
        [(-64, "pass".into()), (64, "C1".into())]
    );
}

#[test]
fn a_bad_line_is_named_before_anything_is_solved() {
    let empty = "-".repeat(63);
    for (game, text, message) in [
        ("connect4", "121212\n\n128", ":3: move 3 is '8', not a column"),
        ("connect4", "\n", "has no position"),
        ("connect4 --nodes 5", "121212", "--nodes is for chess"),
        ("chess", "k7/8/8/8/8/8/7K w - -", ":1: expected eight rows"),
        ("chess", "k7/8/8/8/8/8/8/7K", ":1: expected w or b"),
        ("chess", "k7/8/8/8/8/8/8/7R w - -", ":1: each side must have one king"),
        ("chess", "k7/8/8/8/8/8/8/R6K w - -", ":1: the side that has just moved is in check"),
        ("chess", "k7/8/1Q6/8/8/8/8/7K b - -", ":1: the game is already over"),
        ("connect4", "1111111", ":1: move 7 is into column 1, which is full"),
        ("connect4", "1212121", ":1: the game is already over"),
        ("connect4", "12121212", ":1: the game is over before move 8"),
        ("othello", &format!("{empty} X"), ":1: expected 64 squares, not 63"),
        ("othello", &format!("{empty}é X"), ":1: square H8 is 'é'"),
        ("othello", &format!("{empty}X"), ":1: expected X or O after the squares"),
    ] {
        let (status, out, error) = solve(game, text);
        assert!(status == 2 && out.is_empty() && error.contains(message), "{error}");
    }
}

#[test]
fn each_game_can_be_played_to_its_end_and_a_seed_repeats_it() {
    let squares = |size: u8| {
        (0..size * size).map(move |at| format!("{}{}", char::from(b'a' + at % size), at / size + 1))
    };
    let steps = squares(8).flat_map(|from| squares(8).map(move |to| format!("{from} {to}")));
    let is_diagonal = |it: &String| matches!(it.as_bytes(), &[a, b, _, c, d] if a.abs_diff(c) == b.abs_diff(d) && (1..3).contains(&a.abs_diff(c)) && (a + b) % 2 == 0);
    let numbers = || Vec::from_iter((0..12).map(|it| it.to_string()));
    for (game, tries) in [
        ("tic-tac-toe", Vec::from_iter(squares(3))),
        ("connect4", numbers()),
        ("othello", squares(8).chain(["Pass".into()]).collect()),
        ("checkers", steps.filter(is_diagonal).collect()),
        ("race", numbers()),
        (
            "chess",
            squares(8).flat_map(|from| squares(8).map(move |to| format!("{from}{to}"))).collect(),
        ),
    ] {
        // Whatever is not a move is asked for again.
        let input = (tries.join("\r\n") + "\n").repeat(200);
        let play = || run(&["play", game, "--seed", "3", "--second"], &input);
        let (status, out, _) = play();
        let last = out.lines().last().unwrap();
        assert!(status == 0 && (last.contains(" win") || last.contains("draw")), "{game}: {last}");
        assert_eq!(play().1, out);
    }
    let (status, out, _) = run(&["play", "connect4", "--monte-carlo"], "4\nquit\n4\n");
    assert_eq!((status, out.matches("playouts").count()), (0, 1));
}

//! Games that are graphs, plain minimax to judge a search by, and a way to play a game out.

use adversary_core::{Best, Game, MoveList, Outcome, Score, Side};
use fastrand::Rng;

/// A position of a [`Graph`].
#[derive(Clone, Debug, Default)]
pub struct Spot {
    /// Whose turn it is.
    pub side: Side,
    /// How the game has ended.
    pub outcome: Option<Outcome>,
    /// What the side to move thinks of it.
    pub estimate: i32,
    /// Whether the dice choose.
    pub is_chance: bool,
    /// Whether the move here is not counted.
    pub must_respond: bool,
    /// How many of its first moves are tried past the depth, unless it is quiet.
    pub noisy_moves: Option<usize>,
    /// Where each move leads, with its weight. A move is itself such a pair, and its source.
    pub moves: Vec<(usize, u16)>,
}

/// A game that starts at spot 0.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    /// The positions.
    pub spots: Vec<Spot>,
    /// Whether a position that is met again is a draw.
    pub has_cycles: bool,
    /// Spots before the one that is searched from.
    pub history: Vec<u64>,
    /// Leaves that cost little are not looked up in the table.
    pub play_credits: u16,
    /// Whether other rules may have said that a finished game goes on.
    pub may_change: bool,
    /// Whether equal moves are chosen among by the seed.
    pub wants_variety: bool,
}

/// The longest game of a random graph.
pub const LAYERS: usize = 9;

impl Graph {
    /// Four spots to a layer, so most are reached in many ways. Sides are drawn at random, which makes
    /// second turns. Moves go to the next layer, or up to `reach` layers on.
    pub fn random(seed: u64, reach: usize, has_dice: bool) -> Self {
        let (mut rng, count) = (Rng::with_seed(seed), 4 * (LAYERS + 1));
        let endings = rng.u8(3..20);
        let spot = |at: usize| {
            let sides = [Side::First, Side::Second];
            let [side, winner] = [(); 2].map(|()| sides[rng.usize(..2)]);
            let outcomes = [
                Outcome::Win(winner),
                Outcome::Win(winner),
                Outcome::Draw,
                Outcome::WinBy(winner, [0, 1, 2, 9, u16::MAX][rng.usize(..5)]),
            ];
            let next = at / 4 * 4 + 4;
            let is_over = next >= count || (at > 0 && rng.u8(..endings) == 0);
            let moves = (0..if is_over { 0 } else { rng.usize(1..5) }).map(|number| {
                (rng.usize(next..count.min(next + 4 * reach)), rng.u16(u16::from(number == 0)..6))
            });
            Spot {
                moves: moves.collect(),
                side,
                outcome: is_over.then(|| outcomes[rng.usize(..4)]),
                estimate: [i32::MIN, i32::MAX]
                    .get(rng.usize(..20))
                    .copied()
                    .unwrap_or(rng.i32(-30..30)),
                is_chance: has_dice && at > 0 && rng.u8(..4) == 0,
                must_respond: rng.u8(..4) == 0,
                noisy_moves: None,
            }
        };
        let spots = (0..count).map(spot).collect();
        Self { spots, play_credits: rng.u16(..1_000), ..Self::default() }
    }
}

impl Game for Graph {
    type Position = usize;
    type Move = (usize, usize, u16);

    fn side(&self, &at: &usize) -> Side {
        self.spots[at].side
    }

    fn moves(&self, &at: &usize, moves: &mut MoveList<'_, Self::Move>) {
        assert!(self.may_change || self.spots[at].outcome.is_none());
        moves.extend(self.spots[at].moves.iter().map(|&(to, weight)| (at, to, weight)));
    }

    fn play(&self, at: &mut usize, (from, to, _): Self::Move) {
        assert_eq!(std::mem::replace(at, to), from, "an illegal move");
    }

    fn outcome(&self, &at: &usize) -> Option<Outcome> {
        self.spots[at].outcome
    }

    fn evaluate(&self, &at: &usize) -> i32 {
        self.spots[at].estimate
    }

    fn key(&self, &at: &usize) -> Option<u64> {
        Some(at as u64)
    }

    fn must_respond(&self, &at: &usize) -> bool {
        self.spots[at].must_respond
    }

    fn is_quiet(&self, &at: &usize) -> bool {
        self.spots[at].noisy_moves.is_none()
    }

    fn noisy_moves(&self, &at: &usize, moves: &mut MoveList<'_, Self::Move>) {
        let noisy = self.spots[at].moves.iter().take(self.spots[at].noisy_moves.unwrap());
        moves.extend(noisy.map(|&(to, weight)| (at, to, weight)));
    }

    fn quiet_index(&self, _: &usize, (_, to, weight): Self::Move) -> Option<u16> {
        (weight > 1).then_some(to as u16 + 40 * weight)
    }

    fn wants_variety(&self) -> bool {
        self.wants_variety
    }

    fn reversible_plies(&self, _: &usize) -> u32 {
        if self.has_cycles { u32::MAX } else { 0 }
    }

    fn history(&self) -> &[u64] {
        &self.history
    }

    fn is_chance(&self, &at: &usize) -> bool {
        self.spots[at].is_chance
    }

    fn weight(&self, _: &usize, (.., weight): Self::Move) -> u16 {
        weight
    }

    fn play_credits(&self) -> u16 {
        self.play_credits
    }
}

/// On the scale of [`value`], a win with no more moves.
pub const WIN: i64 = 1_000_000;
const ON_POINTS: i64 = 100_000;
const ESTIMATE: i64 = 20_000;

/// A score on the scale of [`worth`].
pub fn value(score: Score) -> i64 {
    let win = score.plies_to_win().map(|plies| WIN - i64::from(plies));
    let loss = score.plies_to_loss().map(|plies| i64::from(plies) - WIN);
    let margin = score.margin().map(i64::from).map(|it| it + it.signum() * ON_POINTS);
    let mut readings = [win, loss, margin, score.estimate().map(i64::from)].into_iter().flatten();
    readings.next().filter(|_| readings.next().is_none()).expect("a score means one thing")
}

/// A position's moves.
pub fn moves<G: Game>(game: &G, position: &G::Position) -> Vec<G::Move> {
    game.legal_moves::<256>(position).unwrap().collect()
}

/// Those that it tries past the depth.
pub fn noisy_moves<G: Game>(game: &G, position: &G::Position) -> Vec<G::Move> {
    /// A list can be had only through `moves`.
    struct Noisy<'a, G>(&'a G);

    impl<G: Game> Game for Noisy<'_, G> {
        type Position = G::Position;
        type Move = G::Move;

        fn side(&self, position: &G::Position) -> Side {
            self.0.side(position)
        }

        fn moves(&self, position: &G::Position, moves: &mut MoveList<'_, G::Move>) {
            self.0.noisy_moves(position, moves);
        }

        fn play(&self, _: &mut G::Position, _: G::Move) {}

        fn outcome(&self, _: &G::Position) -> Option<Outcome> {
            None
        }
    }
    moves(&Noisy(game), position)
}

/// The position after a move.
pub fn after<G: Game>(game: &G, position: &G::Position, play: G::Move) -> G::Position {
    let mut position = position.clone();
    game.play(&mut position, play);
    position
}

/// What a move from the last position of `line` is worth to the side that moved in the first, with no
/// pruning, table or negation. Forcing and noisy moves may take the line so many plies past the depth.
pub fn worth<G: Game>(
    game: &G,
    line: &[G::Position],
    play: G::Move,
    depth: usize,
    extension: usize,
) -> i64 {
    let (position, me) = (after(game, line.last().unwrap(), play), game.side(&line[0]));
    let sign = |side| if side == me { 1 } else { -1 };
    let earlier =
        game.history().iter().copied().map(Some).chain(line.iter().map(|it| game.key(it)));
    let mut earlier = earlier.rev().take(game.reversible_plies(&position) as usize);
    let extra = usize::from(game.must_respond(&position) && extension > 0);
    match game.outcome(&position) {
        Some(Outcome::Win(side)) => return sign(side) * (WIN - line.len() as i64),
        Some(Outcome::WinBy(side, points @ 1..)) => {
            return sign(side) * (ON_POINTS + i64::from(points.min(10_000)));
        }
        Some(_) => return 0,
        None if earlier.any(|key| key == game.key(&position)) => return 0,
        None => {}
    }
    let is_last = line.len() == depth + extra;
    let (line, is_chance) =
        ([line, std::slice::from_ref(&position)].concat(), game.is_chance(&position));
    if is_last {
        let (sign, estimate) = (sign(game.side(&position)), i64::from(game.evaluate(&position)));
        let goes_on = extension > 0 && !is_chance && !game.is_quiet(&position);
        let tries = if goes_on { noisy_moves(game, &position) } else { vec![] };
        let worth = |play| sign * worth(game, &line, play, depth + 1, extension - 1);
        return sign
            * tries.into_iter().map(worth).fold(estimate.clamp(-ESTIMATE, ESTIMATE), i64::max);
    }
    let weight = |play| if is_chance { game.weight(&position, play).into() } else { 1 };
    let replies = moves(game, &position).into_iter().filter(|&play| weight(play) > 0);
    let (values, weights): (Vec<i64>, Vec<i64>) = replies
        .map(|play| (worth(game, &line, play, depth + extra, extension - extra), weight(play)))
        .unzip();
    let (least, most) = (*values.iter().min().unwrap(), *values.iter().max().unwrap());
    match () {
        () if !is_chance => [least, most][usize::from(game.side(&position) == me)],
        () if least > ESTIMATE => least,
        () if most < -ESTIMATE => most,
        () => {
            let terms = values
                .iter()
                .zip(&weights)
                .map(|(it, weight)| it.clamp(&-ESTIMATE, &ESTIMATE) * weight);
            terms.sum::<i64>() / weights.iter().sum::<i64>()
        }
    }
}

/// The most that any move from a position is worth, and what this one is.
pub fn most_and_worth<G: Game>(
    game: &G,
    position: &G::Position,
    play: G::Move,
    (depth, extension): (usize, usize),
) -> (i64, i64) {
    let worth = |play| worth(game, std::slice::from_ref(position), play, depth, extension);
    (moves(game, position).into_iter().map(worth).max().unwrap(), worth(play))
}

/// Checks that a search has found the plain value, and a move that has it.
#[track_caller]
pub fn check<G: Game>(
    game: &G,
    at: G::Position,
    best: Best<G::Move>,
    depth: usize,
    extension: usize,
) {
    let (most, worth) = most_and_worth(game, &at, best.play, (depth, extension));
    assert_eq!((value(best.score), worth), (most, most));
}

/// Plays to the end, with fair dice. Returns the winner.
pub fn play_out<G: Game>(
    game: &G,
    mut position: G::Position,
    rng: &mut Rng,
    mut choose: impl FnMut(&G::Position, &mut Rng) -> G::Move,
) -> Option<Side> {
    loop {
        if let Some(outcome) = game.outcome(&position) {
            return outcome.winner();
        }
        let play = if game.is_chance(&position) {
            let tickets = |roll| vec![roll; game.weight(&position, roll).into()];
            rng.choice(Vec::from_iter(moves(game, &position).into_iter().flat_map(tickets)))
                .unwrap()
        } else {
            choose(&position, rng)
        };
        game.play(&mut position, play);
    }
}

/// Every position of a random game in which a player is to move.
pub fn random_game<G: Game<Position: Default>>(game: &G, seed: u64) -> Vec<G::Position> {
    let mut positions = vec![];
    play_out(game, G::Position::default(), &mut Rng::with_seed(seed), |position, rng| {
        positions.push(position.clone());
        rng.choice(moves(game, position)).unwrap()
    });
    positions
}

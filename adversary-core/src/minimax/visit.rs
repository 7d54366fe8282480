//! Trying one move of the top ply: playing it, finding out whether it needs a ply of its own, and taking
//! in its score.

use heapless::VecView;

use super::history::Ordering;
use super::line::{self, Lines};
use super::listing::{DESCEND_CREDITS, is_dear, list};
use super::ply::{Doubt, NO_MOVE, Ply, Source, Tally, UNLISTED};
use super::progress::Progress;
use crate::error::SearchError;
use crate::game::{Game, list_noisy_moves};
use crate::score::Score;
use crate::table::{AT_LEAST, AT_MOST, Place, TableEntry};

/// What the search's own work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const VISIT: u32 = 220;
    /// Looking up and storing.
    pub(super) const TABLE: u32 = 230;
    pub(super) const LINE: u32 = 200;
    pub(super) const ROLL: u32 = 100;
    /// For a repetition: each position of the line, and each that was played before.
    pub(super) const KEY_MADE: u32 = 30;
    pub(super) const KEY_COMPARED: u32 = 15;
}

/// Where a leaf costs fewer credits than this, the table saves less than it costs one ply above them.
const CHEAP_LEAF: u32 = 500;

/// What a move has led to.
pub(super) enum Visit {
    /// The line ends, and has its score.
    Leaf,
    /// It has an estimate, which a noisy move may better.
    Noisy,
    Inner,
}

/// The top ply, and all that it needs for one piece of work.
pub(super) struct Top<'a, G: Game + ?Sized> {
    pub(super) game: &'a G,
    pub(super) progress: &'a mut Progress,
    pub(super) lines: &'a mut Lines<G::Move>,
    pub(super) ply: &'a mut Ply<G::Position, G::Move>,
    pub(super) above: &'a [Ply<G::Position, G::Move>],
    pub(super) moves: &'a mut VecView<G::Move>,
    /// What the piece has cost so far.
    pub(super) price: &'a mut u32,
}

impl<G: Game + ?Sized> Top<'_, G> {
    /// Plays a move, and gives `child` any score that can be seen at once.
    #[inline(always)]
    pub(super) fn visit(
        &mut self,
        position: &mut G::Position,
        play: G::Move,
        child: &mut Tally,
    ) -> Visit {
        let (game, height) = (self.game, self.above.len() + 1);
        *self.price += credits::VISIT + u32::from(game.play_credits());
        self.progress.nodes = self.progress.nodes.saturating_add(1);
        game.play(position, play);
        let side = game.side(position);
        child.is_flipped = side != game.side(&self.ply.position);
        child.depth = self.ply.tally.depth.wrapping_sub(1);
        if let Some(outcome) = game.outcome(position) {
            child.best = Score::from_outcome(outcome, side, height as u32);
        } else if let Some(plies) = self.repetition(position) {
            child.doubt = Doubt::repetition(plies);
        } else if game.must_respond(position)
            && height + usize::from(child.depth) < self.progress.horizon.into()
        {
            child.depth += 1;
            return Visit::Inner;
        } else if child.depth == 0 {
            *self.price += u32::from(game.evaluate_credits());
            (child.best, child.doubt) =
                (Score::from_estimate(game.evaluate(position)), Doubt::ESTIMATE);
            if !game.is_quiet(position)
                && !game.is_chance(position)
                && height < self.progress.horizon.into()
            {
                return Visit::Noisy;
            }
        } else {
            return Visit::Inner;
        }
        Visit::Leaf
    }

    /// The window of the position that the move has led to.
    #[inline(always)]
    fn window(&self, child: &Tally) -> (Score, Score) {
        let (alpha, beta) = if self.game.is_chance(&self.ply.position) {
            (Score::BOTTOM, Score::TOP)
        } else {
            self.ply.tally.window()
        };
        if child.is_flipped { (-beta, -alpha) } else { (alpha, beta) }
    }

    /// Makes `child` ready to be pushed with its noisy moves, unless its estimate will do. It is one ply deep, and stays out
    /// of the table.
    #[inline(always)]
    pub(super) fn quiesce(
        &mut self,
        position: &G::Position,
        child: &mut Tally,
        history: &mut impl Ordering,
    ) -> Result<Option<Source>, SearchError> {
        let ((alpha, beta), first) = (self.window(child), self.moves.len() as u16);
        if child.best >= beta {
            return Ok(Some(Source::Table));
        }
        *self.price += DESCEND_CREDITS + u32::from(self.game.noisy_moves_credits());
        let listed = list_noisy_moves(self.game, position, self.moves);
        self.progress.note_moves(self.moves.len());
        listed?;
        if self.moves.len() == first.into() {
            return Ok(Some(Source::Leaf));
        }
        (child.depth, child.alpha, child.beta) = (1, alpha.max(child.best), beta);
        (child.first, child.hint, child.at, child.chosen) = (first, first, first, first);
        child.bounds = AT_MOST;
        self.lines.set(self.above.len() + 2, None, false);
        history.leave_alone(self.above.len() + 1);
        Ok(None)
    }

    /// Makes `child` ready to be pushed, unless it has a good enough score without that.
    #[inline(always)]
    pub(super) fn open(
        &mut self,
        position: &G::Position,
        child: &mut Tally,
        table: &[TableEntry],
        history: &mut impl Ordering,
    ) -> Result<Option<Source>, SearchError> {
        let (game, height) = (self.game, self.above.len() + 1);
        let (alpha, beta) = self.window(child);
        // Nothing below can beat a win that has been found nearer the root.
        let soonest = Score::win_in(height as u32 + 1);
        if alpha >= soonest || beta <= -soonest {
            child.best = soonest.negated_if(alpha < soonest);
            return Ok(Some(Source::Table));
        }
        let is_cheap =
            u32::from(game.play_credits()) + u32::from(game.evaluate_credits()) < CHEAP_LEAF;
        let reversible = game.reversible_plies(position);
        if (child.depth > 1 || !is_cheap)
            && let Some(key) = game.key(position)
        {
            *self.price += credits::TABLE + u32::from(game.key_credits());
            child.place = Place::new(with_count(key, reversible), table.len());
        }
        child.hint = NO_MOVE;
        if let Some(entry) = child.place.find(table) {
            let score = entry.score().delayed(height as i32);
            let wanted = match () {
                () if score >= beta => AT_LEAST,
                () if score <= alpha => AT_MOST,
                // An exact score would do, but the expected line would end here.
                () if height < line::LENGTH && !self.progress.has_met_dice => u8::MAX,
                () => AT_LEAST | AT_MOST,
            };
            // The way to a win may pass a position that this line has already been in.
            let may_repeat = reversible > 0 && score.estimate().is_none();
            if entry.bounds(child.depth) & wanted == wanted && !may_repeat {
                (child.best, child.doubt) =
                    (score, if entry.is_solved() { Doubt::NONE } else { Doubt::ESTIMATE });
                return Ok(Some(Source::Table));
            }
            child.hint = entry.hint.into();
        }
        (child.alpha, child.beta, child.best) = (alpha, beta, Score::BOTTOM);
        if is_dear(game) {
            child.at = NO_MOVE;
        } else {
            let killer = (self.ply.killer, self.ply.killer_at);
            *self.price += list(
                game,
                (height, position, child),
                killer,
                (self.moves, self.progress, history),
            )?;
        }
        Ok(None)
    }

    /// Lists the top ply's moves, if that was left for a piece of its own.
    #[inline(always)]
    pub(super) fn list_late(
        &mut self,
        history: &mut impl Ordering,
    ) -> Option<Result<(), SearchError>> {
        let (Ply { tally, position, .. }, parent) = (&mut *self.ply, self.above.last()?);
        (is_dear(self.game) && tally.bounds == UNLISTED).then(|| {
            let (ply, killer) =
                ((self.above.len(), &*position, tally), (parent.killer, parent.killer_at));
            *self.price += list(self.game, ply, killer, (self.moves, self.progress, history))?;
            Ok(())
        })
    }

    /// How many plies earlier a position has been met, if it has.
    #[inline(always)]
    fn repetition(&mut self, position: &G::Position) -> Option<usize> {
        let game = self.game;
        let plies = usize::try_from(game.reversible_plies(position)).unwrap_or(usize::MAX);
        let key = (plies > 0).then(|| game.key(position))??;
        let (height, history) = (self.above.len() + 1, game.history());
        let played = history.get(history.len().saturating_sub(plies.saturating_sub(height))..)?;
        *self.price += (plies.min(height) as u32 + 1)
            * (credits::KEY_MADE + u32::from(game.key_credits()))
            + credits::KEY_COMPARED * played.len().min(u16::MAX.into()) as u32;
        let mut line = self.above.iter().chain([&*self.ply]).rev().take(plies);
        match line.position(|ply| game.key(&ply.position) == Some(key)) {
            Some(at) => Some(at + 1),
            None => keys_back(played, key).map(|plies| height + plies),
        }
    }

    /// Takes in the score of the move being tried.
    #[inline(always)]
    pub(super) fn absorb(
        &mut self,
        (score, doubt, source): (Score, Doubt, Source),
    ) -> Result<(), SearchError> {
        let (Ply { tally, position, .. }, height) = (&mut *self.ply, self.above.len() + 1);
        if self.game.is_chance(position) {
            *self.price += credits::ROLL;
            let roll = self.moves.get(usize::from(tally.at));
            let weight = roll.map_or(0, |&roll| self.game.weight(position, roll));
            return tally.add_roll(score, doubt, weight).ok_or(SearchError::BadWeights);
        }
        let at = tally.at;
        let Some(is_exact) = tally.weigh(score, doubt, source) else { return Ok(()) };
        *self.price += credits::LINE;
        let play = self.moves.get(usize::from(at));
        // A move that has only passed its test may yet fail the full search, so it heads no line but the one to play.
        if is_exact {
            self.lines.set(height, play, source == Source::Search);
        }
        let mut soonest = height as u32;
        if height == 1 {
            // It has beaten the last depth's move, so a stop need not wait for the rest.
            if at != 0 {
                self.progress.score = score;
                self.lines.set(0, play.filter(|_| !is_exact), is_exact);
            }
            // A sooner win would have been found at an earlier depth.
            soonest += u32::from(self.progress.finished_depth);
        }
        let wants_equals = self.game.wants_variety() && height == 1;
        if score >= Score::win_in(soonest) && is_exact && !wants_equals {
            tally.at = NO_MOVE;
        }
        Ok(())
    }
}

/// A limit on moves makes the same position worth more or less as the count runs, so each count has its own entry.
#[inline(always)]
fn with_count(key: u64, count: u32) -> u64 {
    key ^ u64::from(count.wrapping_mul(0x2545_F491)) << 32
        ^ u64::from(count.wrapping_mul(0x6C8E_9CF5))
}

/// How far from the end a key is, if the last is 1. On its own, the loop has all the registers.
#[inline(never)]
fn keys_back(keys: &[u64], key: u64) -> Option<usize> {
    keys.iter().rposition(|&it| it == key).map(|at| keys.len() - at)
}

//! Trying one move of the top ply: playing it, finding out whether it needs a ply of its own, and taking
//! in its score.

use heapless::VecView;

use super::line::{self, Lines};
use super::ply::{Doubt, NO_MOVE, Ply, Source, Tally};
use super::progress::Progress;
use crate::error::SearchError;
use crate::game::{Game, list_moves};
use crate::score::Score;
use crate::table::{AT_LEAST, AT_MOST, Place, TableEntry};

/// What the search's own work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const VISIT: u32 = 220;
    /// Looking up and storing.
    pub(super) const TABLE: u32 = 230;
    pub(super) const DESCEND: u32 = 170;
    pub(super) const LINE: u32 = 200;
    pub(super) const ROLL: u32 = 100;
    pub(super) const KEY_COMPARED: u32 = 30;
}

/// Where a leaf costs fewer credits than this, the table saves less than it costs one ply above them.
const CHEAP_LEAF: u32 = 500;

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
    /// Plays a move. Returns whether the line ends there, in which case `child` has its score.
    #[inline(always)]
    pub(super) fn visit(
        &mut self,
        position: &mut G::Position,
        play: G::Move,
        child: &mut Tally,
    ) -> bool {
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
            return false;
        } else if child.depth == 0 {
            *self.price += u32::from(game.evaluate_credits());
            (child.best, child.doubt) =
                (Score::from_estimate(game.evaluate(position)), Doubt::ESTIMATE);
        } else {
            return false;
        }
        true
    }

    /// Makes `child` ready to be pushed. Returns whether it has a good enough score without that.
    #[inline(always)]
    pub(super) fn open(
        &mut self,
        position: &G::Position,
        child: &mut Tally,
        table: &[TableEntry],
    ) -> Result<bool, SearchError> {
        let (game, height) = (self.game, self.above.len() + 1);
        let (alpha, beta) = if game.is_chance(&self.ply.position) {
            (Score::BOTTOM, Score::TOP)
        } else {
            self.ply.tally.window()
        };
        let (alpha, beta) = if child.is_flipped { (-beta, -alpha) } else { (alpha, beta) };
        // Nothing below can beat a win that has been found nearer the root.
        let soonest = Score::win_in(height as u32 + 1);
        if alpha >= soonest || beta <= -soonest {
            child.best = soonest.negated_if(alpha < soonest);
            return Ok(true);
        }
        let is_cheap =
            u32::from(game.play_credits()) + u32::from(game.evaluate_credits()) < CHEAP_LEAF;
        if (child.depth > 1 || !is_cheap)
            && let Some(key) = game.key(position)
        {
            *self.price += credits::TABLE + u32::from(game.key_credits());
            child.place = Place::new(key, table.len());
        }
        let mut hint = None;
        if let Some(entry) = child.place.find(table) {
            let score = entry.score().delayed(height as i32);
            let wanted = match () {
                () if score >= beta => AT_LEAST,
                () if score <= alpha => AT_MOST,
                // An exact score would do, but the expected line would end here.
                () if height < line::LENGTH && !self.progress.has_met_dice => u8::MAX,
                () => AT_LEAST | AT_MOST,
            };
            if entry.bounds(child.depth) & wanted == wanted {
                (child.best, child.doubt) =
                    (score, if entry.is_solved() { Doubt::NONE } else { Doubt::ESTIMATE });
                return Ok(true);
            }
            hint = Some(usize::from(entry.hint));
        }

        *self.price += credits::DESCEND + u32::from(game.moves_credits());
        let first = self.moves.len();
        list_moves(game, position, self.moves)?;
        let moves = self.moves.get(first..).unwrap_or_default();
        let hint = hint.or_else(|| {
            let killer = self.ply.killer?;
            moves.iter().position(|&it| it == killer)
        });
        let hint = (first + hint.filter(|&it| it < moves.len()).unwrap_or(0)) as u16;
        (child.first, child.hint, child.at) = (first as u16, hint, hint);
        if game.is_chance(position) {
            self.progress.has_met_dice = true;
            (child.alpha, child.beta) = (Score::TOP, Score::BOTTOM);
        } else {
            (child.alpha, child.beta, child.best, child.chosen) =
                (alpha, beta, Score::BOTTOM, hint);
        }
        Ok(false)
    }

    /// How many plies earlier a position has been met, if it has.
    #[inline(always)]
    fn repetition(&mut self, position: &G::Position) -> Option<usize> {
        let game = self.game;
        let plies = usize::try_from(game.reversible_plies(position)).unwrap_or(usize::MAX);
        let key = (plies > 0).then(|| game.key(position))??;
        let line = self.above.iter().chain([&*self.ply]).rev().map(|ply| game.key(&ply.position));
        let keys = line.chain(game.history().iter().rev().copied().map(Some));
        let height = self.above.len() + 1;
        let compared = plies.min(height + game.history().len()).min(u16::MAX.into());
        *self.price += (plies.min(height) as u32 + 1) * u32::from(game.key_credits())
            + credits::KEY_COMPARED * compared as u32;
        keys.take(plies).position(|earlier| earlier == Some(key)).map(|at| at + 1)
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
        if tally.weigh(score, doubt, source) {
            *self.price += credits::LINE;
            self.lines.set(
                height,
                self.moves.get(usize::from(tally.chosen)),
                source == Source::Search,
            );
            // At the root, a sooner win would have been found at an earlier depth.
            let soonest = if height == 1 {
                u32::from(self.progress.finished_depth) + 1
            } else {
                height as u32
            };
            if score >= Score::win_in(soonest) {
                tally.at = NO_MOVE;
            }
        }
        Ok(())
    }
}

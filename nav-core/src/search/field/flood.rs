//! The phases of a field, on slices so that every capacity shares them.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::open::Full;
use super::scan::Scan;
use super::seeds::Shore;
use super::store::{Store, Value, size};
use super::threats::Threats;
use super::wave::credits::EVEN_ROUND;
use super::wave::{MOST_PADDED_CELLS, Memory, Wave, is_by_index};
use crate::geometry::{Cell, Cost};
use crate::search::SearchError;
use crate::space::{Grid, MAX_SIDE, Surface, look_up};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const SOURCE: u32 = 330;
    pub(super) const ROUND: u32 = 520;
    pub(super) const TELEPORTER: u32 = 150;
    pub(super) const TELEPORT: u32 = 250;
}

/// How many more rounds of an even flood are planned at once.
const ROUNDS_AHEAD: u8 = 11;

/// What a field's values are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Purpose {
    /// The costs of walking to a source, so that the flood follows links backwards.
    Towards,
    /// The costs of walking from one.
    From,
    /// First the costs of walking to a source, and then the costs of walking to a refuge.
    Away,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Phase {
    Idle,
    Seeding,
    /// The same for a solid source.
    SeedingShore,
    /// Before a round.
    Planning,
    PuttingOff,
    Teleporting,
    Recalling,
    Spreading,
    /// Once all that the sources reach has been, the parts of the level that a solid one does not.
    Stranded,
    SeedingStranded,
    /// The flood from the threats is over, and its rows are being aged.
    Turning,
    SeedingRefuges,
    Done,
    Failed(SearchError),
}

/// A field without its arrays.
#[derive(Clone, Debug)]
#[repr(C)]
#[doc(hidden)]
pub struct Flood {
    pub(super) phase: Phase,
    pub(super) purpose: Purpose,
    /// Whether this is the second flood of one that leads away.
    pub(super) is_fleeing: bool,
    /// Whether it was started again, and will begin anew once this flood is over.
    pub(super) is_outdated: bool,
    /// Whether the last flood failed while it was, and whether any source of this one is solid.
    has_failed: bool,
    pub(super) has_solid_source: bool,
    /// Whether the flood before this one was finished, so that a cell with no old value is cut off.
    pub(super) follows_another: bool,
    /// Whether a teleporter has added a cell to the round that is being planned.
    has_teleported: bool,
    pub(super) wave: Wave,
    pub(super) store: Store,
    /// The user's, and the bound of the round that is being planned.
    pub(super) limit: u32,
    planned: u32,
    /// The next source, and the next teleporter.
    source: usize,
    teleporter: usize,
    /// The bound at which the flood from the threats ended.
    pub(super) reach: u32,
    pub(super) scan: Scan,
    pub(super) shore: Shore,
    pub(super) threats: Threats,
}

impl Flood {
    pub const IDLE: Self = Self {
        phase: Phase::Idle,
        purpose: Purpose::Towards,
        is_fleeing: false,
        is_outdated: false,
        has_failed: false,
        has_solid_source: false,
        follows_another: false,
        has_teleported: false,
        wave: Wave::ZERO,
        store: Store::ZERO,
        limit: 0,
        planned: 0,
        source: 0,
        teleporter: 0,
        reach: 0,
        scan: Scan::ZERO,
        shore: Shore::ZERO,
        threats: Threats::NONE,
    };

    pub fn start<T: Value>(
        &mut self,
        grid: &impl Grid,
        capacity: usize,
        purpose: Purpose,
        Cost(limit): Cost,
    ) -> Result<(), SearchError> {
        let (width, height) = (grid.width(), grid.height());
        let is_same = purpose != Purpose::From
            && (purpose, width, height) == (self.purpose, self.store.width, self.store.height);
        let is_resting = self.phase == Phase::Done && self.is_outdated;
        let is_under_way =
            is_resting || !matches!(self.phase, Phase::Idle | Phase::Done | Phase::Failed(_));
        if is_same && is_under_way && limit == self.limit {
            self.is_outdated |= self.phase != Phase::Seeding || self.source > 0;
            return Ok(());
        }
        (self.purpose, self.limit, self.has_failed) = (purpose, limit, false);
        self.store.resize::<T>(width, height);
        self.begin::<T>(is_same && (purpose == Purpose::Towards || self.is_fleeing));
        let size = size(width, height, T::MARGIN);
        let why = if !usize::try_from(size).is_ok_and(|size| size <= capacity) {
            SearchError::TooManyCells
        } else if width.max(height) >= 8 * MAX_SIDE || T::MARGIN > 0 && size > MOST_PADDED_CELLS {
            SearchError::LevelTooLarge
        } else {
            return Ok(());
        };
        self.store.resize::<T>(0, 0);
        self.phase = Phase::Failed(why);
        Err(why)
    }

    const fn begin<T: Value>(&mut self, keeps_slopes: bool) {
        self.follows_another = keeps_slopes && matches!(self.phase, Phase::Done);
        self.threats.begin_flood();
        (self.phase, self.source) = (Phase::Seeding, 0);
        (self.is_fleeing, self.is_outdated, self.has_solid_source) = (false, false, false);
        self.store.renew(keeps_slopes);
        self.wave.reset::<T>();
    }

    pub const fn start_fleeing<T: Value>(&mut self) -> Result<(), SearchError> {
        match self.phase {
            Phase::Done if self.is_fleeing => {}
            Phase::Done => self.turn::<T>(),
            Phase::Failed(why) => return Err(why),
            _ => return Err(SearchError::NotReady),
        }
        Ok(())
    }

    const fn turn<T: Value>(&mut self) {
        (self.phase, self.purpose, self.is_fleeing, self.reach) =
            (Phase::Turning, Purpose::Away, true, self.wave.bound);
        self.store.renew_all();
        let peak = self.wave.open.peak;
        self.wave.reset::<T>();
        self.wave.open.peak = peak;
    }

    /// No value from this one on is ever made final.
    pub(super) fn last_bound<T: Value>(&self) -> u32 {
        T::CEILING.min(if self.is_fleeing { u32::MAX } else { self.limit }) + 2
    }

    pub const fn peak_open(&self) -> usize {
        self.wave.open.peak
    }

    #[inline]
    pub fn step<T: Value, S: Surface>(
        &mut self,
        level: &S,
        sources: &[Cell],
        memory: &mut Memory<'_, T>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        if self.purpose == Purpose::Away {
            self.threats.note(sources, level.cells().edits_hash());
        }
        let answer = self.advance(level, sources, memory, budget);
        if answer.is_pending() && self.purpose == Purpose::Away && self.phase != Phase::Done {
            self.threats.earn_rest();
        }
        answer
    }

    #[inline(never)]
    fn advance<T: Value, S: Surface>(
        &mut self,
        level: &S,
        sources: &[Cell],
        memory: &mut Memory<'_, T>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        loop {
            let next = match self.phase {
                Phase::Idle => return Poll::Ready(Err(SearchError::NotStarted)),
                Phase::Done if self.is_outdated && self.threats.take_rest() => {
                    return Poll::Pending;
                }
                // One that is started in every frame must still be able to report a failure.
                Phase::Done | Phase::Failed(_)
                    if self.is_outdated && !(self.has_failed && self.phase != Phase::Done) =>
                {
                    self.has_failed = self.phase != Phase::Done;
                    self.begin::<T>(self.purpose == Purpose::Towards || self.is_fleeing);
                    continue;
                }
                Phase::Failed(why) => return Poll::Ready(Err(why)),
                Phase::Done => return Poll::Ready(Ok(())),
                _ if !self.store.is_ready() => {
                    ready!(self.store.fill::<_, true>(level.cells(), memory.values, budget));
                    continue;
                }
                _ if !budget.has_credit() => return Poll::Pending,
                Phase::Planning | Phase::Spreading => self.spread(level, memory, budget),
                Phase::PuttingOff => ready!(self.wave.sort(
                    (level, &self.store),
                    (false, self.wave.bound),
                    memory,
                    budget
                ))
                .map(|()| Phase::Planning),
                Phase::Recalling => ready!(self.wave.sort(
                    (level, &self.store),
                    (true, self.planned),
                    memory,
                    budget
                ))
                .map(|()| self.begin_round()),
                Phase::Teleporting => self.teleport(level, memory, budget),
                Phase::Seeding | Phase::Stranded => self.seed(level, sources, memory, budget),
                Phase::SeedingShore => {
                    ready!(self.seed_shore(level, memory, budget)).map(|_| Phase::Seeding)
                }
                Phase::SeedingStranded => {
                    ready!(self.seed_shore(level, memory, budget)).map(|has_found| {
                        self.source -= usize::from(has_found);
                        if has_found { Phase::Planning } else { Phase::Stranded }
                    })
                }
                Phase::Turning => {
                    self.scan = Scan::all::<T>(&self.store);
                    Ok(Phase::SeedingRefuges)
                }
                Phase::SeedingRefuges => {
                    ready!(self.seed_refuges(level, memory, budget)).map(|()| Phase::Planning)
                }
            };
            self.phase = next.unwrap_or(Phase::Failed(SearchError::OpenListFull));
        }
    }

    /// Takes the next source. One that is off the map is passed over.
    #[inline(never)]
    fn seed<T: Value, S: Surface>(
        &mut self,
        level: &S,
        sources: &[Cell],
        memory: &mut Memory<'_, T>,
        budget: &mut Budget,
    ) -> Result<Phase, Full> {
        budget.charge(credits::SOURCE);
        let is_first_time = self.phase == Phase::Seeding;
        let Some(&source) = sources.get(self.source) else {
            self.source = 0;
            return Ok(if is_first_time { Phase::Planning } else { self.end::<T>() });
        };
        let (is_there, is_open) =
            (self.store.contains(source), look_up(level.cells(), source, budget));
        if is_there && is_open && is_first_time {
            if !self.store.want::<T>(source.y, 1) {
                return Ok(self.phase);
            }
            self.wave.offer::<T, S>((level, &self.store), memory, source, 1)?;
        }
        self.source += 1;
        if is_open || !is_there || self.purpose == Purpose::From {
            return Ok(self.phase);
        }
        (self.shore, self.has_solid_source) = (Shore::new(source), true);
        Ok(if is_first_time { Phase::SeedingShore } else { Phase::SeedingStranded })
    }

    /// Goes from round to round until something else must be done.
    #[inline(never)]
    fn spread<T: Value, S: Surface>(
        &mut self,
        level: &S,
        memory: &mut Memory<'_, T>,
        budget: &mut Budget,
    ) -> Result<Phase, Full> {
        loop {
            if self.phase == Phase::Planning {
                self.phase = self.plan::<T, S>(level, budget);
                if self.phase != Phase::Spreading || !self.store.is_ready() {
                    return Ok(self.phase);
                }
            } else if self.wave.open.current > 0 {
                self.wave.advance(
                    (level, &self.store),
                    self.purpose != Purpose::From,
                    memory,
                    budget,
                )?;
            } else {
                self.phase = Phase::Planning;
            }
            if !budget.has_credit() {
                return Ok(self.phase);
            }
        }
    }

    #[inline(always)]
    fn plan<T: Value, S: Surface>(&mut self, level: &S, budget: &mut Budget) -> Phase {
        let may_be_even = is_by_index::<T, S>(level);
        let is_planned = may_be_even && self.wave.ahead > 0 && !self.wave.open.is_empty();
        budget.charge(if is_planned { EVEN_ROUND } else { credits::ROUND });
        let (last, is_teleporting) = (self.last_bound::<T>(), !level.teleporter_list().is_empty());
        if self.wave.open.is_empty() {
            self.wave.ahead = 0;
            return if self.has_solid_source && !self.is_fleeing {
                Phase::Stranded
            } else {
                self.end::<T>()
            };
        } else if self.wave.bound >= last {
            let has_limit = !self.is_fleeing && self.limit < T::CEILING;
            return if has_limit {
                self.end::<T>()
            } else {
                Phase::Failed(SearchError::CostOverflow)
            };
        }
        if self.wave.is_wasteful() {
            self.wave.open.begin_putting_off();
            return Phase::PuttingOff;
        } else if is_planned {
            self.wave.ahead -= 1;
        } else if self.wave.bound > 1 && !may_be_even {
            self.store.want_more::<T>(1);
        } else if self.wave.bound > 1 {
            let is_far = last - self.wave.bound > Cost::STRAIGHT.0 * u32::from(ROUNDS_AHEAD + 1);
            self.wave.ahead =
                if self.wave.is_even && !is_teleporting && is_far { ROUNDS_AHEAD } else { 0 };
            self.store.want_more::<T>(u16::from(self.wave.ahead) + 1);
        }
        self.planned = self.wave.next_bound(level);
        if self.planned > last {
            (self.planned, self.wave.is_even) = (last, false);
        }
        if is_teleporting {
            (self.teleporter, self.has_teleported) = (0, false);
            return Phase::Teleporting;
        }
        self.recall::<T>()
    }

    /// Begins the round that is planned, after taking back any cells that are due.
    #[inline(always)]
    fn recall<T: Value>(&mut self) -> Phase {
        let nearest = self.wave.open.nearest_put_off;
        if nearest < T::OLD && (nearest < self.planned || self.planned == self.last_bound::<T>()) {
            self.wave.open.begin_recalling(T::OLD);
            return Phase::Recalling;
        }
        self.begin_round()
    }

    #[inline(always)]
    fn begin_round(&mut self) -> Phase {
        self.wave.bound = self.planned;
        self.wave.open.begin_round();
        Phase::Spreading
    }

    const fn end<T: Value>(&mut self) -> Phase {
        if matches!(self.purpose, Purpose::Away) && !self.is_fleeing {
            self.turn::<T>();
            return Phase::Turning;
        }
        Phase::Done
    }

    /// Tries a teleporter. One may cost less than a round is wide, so all are tried until none adds a cell to the round.
    #[inline(never)]
    fn teleport<T: Value, S: Surface>(
        &mut self,
        level: &S,
        memory: &mut Memory<'_, T>,
        budget: &mut Budget,
    ) -> Result<Phase, Full> {
        budget.charge(credits::TELEPORTER);
        let Some(teleporter) = level.teleporter_list().get(self.teleporter) else {
            self.teleporter = 0;
            return Ok(if core::mem::take(&mut self.has_teleported) {
                Phase::Teleporting
            } else {
                self.recall::<T>()
            });
        };
        let (from, to) = teleporter.ends();
        let (here, there) = if self.purpose == Purpose::From { (from, to) } else { (to, from) };
        let value = self.store.value(memory.values, here);
        if (self.wave.bound..self.planned).contains(&value) && self.store.contains(there) {
            budget.charge(credits::TELEPORT);
            if !self.store.want::<T>(there.y, 1) {
                return Ok(Phase::Teleporting);
            }
            let value = value.saturating_add(teleporter.cost().0);
            self.has_teleported |=
                self.wave.offer::<T, S>((level, &self.store), memory, there, value)?
                    && value < self.planned;
        }
        self.teleporter += 1;
        Ok(Phase::Teleporting)
    }
}

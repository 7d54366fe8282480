//! Manager task assignment: the most important task first, to the best member that is left.

use core::task::Poll;

use budget_core::Budget;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const PIECE: u32 = 85;
    pub(super) const TASK: u32 = 24;
}

/// Each is a task's number plus one, or 0 for none.
#[derive(Clone, Copy, Debug)]
struct Member {
    /// In the review that was last finished, and in the one that is under way.
    tasks: [u8; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Done,
    Clearing,
    Picking,
    Weighing,
}

/// Shares up to `TASKS` tasks, at most 128, among `MEMBERS` members, one each. It takes 2 bytes a member,
/// 1 a task, and about 32 more.
///
/// ```
/// use plan_core::squad::Manager;
///
/// let (guards, alarms) = ([0_u16, 10], [9, 12]);
/// let fitness = |member: usize, task: usize| Some(100 - guards[member].abs_diff(alarms[task]));
/// let mut manager = Manager::<2, 2>::new();
/// *manager.priorities_mut() = [1, 5];
/// manager.start(3);
/// manager.finish(fitness);
/// assert_eq!([manager.task_of(0), manager.task_of(1)], [Some(0), Some(1)]);
/// ```
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Manager<const MEMBERS: usize, const TASKS: usize> {
    phase: Phase,
    /// Which of a member's tasks is in force.
    is_second: bool,
    /// The task that is being given, as a member has it, and its priority.
    task: u8,
    priority: u8,
    loyalty: u16,
    /// The next member to clear or weigh, and the best so far. A score of 0 is nobody's.
    member: usize,
    best: usize,
    best_score: u32,
    priorities: [u8; TASKS],
    members: [Member; MEMBERS],
}

impl<const MEMBERS: usize, const TASKS: usize> Manager<MEMBERS, TASKS> {
    /// No tasks. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        const { assert!(TASKS <= 128, "TASKS must be at most 128") };
        Self {
            phase: Phase::Done,
            is_second: false,
            task: 0,
            priority: 0,
            loyalty: 0,
            member: 0,
            best: 0,
            best_score: 0,
            priorities: [0; TASKS],
            members: [Member { tasks: [0; 2] }; MEMBERS],
        }
    }

    /// Each task's priority, to read or set. The higher is given first, and 0 means that there is no such
    /// task. For work that takes two members, set two tasks.
    pub const fn priorities_mut(&mut self) -> &mut [u8; TASKS] {
        &mut self.priorities
    }

    /// Begins a review. A member keeps its task unless another is fitter by more than `loyalty`, and is
    /// taken off one only if it is that much fitter than any who is idle.
    pub const fn start(&mut self, loyalty: u16) {
        (self.phase, self.member, self.loyalty) = (Phase::Clearing, 0, loyalty);
        (self.task, self.priority) = (0, u8::MAX);
    }

    /// The task that the last finished review gave a member, unless its priority is now 0.
    #[inline]
    pub fn task_of(&self, member: usize) -> Option<usize> {
        let [first, second] = self.members.get(member)?.tasks;
        let task = usize::from(if self.is_second { second } else { first }).checked_sub(1)?;
        (*self.priorities.get(task)? > 0).then_some(task)
    }

    /// Reviews to the end in one call.
    pub fn finish(&mut self, mut fitness: impl FnMut(usize, usize) -> Option<u16>) {
        budget_core::finish(|budget| self.step(&mut fitness, 0, budget));
    }

    /// Reviews while `budget` lasts. `fitness` says how well a member suits a task, or `None` if it cannot
    /// do it, for `fitness_credits` a call. Ties go to the first task and the first member.
    pub fn step(
        &mut self,
        mut fitness: impl FnMut(usize, usize) -> Option<u16>,
        fitness_credits: u16,
        budget: &mut Budget,
    ) -> Poll<()> {
        while self.phase != Phase::Done {
            if !budget.spend(credits::PIECE) {
                return Poll::Pending;
            }
            let (member, task) = (self.member, usize::from(self.task.wrapping_sub(1)));
            match (self.phase, self.new_task(member).copied()) {
                (Phase::Picking, _) => self.pick(budget),
                (Phase::Clearing, Some(_)) => self.give(member, 0),
                (Phase::Weighing, Some(0)) => {
                    budget.charge(fitness_credits.into());
                    fitness(member, task).into_iter().for_each(|fitness| self.weigh(fitness));
                }
                (_, Some(_)) => {}
                (phase, None) => {
                    if phase == Phase::Weighing && self.best_score > 0 {
                        self.give(self.best, self.task);
                    }
                    self.phase = Phase::Picking;
                }
            }
            self.member = self.member.wrapping_add(1);
        }
        Poll::Ready(())
    }

    fn new_task(&mut self, member: usize) -> Option<&mut u8> {
        let [first, second] = &mut self.members.get_mut(member)?.tasks;
        Some(if self.is_second { first } else { second })
    }

    fn give(&mut self, member: usize, task: u8) {
        self.new_task(member).into_iter().for_each(|own| *own = task);
    }

    /// Takes the task that comes after the last, or ends the review.
    fn pick(&mut self, budget: &mut Budget) {
        budget.charge(TASKS as u32 * credits::TASK);
        let rank = |priority: u8, task: u8| u16::from(priority) << 8 | u16::from(!task);
        let ranks = self.priorities.iter().zip(1..).map(|(&priority, task)| rank(priority, task));
        let next = ranks.filter(|&it| it < rank(self.priority, self.task)).max().unwrap_or(0);
        (self.priority, self.task) = ((next >> 8) as u8, !(next as u8));
        (self.phase, self.member, self.best_score) = (Phase::Weighing, usize::MAX, 0);
        if self.priority == 0 {
            (self.phase, self.is_second) = (Phase::Done, !self.is_second);
        }
    }

    fn weigh(&mut self, fitness: u16) {
        // The low bits settle a tie for whoever is least disturbed.
        let claim = match self.task_of(self.member) {
            Some(task) if task + 1 == usize::from(self.task) => 2,
            Some(_) => 0,
            None => 1,
        };
        let score = (u32::from(fitness) + claim * u32::from(self.loyalty)) * 4 + claim + 1;
        if score > self.best_score {
            (self.best, self.best_score) = (self.member, score);
        }
    }
}

impl<const MEMBERS: usize, const TASKS: usize> Default for Manager<MEMBERS, TASKS> {
    fn default() -> Self {
        Self::new()
    }
}

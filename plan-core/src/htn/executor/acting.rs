//! One frame of a plan.

use heapless::Vec;

use super::draft::Note;
use super::{Executor, Foresight, Phase};
use crate::actor::{Actor, Status};
use crate::course::{Front, Progress, Step};
use crate::htn::agenda::ROOT;
use crate::htn::define::{Attempt, Cursor, Definition, Domain, Moment};

impl<S: Clone + PartialEq, T: Copy + PartialEq, const STEPS: usize> Executor<S, T, STEPS> {
    /// Runs one frame of the plan: at most one action gets a tick. When it succeeds, what it
    /// [`does`](crate::htn::Effects::does) is done to `state`, and that alone is no reason to replan.
    #[inline]
    pub fn tick<D: Domain<State = S, Task = T> + ?Sized>(
        &mut self,
        domain: &D,
        state: &mut S,
        actor: &mut impl Actor<T>,
    ) -> Progress {
        self.act(&mut (domain, actor), state, |it| it.0, |it| it.1)
    }

    /// The same for one object that is both the domain and the actor.
    #[inline]
    pub fn tick_as<G>(&mut self, agent: &mut G, state: &mut S) -> Progress
    where
        G: Domain<State = S, Task = T> + Actor<T>,
    {
        self.act(agent, state, |it| it, |it| it)
    }

    /// Drops the plan: aborts its running action, and cancels the rest.
    pub fn abort(&mut self, actor: &mut impl Actor<T>) {
        self.course.begin_frame(actor);
        self.end(actor, Progress::Broken);
    }

    fn act<G, D: Domain<State = S, Task = T> + ?Sized, A: Actor<T>>(
        &mut self,
        game: &mut G,
        state: &mut S,
        domain: impl Fn(&G) -> &D,
        actor: impl Fn(&mut G) -> &mut A,
    ) -> Progress {
        self.course.begin_frame(actor(game));
        if self.has_lapsed(domain(game), state) {
            return self.end(actor(game), Progress::Broken);
        }
        let task = match self.course.due() {
            Ok(&Step { task, note: Note::Action(_) }) => task,
            Ok(_) => return Progress::Thinking,
            Err(Progress::Done) => return self.end(actor(game), Progress::Done),
            Err(progress) => return progress,
        };
        let moment = if self.course.front() == Front::Unstarted {
            Moment::Starting
        } else {
            Moment::Running
        };
        let front = match consult(domain(game), state, task, moment) {
            _ if domain(game).during(task, state) == Some(false) => None,
            Attempt::Acted => Some(Front::Running),
            Attempt::ActedUninterruptibly => Some(Front::Uninterruptible),
            _ => None,
        };
        match front.map(|front| self.course.run(task, front, actor(game))) {
            Some(Status::Running) => Progress::Acting,
            None | Some(Status::Failure) => self.end(actor(game), Progress::Broken),
            Some(Status::Success) => {
                self.succeed(domain(game), state, task);
                if self.course.next().is_some() {
                    Progress::Acting
                } else {
                    self.end(actor(game), Progress::Done)
                }
            }
        }
    }

    /// Whether a task that the next step is part of has lost its condition.
    fn has_lapsed<D: Domain<State = S, Task = T> + ?Sized>(&self, domain: &D, state: &S) -> bool {
        let plan = self.course.plan();
        let has_lapsed = |entry: &Step<T, Note>| {
            entry.note.guards(plan.steps().len()) && domain.during(entry.task, state) == Some(false)
        };
        self.course.front() != Front::Uninterruptible
            && plan.entries.iter().take(plan.next).any(has_lapsed)
    }

    /// Whatever was being planned began before this step ended, and might do it again.
    fn succeed<D: Domain<State = S, Task = T> + ?Sized>(
        &mut self,
        domain: &D,
        state: &mut S,
        task: T,
    ) {
        self.is_current = self.has_planned_from(state);
        consult(domain, state, task, Moment::Succeeding);
        if let Some((_, from)) = self.asked.first_mut() {
            from.clone_from(state);
        }
        if let Some(foreseen) =
            self.foreseen.first_mut().filter(|_| self.foresight != Foresight::Void)
        {
            consult(domain, foreseen, task, Moment::Planning);
            self.foresight = Foresight::Advanced;
        }
        self.phase = Phase::Idle;
        self.course.review.is_due |= self.is_doubted;
    }

    fn end(&mut self, actor: &mut impl Actor<T>, outcome: Progress) -> Progress {
        self.course.end(actor);
        (self.phase, self.is_current, self.details_all) = (Phase::Idle, false, false);
        outcome
    }
}

/// Runs the parts of an action's definition that belong to this moment. It is refused if
/// its conditions do not hold.
#[inline(never)]
fn consult<D: Domain + ?Sized>(
    domain: &D,
    state: &mut D::State,
    task: D::Task,
    moment: Moment,
) -> Attempt {
    let definition = Definition {
        domain,
        state,
        slots: &mut Vec::<_, 0, u16>::new(),
        task,
        at: ROOT,
        cursor: &mut { Cursor::FIRST },
        seed: &0,
        moment,
        is_barred: true,
        is_eager: false,
        is_sequential: true,
        is_shuffled: false,
    };
    domain.define(task, definition).attempt
}

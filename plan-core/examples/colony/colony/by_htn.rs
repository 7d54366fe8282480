//! A villager as a hierarchy of tasks. The same object is its actor.

use plan_core::htn::{Defined, Definition, Domain};

use super::village::Task::{self, Claim, Eat, Enjoy, Flee, Live, Loaf, Release, Use, Walk};
use super::village::{BEDS, HUNGRY, TIRED, TOOLS, Villager};

/// The needs change in every frame, so every villager plans whenever its turn comes.
#[derive(Clone, PartialEq)]
pub(super) struct Knows {
    hunger: u16,
    tiredness: u16,
    at: u8,
    sees_raid: bool,
    /// The thing that it has reserved, or will have.
    has: Option<u8>,
}

impl Villager<'_> {
    pub(super) fn knows(&self) -> Knows {
        let (body, has) = (self.body(), self.reserved());
        Knows {
            hunger: body.hunger,
            tiredness: body.tiredness,
            at: body.at,
            sees_raid: self.sees_raid(),
            has,
        }
    }
}

impl Domain for Villager<'_> {
    type State = Knows;
    type Task = Task;

    fn define(&self, task: Task, it: Definition<'_, Self>) -> Defined {
        let nearness = |me: &Knows, &thing: &u8| {
            self.is_free(thing).then(|| -i32::from(me.at.abs_diff(4 * thing)))
        };
        let borrow = |_: &Knows, &thing: &u8| [Claim(thing), Enjoy(thing), Release(thing)];
        match task {
            Live => it
                .method("raid", |me| me.sees_raid.then_some([Flee]))
                .method("hungry", |me| (me.hunger > HUNGRY).then_some([Eat]))
                .method_by_score(
                    "tired",
                    &BEDS,
                    |me, bed| nearness(me, bed).filter(|_| me.tiredness > TIRED),
                    borrow,
                )
                .method_by_score("work", &TOOLS, nearness, borrow)
                .method("nothing to do", |_| Some([Loaf]))
                .done(),
            Enjoy(thing) => it.method("there", |_| Some([Walk(thing), Use(thing)])).done(),
            Claim(thing) => it.action().expects(|me| me.has = Some(thing)).done(),
            Eat => it.action().uninterruptible().done(),
            _ => it.action().done(),
        }
    }

    fn during(&self, task: Task, me: &Knows) -> Option<bool> {
        let Enjoy(thing) = task else { return None };
        Some(me.has == Some(thing))
    }
}

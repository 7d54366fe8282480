//! `plan-core`.

use plan_core::htn::{Defined, Definition, Domain, Planner};

use crate::{any, keep};

struct Anything;

impl Domain for Anything {
    type State = [u32; 3];
    type Task = u16;

    fn define(&self, _: u16, it: Definition<'_, Self>) -> Defined {
        if any() {
            return it.action(|_| any(), |state| *state = any());
        }
        it.method("one", |_| any::<Option<[u16; 3]>>())
            .method_for_each("many", any::<&[u8]>(), |_, _| Some(any::<&[u16]>().iter().copied()))
            .done()
    }

    fn credits(&self, _: u16) -> u32 {
        any()
    }
}

pub fn call_everything() {
    let planner = any::<&mut Planner<[u32; 3], u16, 20, 5>>;
    planner().start(any(), any());
    planner().stop();
    keep((
        planner().step(&Anything, any()),
        planner().find(&Anything, any(), any()),
        planner().state(),
    ));
    planner().actions().for_each(keep);
}

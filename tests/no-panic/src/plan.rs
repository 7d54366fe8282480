//! `plan-core`.

use plan_core::htn::hddl::{Fact, Problem, Task};
use plan_core::htn::{
    Defined, Definition, Domain, Executor, InOrder, Keyed, PlanError, Planner, Progress, Trace,
    any_order, in_order,
};
use plan_core::machine::{Chart, Machine, Reaction};
use plan_core::squad::{Listener, Manager, Radio, Tokens};
use plan_core::tree::{self, Runner, Senses, Tree};
use plan_core::{Actor, Avoiding, Setbacks, Status, goap};

use crate::{any, copy, keep, own};

struct Anything;

impl Domain for Anything {
    type State = [u32; 3];
    type Task = u16;

    fn define(&self, _: u16, it: Definition<'_, Self>) -> Defined {
        if any() {
            let it = it.action().when("", |_| any()).during("", |_| any()).uninterruptible();
            return it.does(|state| *state = any()).expects(|state| *state = any()).done();
        }
        let it = if any() { it.shuffled() } else { it };
        let it = if any() { it.later(|state| *state = any()) } else { it.methods() };
        it.method("one", |_| any::<Option<[u16; 3]>>())
            .method("unordered", |_| Some(any_order(any::<[u16; 3]>()).before::<0, 2>()))
            .method_for_each("many", any::<&[u8]>(), |_, _| {
                Some(in_order(any::<&[u16]>().iter().copied()))
            })
            .method_by_score("best", any::<&[u8]>(), |_, _| any(), |_, _| any::<[u16; 2]>())
            .done()
    }

    fn during(&self, _: u16, _: &[u32; 3]) -> Option<bool> {
        any()
    }

    fn credits(&self, _: u16) -> u16 {
        any()
    }

    fn trace(&self, trace: Trace<'_, u16>) {
        keep((trace.depth(), trace.event));
    }
}

impl Keyed for Anything {
    fn key(&self, _: &[u32; 3], _: u16) -> Option<u64> {
        any()
    }
}

impl<A> Actor<A> for Anything {
    fn tick(&mut self, _: A) -> Status {
        any()
    }

    fn abort(&mut self, action: A) {
        keep(action);
    }

    fn cancel(&mut self, step: A) {
        keep(step);
    }
}

impl Senses<u8> for Anything {
    fn sense(&self, _: u8) -> i32 {
        any()
    }
}

impl Chart for Anything {
    type State = u16;
    type Event = u8;

    fn react(&mut self, _: u16, _: &u8) -> Reaction<'_, u16> {
        any()
    }

    fn name(&self, _: u16) -> &'static str {
        any()
    }

    fn parent(&self, _: u16) -> Option<u16> {
        any()
    }

    fn initial(&self, _: u16) -> Option<u16> {
        any()
    }
}

impl goap::Problem for Anything {
    type State = u32;
    type Action = u8;

    fn actions(&self) -> &[u8] {
        any()
    }

    fn apply(&self, _: u32, _: u8) -> Option<(u32, goap::Cost)> {
        any()
    }

    fn is_goal(&self, _: u32) -> bool {
        any()
    }

    fn estimate(&self, _: u32) -> goap::Cost {
        any()
    }

    fn urgency(&self, _: u32, _: bool) -> i32 {
        any()
    }

    fn is_uninterruptible(&self, _: u8) -> bool {
        any()
    }
}

/// Leaves all that it can to the traits.
struct Least;

impl Domain for Least {
    type State = u8;
    type Task = u8;

    fn define(&self, _: u8, it: Definition<'_, Self>) -> Defined {
        let subtasks = |_: &u8| any::<Option<[u8; 2]>>();
        match any::<u8>() {
            0 => it.action().done(),
            1 => it.action().expects(|state| *state = any()).does(|state| *state = any()).done(),
            2 => it.method("", subtasks).done(),
            3 => it.method_by_score("", any(), |_, _: &u8| any(), |_, _| any::<[u8; 2]>()).done(),
            _ => it.method_for_each("", any(), |state, _: &u8| subtasks(state)).done(),
        }
    }
}

impl Actor<u8> for Least {
    fn tick(&mut self, _: u8) -> Status {
        any()
    }
}

impl Chart for Least {
    type State = u8;
    type Event = u8;

    fn react(&mut self, _: u8, _: &u8) -> Reaction<'_, u8> {
        any()
    }

    fn name(&self, _: u8) -> &'static str {
        any()
    }
}

impl goap::Problem for Least {
    type State = u8;
    type Action = u8;

    fn actions(&self) -> &[u8] {
        any()
    }

    fn apply(&self, _: u8, _: u8) -> Option<(u8, goap::Cost)> {
        any()
    }

    fn is_goal(&self, _: u8) -> bool {
        any()
    }
}

pub fn call_everything() {
    htn();
    hddl();
    trees();
    squads();

    let problem = &Anything;
    own::<goap::Planner<u32, 64, 32>>();
    call!(goap::Planner<u32, 64, 32>: new(), start(_, problem, _), step(_, problem, _), finish(_, problem),
        find(_, problem, _), stop(_), peak_states(_), peak_open(_));
    walk!(goap::Planner<u32, 64, 32>: actions(_, problem), impossible_actions(_, problem));
    let (planner, actor) = (any::<&mut goap::Planner<u32, 64, 32>>(), any::<&mut Anything>());
    let goals = any::<&[Avoiding<Anything, u8, 3>]>();
    own::<goap::Executor<u32, u8, 7>>();
    call!(goap::Executor<u32, u8, 7>: new(), think(_, planner, goals, _, _), leave(_, planner), tick(_, goals, _, actor),
        abort(_, actor), reconsider(_), goal(_), running(_), failed(_), is_in_line(_));
    walk!(goap::Executor<u32, u8, 7>: plan(_));
    own::<Setbacks<u8, 3>>();
    call!(Setbacks<u8, 3>: new(), add(_, _, _), elapse(_, _), contains(_, _), on(_, problem));
    call!(Least: during(_, _, _), cancel(_, _));
    keep((
        goap::Problem::urgency(&Least, any(), any()),
        goap::Problem::is_uninterruptible(&Least, any()),
    ));
    call!(goap::PlanError: is_out_of_memory(_));
    keep((goap::Problem::estimate(&Least, any()), goap::Problem::credits(&Least)));

    let chart = any::<&mut Anything>();
    own::<Machine<u16, 3>>();
    call!(Machine<u16, 3>: new(), start(_, chart, _, _), send(_, chart, _), state(_),
        is_in(_, chart, _), name(_, chart));
    call!(Least: enter(_, _), exit(_, _), parent(_, _), initial(_, _), start(_, _), abort(_, _), trace(_, _));
    keep((Status::from(any::<bool>()), Status::from(any::<Progress>())));
}

type State = [u32; 3];

fn htn() {
    let (domain, actor, planner) =
        (&Anything, any::<&mut Anything>(), any::<&mut Planner<_, _, 20, 5>>());
    own::<Planner<State, u16, 20, 5>>();
    call!(Planner<State, u16, 20, 5>: new(), set_seed(_, _), set_preference(_, _), set_limits(_, _, _),
        start(_, _, _), step(_, domain, _), step_remembering(_, domain, _, _), finish(_, domain),
        find(_, domain, _, _), stop(_), state(_), peak_tasks(_), peak_choices(_));
    walk!(Planner<State, u16, 20, 5>: actions(_), steps(_), decomposition(_));
    own::<Executor<State, u16, 7>>();
    call!(Executor<State, u16, 7>: new(), think(_, planner, domain, _, _, _), reconsider(_),
        tick(_, domain, _, actor), running(_), abort(_, actor), tick_as(_, actor, _), failed(_), is_in_line(_),
        leave(_, planner));
    let avoiding = any::<&Avoiding<Anything, u16, 3>>();
    call!(Executor<State, u16, 7>: think(_, planner, avoiding, _, _, _));
    walk!(Executor<State, u16, 7>: plan(_));
    call!(PlanError: is_out_of_memory(_));
    keep((Least.define(any(), any()), Domain::credits(&Least, any()), domain.key_credits()));
    copy::<InOrder<u8>>();
}

fn hddl() {
    fn plan(domain: &impl Keyed<State = State, Task = Task>) {
        call!(Planner<State, Task, 20, 5>: step_remembering(_, domain, _, _));
        keep((domain.define(any(), any()), domain.credits(any()), domain.trace(any())));
        keep((domain.key(any(), any()), domain.key_credits()));
    }
    call!(Problem<State>: open(_), root(_), state_words(_), initial_state(_, _), fact(_, _, _), name(_, _),
        method_name(_, _, _), show(_, _));
    walk!(Problem<State>: arguments(_, _));
    plan(any::<&Problem<State>>());
    plan(&any::<&Problem<State>>().traced(|trace| keep(trace.event)));
    copy::<Problem<State>>();
    let state = any::<&mut State>();
    call!(Fact: holds(_, state), set(_, state, _));
    call!(Task: eq(_, _));
}

fn trees() {
    type Node = tree::Node<'static, u16, u8>;
    let (tree, agent) = (any::<&Tree<u16, u8, 5, true>>(), any::<&mut Anything>());
    own::<Runner<5>>();
    call!(Runner<5>: new(), tick(_, tree, agent), wait(_, tree, _), abort(_, tree, agent), set_seed(_, tree, _),
        tick_traced(_, tree, agent, keep));
    call!(tree::Trace<u16, u8>: depth(_), describe(_));
    walk!(Runner<5>: running(_, tree));
    call!(Node: node_count(_), words(_));
    keep::<[Node; 24]>([
        tree::wait(any()),
        tree::retry(any(), any()),
        tree::resuming_sequence(any()),
        tree::finally(any(), any()),
        tree::random(any()),
        tree::weighted(any(), any()),
        tree::utility(any(), any()),
        tree::scored(any(), any()),
        tree::act(any()),
        tree::check(any()),
        tree::above(any(), any(), any()),
        tree::below(any(), any(), any()),
        tree::sequence(any()),
        tree::selector(any()),
        tree::reactive_sequence(any()),
        tree::reactive_selector(any()),
        tree::parallel(any()),
        tree::race(any()),
        tree::invert(any()),
        tree::forever(any()),
        tree::repeat(any(), any()),
        tree::cooldown(any(), any()),
        tree::hold(any(), any()),
        tree::timeout(any(), any()),
    ]);
}

fn squads() {
    let fitness = |_, _| any();
    call!(Manager<9, 5>: new(), priorities_mut(_), start(_, _), step(_, fitness, _, _), finish(_, fitness),
        task_of(_, _));
    call!(Tokens<9>: new(), ask(_, _, _), holds(_, _), release(_, _));
    call!(Radio<u32, 5>: new(), listener(_), send(_, _, _), receive(_, _, _, _));
    call!(Listener: new());
    own::<Manager<9, 5>>();
    own::<Tokens<9>>();
    own::<Listener>();
    own::<Radio<u32, 5>>();
}

//! A castle guard's fifteen tasks.

use plan_core::htn::{Defined, Definition, Domain};

/// Where someone can be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// A post, as are the yard and the wall.
    Gate,
    /// Open ground.
    Yard,
    /// Out of a sword's reach.
    Wall,
    /// Has the bell.
    Tower,
    /// Has the weapons.
    Armoury,
    /// Has the potions.
    Kitchen,
}

/// What a guard can hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Weapon {
    /// Tried first.
    Sword,
    /// Needs arrows.
    Bow,
}

/// What a guard knows.
#[derive(Clone, Debug, PartialEq)]
pub struct Guard {
    /// Where the guard is.
    pub at: Place,
    /// Where an intruder has been seen.
    pub foe: Option<Place>,
    /// What is in hand.
    pub weapon: Option<Weapon>,
    /// Up to 10.
    pub health: u8,
    /// What is in the quiver.
    pub arrows: u8,
    /// Whether the bell has been rung.
    pub is_alarm_raised: bool,
}

impl Guard {
    /// Well and unarmed, with nothing to report.
    pub const fn at(at: Place) -> Self {
        Self { at, foe: None, weapon: None, health: 10, arrows: 3, is_alarm_raised: false }
    }
}

/// Eight compound tasks, and then seven actions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    /// The top task.
    Live,
    /// Get well.
    Recover,
    /// See to it that the bell has been rung.
    RaiseAlarm,
    /// Have a weapon in hand.
    Arm,
    /// Deal with an intruder there.
    Attack(Place),
    /// Visit some post.
    Patrol,
    /// Do what needs doing on arrival.
    Inspect,
    /// Be there.
    Reach(Place),
    /// Go there.
    Walk(Place),
    /// Pick it up.
    Take(Weapon),
    /// Ring the bell.
    Ring,
    /// Loose an arrow.
    Shoot,
    /// Swing the sword.
    Strike,
    /// Drink a potion.
    Drink,
    /// Look round.
    Look,
}

/// The domain.
#[derive(Debug)]
pub struct Castle;

impl Domain for Castle {
    type State = Guard;
    type Task = Task;

    fn define(&self, task: Task, it: Definition<'_, Self>) -> Defined {
        use {Place::*, Task::*, Weapon::*};
        match task {
            Live => it
                .method("hurt", |me| (me.health < 3).then_some([Recover]))
                .method("intruder", |me| Some([RaiseAlarm, Arm, Attack(me.foe?)]))
                .method("all is well", |_| Some([Patrol]))
                .done(),
            Recover => it.method("potion", |_| Some([Reach(Kitchen), Drink])).done(),
            RaiseAlarm => it
                .method("raised already", |me| me.is_alarm_raised.then_some([]))
                .method("bell", |_| Some([Reach(Tower), Ring]))
                .done(),
            Arm => it
                .method("armed already", |me| me.weapon.map(|_| []))
                .method_for_each("fetch", &[Sword, Bow], |_, &it| Some([Reach(Armoury), Take(it)]))
                .done(),
            Attack(foe) => it
                .method("from afar", |me| (me.weapon == Some(Bow)).then_some([Shoot]))
                .method("hand to hand", |_| (foe != Wall).then_some([Reach(foe), Strike]))
                .done(),
            Patrol => it
                .shuffled()
                .method_for_each("post", &[Gate, Yard, Wall], |me, &post| {
                    (me.at != post).then_some([Walk(post), Inspect])
                })
                .done(),
            Inspect => it
                .later(|_| {})
                .method("twice at the gate", |me| (me.at == Gate).then_some([Look, Look]))
                .method("once", |_| Some([Look]))
                .done(),
            Reach(place) => it
                .method("there already", |me| (me.at == place).then_some([]))
                .method("on foot", |me| (me.at != place).then_some([Walk(place)]))
                .done(),
            Walk(place) => it.action().does(|me| me.at = place).done(),
            Take(weapon) => it
                .action()
                .when("is in the armoury", |me| me.at == Armoury)
                .does(|me| me.weapon = Some(weapon))
                .done(),
            Ring => it
                .action()
                .when("is in the tower", |me| me.at == Tower)
                .does(|me| me.is_alarm_raised = true)
                .done(),
            Shoot => it
                .action()
                .during("has an arrow and a target", |me| me.arrows > 0 && me.foe.is_some())
                .does(|me| me.arrows -= 1)
                .expects(|me| me.foe = None)
                .done(),
            Strike => it
                .action()
                .when("has the sword", |me| me.weapon == Some(Sword))
                .during("the foe is here", |me| me.foe == Some(me.at))
                .expects(|me| me.foe = None)
                .done(),
            Drink => it
                .action()
                .when("is in the kitchen", |me| me.at == Kitchen)
                .does(|me| me.health = 10)
                .done(),
            Look => it.action().done(),
        }
    }
}

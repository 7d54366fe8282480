//! A villager as a behaviour tree. It is fond of one bed and one tool.

use plan_core::tree::{
    Node, Senses, Tree, act, check, finally, reactive_selector, reactive_sequence, scored,
    selector, sequence, utility, wait,
};

use super::village::Task::{self, Claim, Eat, Flee, Release, Use, Walk};
use super::village::{HUNGRY, TIRED, Villager};

#[derive(Clone, Copy)]
pub(super) enum Question {
    Raid,
    Hunger,
    Tiredness,
    Duty,
}

type Behaviour = Node<'static, Task, Question>;

const SLEEP: Behaviour =
    finally(Release(4), &sequence(&[act(Claim(4)), act(Walk(4)), act(Use(4))]));
const WORK: Behaviour =
    finally(Release(11), &sequence(&[act(Claim(11)), act(Walk(11)), act(Use(11))]));

const VILLAGER: Behaviour = reactive_selector(&[
    reactive_sequence(&[check(Question::Raid), act(Flee)]),
    utility(
        200,
        &[
            scored(Question::Hunger, &act(Eat)),
            scored(Question::Tiredness, &SLEEP),
            scored(Question::Duty, &selector(&[WORK, wait(40)])),
        ],
    ),
]);

pub(super) const WORDS: usize = VILLAGER.words();
pub(super) static TREE: Tree<Task, Question, WORDS, true> = plan_core::tree!(VILLAGER);

impl Senses<Question> for Villager<'_> {
    fn sense(&self, question: Question) -> i32 {
        match question {
            Question::Raid => self.sees_raid().into(),
            Question::Hunger => i32::from(self.body().hunger) - i32::from(HUNGRY),
            Question::Tiredness => i32::from(self.body().tiredness) - i32::from(TIRED),
            Question::Duty => 0,
        }
    }
}

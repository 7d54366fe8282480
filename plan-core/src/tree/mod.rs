//! Behaviour trees that live in ROM. An agent keeps a bit for each node, and two bytes for each timer.
//!
//! Build the [`Node`]s in a `const`, lay them out with [`tree!`](crate::tree!), and give each agent a
//! [`Runner`]. The leaves are your own enums: actions for an [`Actor`](crate::Actor), and questions for
//! its [`Senses`]. The nodes are those of Colledanchise and Ögren, "Behavior Trees in Robotics and AI",
//! 2018.
//!
//! ```
//! use plan_core::tree::{Node, Runner, Senses, Tree, act, below, reactive_selector, reactive_sequence};
//! use plan_core::{Actor, Status, tree};
//!
//! #[derive(Clone, Copy, Debug, PartialEq)]
//! enum Action { Flee, Graze }
//!
//! #[derive(Clone, Copy)]
//! enum Question { DistanceToWolf }
//!
//! // Flee from a wolf within 10 metres, until it is 15 away.
//! const SHEEP: Node<Action, Question> = reactive_selector(&[
//!     reactive_sequence(&[below(Question::DistanceToWolf, 10, 5), act(Action::Flee)]),
//!     act(Action::Graze),
//! ]);
//! static TREE: Tree<Action, Question, { SHEEP.words() }> = tree!(SHEEP);
//!
//! struct Sheep { wolf: i32, did: Option<Action> }
//!
//! impl Senses<Question> for Sheep {
//!     fn sense(&self, _: Question) -> i32 { self.wolf }
//! }
//!
//! impl Actor<Action> for Sheep {
//!     fn tick(&mut self, action: Action) -> Status {
//!         self.did = Some(action);
//!         Status::Running
//!     }
//! }
//!
//! let mut runner = Runner::new();
//! for (wolf, expected) in [(12, Action::Graze), (9, Action::Flee), (12, Action::Flee), (15, Action::Graze)] {
//!     let mut sheep = Sheep { wolf, did: None };
//!     runner.tick(&TREE, &mut sheep); // Once a frame.
//!     assert_eq!(sheep.did, Some(expected));
//! }
//! assert_eq!(size_of_val(&runner), 2);
//! ```

mod extras;
mod layout;
mod node;
mod runner;
mod trace;
mod walk;

pub use layout::Tree;
#[doc(hidden)]
pub use layout::{Entry, lay_out};
pub use node::{
    Node, above, act, below, check, cooldown, finally, forever, hold, invert, parallel, race,
    random, reactive_selector, reactive_sequence, repeat, resuming_sequence, retry, scored,
    selector, sequence, timeout, utility, wait, weighted,
};
pub use runner::{Runner, Senses};
pub use trace::Trace;

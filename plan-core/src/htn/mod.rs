//! Hierarchical task networks: break a task down until only actions are left.
//!
//! Tasks are decomposed in the order they will be done, so each condition sees the state as it
//! will then be (Nau et al., "SHOP2: An HTN Planning System", JAIR 20, 2003). A failure goes back to
//! the latest choice that has another.
//!
//! Write a [`Domain`] in Rust, or bake one from [`hddl`]. A [`Planner`] makes plans, and can serve
//! many agents. Each agent's [`Executor`] runs its plan, and asks for a new one when it should.
//!
//! ```
//! use plan_core::htn::{Defined, Definition, Domain, Planner};
//!
//! #[derive(Clone, Copy, Debug, PartialEq)]
//! enum Task { Buy(u8), Work, Pay(u8) }
//!
//! struct Shopping;
//!
//! impl Domain for Shopping {
//!     type State = u8; // Coins.
//!     type Task = Task;
//!
//!     fn define(&self, task: Task, it: Definition<'_, Self>) -> Defined {
//!         match task {
//!             Task::Buy(price) => it
//!                 .method("pay now", |_| Some([Task::Pay(price)]))
//!                 .method("earn first", |_| Some([Task::Work, task]))
//!                 .done(),
//!             Task::Work => it.action().does(|coins| *coins += 2).done(),
//!             Task::Pay(price) => it
//!                 .action()
//!                 .when("can afford it", |&coins| coins >= price)
//!                 .does(|coins| *coins -= price)
//!                 .done(),
//!         }
//!     }
//! }
//!
//! let mut planner = Planner::<u8, Task, 16, 4>::new();
//! planner.find(&Shopping, 1, Task::Buy(4))?;
//! assert!(planner.actions().eq([Task::Work, Task::Work, Task::Pay(4)]));
//! # Ok::<(), plan_core::htn::PlanError>(())
//! ```

mod agenda;
mod answer;
#[doc(hidden)]
pub mod bare;
mod define;
mod executor;
pub mod hddl;
mod part;
mod planner;
mod search;
mod trace;
#[doc(hidden)]
mod view;

pub use answer::{PlanError, Planned};
pub use define::{
    AnyOrder, Conditions, Defined, Definition, Domain, Effects, InOrder, Methods, Subtasks,
    any_order, in_order,
};
pub use executor::Executor;
pub use part::{Part, Role};
pub use planner::{Planner, Preference};
pub use search::{Keyed, Visit};
pub use trace::{Event, Trace};

pub use crate::course::Progress;

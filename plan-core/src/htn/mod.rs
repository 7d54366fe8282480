//! Hierarchical task networks: break a task down until only actions are left.
//!
//! Tasks are decomposed in the order they will be done, so each condition sees the state as it
//! will then be (Nau et al., "SHOP: Simple Hierarchical Ordered Planner", IJCAI 1999). Methods are
//! tried in the order written, and a failure goes back to the latest choice that has another.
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
//!                 .method("pay now", |&coins| (coins >= price).then_some([Task::Pay(price)]))
//!                 .method("earn first", |_| Some([Task::Work, task]))
//!                 .done(),
//!             Task::Work => it.action(|_| true, |coins| *coins += 2),
//!             Task::Pay(price) => it.action(|&coins| coins >= price, |coins| *coins -= price),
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
mod domain;
mod planner;

pub use domain::{Defined, Definition, Domain, Methods};
pub use planner::{PlanError, Planned, Planner};

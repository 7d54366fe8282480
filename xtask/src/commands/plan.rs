//! `plan`: an HDDL problem, solved by the library's own planner from the bytes that a game would hold.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::task::Poll;

use anyhow::{Result, bail};
use clap::Args;
use plan_core::Budget;
use plan_core::htn::hddl::{Problem, Task};
use plan_core::htn::{Keyed, PlanError, Planner, Preference, Role, Trace, Visit};
use thimble_bake::Hddl;
use thousands::Separable;

use crate::exit::{Exit, OutOfMemory};
use crate::progress;

/// Plan an HDDL problem, and print the plan and its decomposition as in the IPC 2020
#[derive(Args)]
pub(crate) struct Options {
    /// The domain's .hddl file
    domain: PathBuf,
    /// The problem's .hddl file
    problem: PathBuf,
    /// The most RAM that the planner may take on a board
    #[arg(long, value_name = "BYTES", default_value = "1MiB", value_parser = |it: &str| parse_size::parse_size(it))]
    memory: u64,
    /// Give up after so many thousand million credits
    #[arg(long, value_name = "GIGACREDITS", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..))]
    effort: u32,
    /// Show on standard error each method tried and each condition that failed
    #[arg(long)]
    why: bool,
}

/// The most tasks that any planner holds, and the most choices that this one does.
const MOST: usize = 16_383;

/// The host's states are on the heap, and its planner is large. Both are held to what a board's would be.
type State = Vec<u32>;
type HostPlanner = Planner<State, Task, MOST, MOST>;
type Smallest = Planner<[u32; 0], Task, 1, 1>;

/// Ways to share out the memory, each tried if the last was short of some: the hundredths of it for
/// visits, and the hundredths of the rest for tasks.
const SHARES: [(usize, usize); 3] = [(25, 50), (5, 85), (5, 25)];

struct Capacities {
    words: usize,
    tasks: usize,
    choices: usize,
    visits: usize,
}

impl Capacities {
    /// Even the least of them may be more than `bytes`.
    fn within(bytes: usize, words: usize, (visits, tasks): (usize, usize)) -> Self {
        let least = Self { words, tasks: 1, choices: 1, visits: 0 };
        let spare = bytes.saturating_sub(least.bytes());
        let visits = (spare / 100 * visits / size_of::<Visit>()).min(u16::MAX.into());
        let spare = spare - visits * size_of::<Visit>();
        let tasks = (spare / 100 * tasks / Smallest::TASK_BYTES).min(MOST - 1);
        let choices = (spare - tasks * Smallest::TASK_BYTES) / (Smallest::CHOICE_BYTES + 4 * words);
        Self { words, tasks: least.tasks + tasks, choices: least.choices + choices, visits }
    }

    fn bytes(&self) -> usize {
        size_of::<Smallest>() - Smallest::TASK_BYTES - Smallest::CHOICE_BYTES
            + 4 * self.words
            + self.tasks * Smallest::TASK_BYTES
            + self.choices * (Smallest::CHOICE_BYTES + 4 * self.words)
            + self.visits * size_of::<Visit>()
    }
}

/// Reads the two files, passes their warnings on, and bakes them in that way.
pub(super) fn bake(
    domain: &Path,
    problem: &Path,
    way: fn(&Hddl) -> Result<Vec<u8>, thimble_bake::Error>,
) -> Result<Vec<u8>> {
    progress::while_doing("Reading the problem", |progress| {
        let hddl = Hddl::read(domain, problem)?;
        progress
            .pause(|| hddl.warnings().iter().for_each(|warning| eprintln!("warning: {warning}")));
        Ok(way(&hddl)?)
    })
}

pub(crate) fn run(options: &Options) -> Result<Exit> {
    let way = if options.why { Hddl::bake_for_tracing } else { Hddl::bake };
    let bytes = bake(&options.domain, &options.problem, way)?;
    let problem = Problem::<State>::open(&bytes)?;
    let (memory, words) =
        (usize::try_from(options.memory).unwrap_or(usize::MAX), problem.state_words());
    let (mut planner, mut credits) = (Box::<HostPlanner>::default(), 0);
    planner.set_preference(Preference::Simplest);
    let mut ceiling = None;
    for shares in SHARES {
        let capacities = Capacities::within(memory, words, shares);
        if capacities.bytes() > memory {
            break;
        }
        planner.set_limits(capacities.tasks, capacities.choices);
        planner.start(problem.initial_state(vec![0; words])?, problem.root());
        let (visits, before) = (&mut vec![Visit::EMPTY; capacities.visits], credits);
        let answer = match options.why {
            true => {
                let traced = problem.traced(|trace| explain(&problem, &trace));
                search(&mut planner, &traced, visits, &mut credits, options.effort, |_| {})?
            }
            false => {
                progress::while_doing("Planning, with this much of --effort spent", |progress| {
                    search(&mut planner, &problem, visits, &mut credits, options.effort, |spent| {
                        progress.set(spent)
                    })
                })?
            }
        };
        match answer {
            Ok(()) => {
                print(&problem, &planner, &mut io::BufWriter::new(io::stdout().lock()))?;
                let used = Capacities {
                    tasks: planner.peak_tasks(),
                    choices: planner.peak_choices(),
                    ..capacities
                };
                let Capacities { tasks, choices, visits, .. } = used;
                let [credits, bytes] =
                    [credits - before, used.bytes() as u64].map(|it| it.separate_with_commas());
                eprintln!(
                    "{credits} credits in {bytes} bytes: Planner<[u32; {words}], Task, {tasks}, {choices}> and [Visit; {visits}]"
                );
                return Ok(Exit::Done);
            }
            Err(PlanError::NoPlan) => {
                eprintln!(
                    "there is no plan{}",
                    if options.why { "" } else { "; --why shows what was tried" }
                );
                return Ok(Exit::Unmet);
            }
            Err(why) => {
                let (what, most) = match why {
                    PlanError::TooManyTasks => ("tasks", capacities.tasks),
                    _ => ("open choices", capacities.choices),
                };
                ceiling = ceiling.or((most >= MOST).then_some(what));
                if capacities.tasks.min(capacities.choices) >= MOST {
                    break;
                }
            }
        }
    }
    if let Some(what) = ceiling {
        let most = MOST.separate_with_commas();
        bail!(OutOfMemory(format!(
            "no plan was found within the ceiling of {most} {what}, but there may be one; split the problem into smaller ones"
        )));
    }
    let memory = memory.separate_with_commas();
    bail!(OutOfMemory(format!(
        "no plan was found within {memory} bytes, but there may be one; raise --memory"
    )))
}

fn search(
    planner: &mut HostPlanner,
    domain: &impl Keyed<State = State, Task = Task>,
    visits: &mut [Visit],
    credits: &mut u64,
    effort: u32,
    show: impl Fn(f64),
) -> Result<Result<(), PlanError>> {
    const GIGA: u32 = 1_000_000_000;
    while *credits < u64::from(effort) * u64::from(GIGA) {
        show(*credits as f64 / f64::from(effort) / f64::from(GIGA));
        let mut budget = Budget::new(GIGA);
        let poll = planner.step_remembering(domain, visits, &mut budget);
        *credits += u64::from(GIGA - budget.remaining() + budget.overdraft());
        if let Poll::Ready(answer) = poll {
            return Ok(answer.map(drop));
        }
    }
    bail!(OutOfMemory(format!(
        "no plan was found within {effort} thousand million credits, but there may be one; raise --effort"
    )))
}

fn explain(problem: &Problem<'_, State>, trace: &Trace<'_, Task>) {
    // In one write, since standard error is not buffered.
    let line = format!(
        "{}{}: {}\n",
        "  ".repeat(trace.depth().min(100)),
        label(problem, trace.task),
        trace.event
    );
    let _ = io::stderr().write_all(line.as_bytes());
}

fn label(problem: &Problem<'_, State>, task: Task) -> String {
    match (problem.name(task), problem.method_name(task, 0)) {
        ("", method) => format!("({method})"),
        _ => problem.show(task).to_string(),
    }
}

fn print(
    problem: &Problem<'_, State>,
    planner: &HostPlanner,
    out: &mut impl Write,
) -> io::Result<()> {
    // The baker's own tasks have no name. What comes of one takes its place.
    let (parts, unnamed): (Vec<_>, Vec<_>) =
        planner.decomposition().partition(|part| !problem.name(part.task).is_empty());
    let unnamed = HashMap::<_, _>::from_iter(unnamed.iter().map(|it| (it.id, it.parent)));
    let mut children = Vec::from_iter(parts.iter().map(|part| {
        match part.parent.and_then(|parent| Some((unnamed.get(&parent).copied()??, parent))) {
            Some((above, place)) => (Some(above), place, part.id),
            None => (part.parent, part.id, part.id),
        }
    }));
    children.sort_unstable();
    let mut subtasks = HashMap::<_, String>::new();
    for (parent, _, id) in children {
        *subtasks.entry(parent).or_default() += &format!(" {id}");
    }
    let subtasks = |id| subtasks.get(&Some(id)).map_or("", String::as_str);
    writeln!(out, "==>")?;
    for step in planner.steps() {
        writeln!(out, "{} {}", step.id, problem.show(step.task))?;
    }
    writeln!(out, "root{}", subtasks(0))?;
    for part in parts {
        if let Role::Method(number) = part.role {
            let (task, method) = (problem.show(part.task), problem.method_name(part.task, number));
            writeln!(out, "{} {task} -> {method}{}", part.id, subtasks(part.id))?;
        }
    }
    writeln!(out, "<==")?;
    out.flush()
}

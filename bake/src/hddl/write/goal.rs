//! The two sections by which the planner notices that the `:goal` is lost.

use super::method::arguments;
use super::{Pool, Writer, list};
use crate::Error;
use crate::hddl::achievers::{Achiever, Kind, achievers};
use crate::hddl::model::{Literal, Task, Term};

/// In an achiever's pattern: any object will do, or one follows.
const ANY: u8 = 254;
const OBJECT: u8 = 255;

/// Each task's list of achievers is read in one piece, so only so many kinds of fact are watched.
const MOST_KINDS: usize = 4;

impl Writer<'_> {
    /// Both are empty if no action can undo any of the goal.
    pub(super) fn goal(&mut self) -> Result<[Vec<u8>; 2], Error> {
        let model = self.model;
        let Some(goal_task) = model.goal else { return Ok(Default::default()) };
        let goal = &model.tasks[goal_task].methods()[0].conditions;
        let undone = Vec::from_iter(model.tasks.iter().flat_map(Task::effects).filter_map(undoes));
        let wanted = |kind: Kind| {
            goal.iter().filter(move |it| (it.predicate, it.is_positive) == (Some(kind.0), kind.1))
        };
        let mut kinds =
            Vec::from_iter(undone.into_iter().filter(|&kind| wanted(kind).next().is_some()));
        kinds.sort_by_cached_key(|&kind| (usize::MAX - wanted(kind).count(), kind));
        kinds.dedup();
        kinds.truncate(MOST_KINDS);
        if kinds.is_empty() {
            return Ok(Default::default());
        }
        let masks =
            Vec::from_iter(kinds.iter().map(|&kind| self.facts.add_mask(kind.0, wanted(kind))));

        let (mut table, mut code) = (Vec::new(), Pool::new("lists for the goal"));
        for ((number, task), achievers) in
            model.tasks.iter().enumerate().zip(achievers(model, &kinds))
        {
            let mut watches = Vec::new();
            for effect in task.effects() {
                let Some(kind) = kinds.iter().position(|&kind| Some(kind) == undoes(effect)) else {
                    continue;
                };
                let kept = Literal { is_positive: !effect.is_positive, ..effect.clone() };
                let name = self.condition_name(format!(
                    "{} for the goal",
                    self.text(&kept, &task.parameters)
                ))?;
                let is_wanted = self.facts.address_in(masks[kind], effect).bytes(true, false, name);
                watches.push([vec![kind as u8 + 1], arguments(&effect.terms), is_wanted].concat());
            }
            let records = achievers.iter().map(|it| self.achiever(it, &kinds, &mut code));
            let achievers = list(records.collect::<Result<_, _>>()?);
            table.extend(code.add(list(watches))?);
            table.extend(if number == goal_task { [u8::MAX; 2] } else { code.add(achievers)? });
        }
        Ok([table, code.bytes])
    }

    fn achiever(
        &self,
        achiever: &Achiever,
        kinds: &[Kind],
        code: &mut Pool,
    ) -> Result<Vec<u8>, Error> {
        let needs = achiever
            .needs
            .iter()
            .map(|it| self.facts.address(it).bytes(it.is_positive, false, [0; 2]));
        let [low, high] = code.add(list(needs.collect()))?;
        let kind = kinds.iter().take_while(|&&kind| kind != achiever.kind).count() as u8 + 1;
        let pattern = achiever.pattern.iter().flat_map(|&term| match term {
            None => [ANY, 0],
            Some(Term::Variable(index)) => [index as u8, 0],
            Some(Term::Object(number)) => [OBJECT, number as u8],
        });
        Ok([kind, low, high, achiever.pattern.len() as u8].into_iter().chain(pattern).collect())
    }
}

fn undoes(effect: &Literal) -> Option<Kind> {
    Some((effect.predicate?, !effect.is_positive))
}

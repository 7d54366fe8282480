//! A method: the order in which its variables are bound, what is tested after each, and its subtasks.

use std::cmp::Reverse;

use super::facts::span;
use super::{Writer, list};
use crate::Error;
use crate::hddl::model::{Literal, Method, Subtask, Task, Term, Variable, renumber};

/// In a subtask's arguments: an object follows, not a variable.
const OBJECT: u8 = u8::MAX;

/// How many places back a subtask can name each task that it waits for.
const NEAR: usize = 15;

/// A condition, and whether it is foreseen rather than the method's own.
type Test = (Literal, bool);

impl Writer<'_> {
    pub(super) fn method(&mut self, task: &Task, method: &Method) -> Result<[u8; 2], Error> {
        let own = method.conditions.iter().map(|it| (it.clone(), false));
        let tests =
            Vec::from_iter(own.chain(self.foresight.of(method).into_iter().map(|it| (it, true))));
        let arity = task.parameters.len();
        let order = binding_order(method, arity, &tests);
        let variables = Vec::from_iter(order.iter().map(|&old| method.variables[old].clone()));
        let renumbered = |terms: &[Term]| {
            let mut terms = terms.to_vec();
            renumber(&mut terms, &order);
            terms
        };

        // Level 0 tests the task's arguments, and each later one binds one more variable.
        let level = |index: usize| (index + 1).saturating_sub(arity);
        let mut levels = vec![vec![]; 1 + variables.len() - arity];
        for (index, Variable { name, objects }) in variables.iter().enumerate() {
            let offered = task
                .parameters
                .get(index)
                .map_or(span(objects).len().max(1), |it| it.objects.count_ones(..));
            if objects.count_ones(..) < offered {
                let name = self.condition_name(format!("the type of {name}"))?;
                levels[level(index)]
                    .push(self.facts.membership(index, objects).bytes(true, false, name));
            }
        }
        for (test, is_foreseen) in tests {
            let test = Literal { terms: renumbered(&test.terms), ..test };
            levels[test.variables().max().map_or(0, level)].push(self.literal(
                &test,
                &variables,
                is_foreseen,
            )?);
        }
        let levels = levels
            .into_iter()
            .map(|tests| self.code.add(list(tests)))
            .collect::<Result<Vec<_>, _>>()?;

        let mut subtasks = Vec::from((method.subtasks.len() as u16).to_le_bytes());
        for (place, Subtask { task, terms, .. }) in method.subtasks.iter().enumerate() {
            subtasks.extend(
                [(*task as u16).to_le_bytes(), freedom(method, place)?.to_le_bytes()].concat(),
            );
            subtasks.extend(arguments(&renumbered(terms)));
        }
        let shape = [method.is_ordered().into(), (variables.len() - arity) as u8];
        let head = [self.name(&method.name)?, self.code.add(subtasks)?, levels[0], shape].concat();
        self.code.add([head, wheels(method, &variables[arity..], &levels[1..])?].concat())
    }
}

/// How many there are, and each.
pub(super) fn arguments(terms: &[Term]) -> Vec<u8> {
    let each = terms.iter().flat_map(|&term| match term {
        Term::Variable(index) => vec![index as u8],
        Term::Object(number) => vec![OBJECT, number as u8],
    });
    [terms.len() as u8].into_iter().chain(each).collect()
}

/// The task's arguments, and then each time the variable that lets the most conditions be tested, or
/// else has the fewest objects. One that nothing uses is left out, if it has an object to stand for.
fn binding_order(method: &Method, arity: usize, tests: &[Test]) -> Vec<usize> {
    let terms =
        tests.iter().map(|test| &test.0.terms).chain(method.subtasks.iter().map(|it| &it.terms));
    let is_needed = |&index: &usize| {
        method.variables[index].objects.is_clear()
            || terms.clone().flatten().any(|&it| it == Term::Variable(index))
    };
    let mut order = Vec::from_iter(0..arity);
    loop {
        let merit = |&next: &usize| {
            let is_bound = |index| index == next || order.contains(&index);
            let testable = tests.iter().map(|test| &test.0);
            let testable = testable
                .filter(|it| it.variables().any(|it| it == next) && it.variables().all(is_bound));
            // Few facts are true, so a positive condition prunes far more than a negative one.
            let pruning: usize = testable.map(|it| if it.is_positive { 4 } else { 1 }).sum();
            let count = method.variables[next].objects.count_ones(..);
            (count > 1, Reverse(pruning), count)
        };
        let free = (arity..method.variables.len()).filter(|index| !order.contains(index));
        let Some(next) = free.filter(is_needed).min_by_key(merit) else { return order };
        order.push(next);
    }
}

/// Each free variable's record. The planner keeps a binding in 32 bits.
fn wheels(
    method: &Method,
    variables: &[Variable],
    conditions: &[[u8; 2]],
) -> Result<Vec<u8>, Error> {
    let bits = |variable: &Variable| span(&variable.objects).len().next_power_of_two().ilog2();
    let mut shift: u32 = variables.iter().map(bits).sum();
    if shift > u32::BITS {
        return Err(Error::Invalid(format!(
            "{} takes {shift} bits to bind its variables, and at most 32 are allowed; move some of them into a subtask",
            method.label
        )));
    }
    let record = |(variable, &[low, high]): (&Variable, &[u8; 2])| {
        let range = span(&variable.objects);
        shift -= bits(variable);
        [
            range.start as u8,
            range.len() as u8,
            shift as u8,
            ((1_u32 << bits(variable)) - 1) as u8,
            low,
            high,
        ]
    };
    Ok(variables.iter().zip(conditions).flat_map(record).collect())
}

/// A bit for each of the near subtasks that one need not wait for, and the top bit for all the rest.
fn freedom(method: &Method, place: usize) -> Result<u16, Error> {
    let after = &method.subtasks[place].after;
    let first_near = place.saturating_sub(NEAR);
    let near = (first_near..place).filter(|&earlier| !after.contains(earlier));
    let bits = near.map(|earlier| 1 << (place - earlier - 1)).sum();
    let waited = || (first_near..place).filter(|&near| after.contains(near));
    let is_implied = |far| waited().any(|near| method.subtasks[near].after.contains(far));
    let mut far = after.ones().take_while(|&earlier| earlier < first_near);
    if after.count_ones(..) - waited().count() == first_near {
        Ok(bits)
    } else if far.all(is_implied) {
        Ok(bits | 1 << NEAR)
    } else {
        Err(Error::Invalid(format!(
            "{} has a subtask that waits for some but not all of those more than {NEAR} places before it; list it nearer to those that it waits for",
            method.label
        )))
    }
}

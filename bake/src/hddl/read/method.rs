//! Methods, and the network of tasks that a problem begins with.

use fixedbitset::FixedBitSet;
use plan_core::htn::hddl::MAX_VARIABLES;

use super::declarations::Scope;
use super::late::bind_late;
use super::{Fields, Form, Names, Reader, order};
use crate::Error;
use crate::hddl::model::{Body, Literal, Method, Subtask, Term, Variable, renumber};
use crate::text::quote;

const SUBTASKS: &[&str] = &[":subtasks", ":tasks", ":ordered-subtasks", ":ordered-tasks"];
const ORDERING: &[&str] = &[":ordering", ":order"];
const NETWORK: [&[&str]; 4] = [&[":parameters"], SUBTASKS, ORDERING, &[":constraints"]];

/// Ordering takes time and memory with the square of this.
const MAX_SUBTASKS: usize = 500;

impl Reader {
    pub(super) fn read_method(&mut self, name: &Form<'_>, items: &[Form<'_>]) -> Result<(), Error> {
        let fields =
            Fields::new(items, &[&NETWORK[..], &[&[":task"], &[":precondition"]]].concat())?;
        let call = fields
            .get(":task")
            .ok_or_else(|| name.error("this method has no `:task`"))?
            .call("a task")?;
        let task = self.task_names.find(call.0)?;
        let (mut method, scope) = self.read_body(&fields)?;
        let check = |method: &Method| match method.variables.len() {
            count if count > MAX_VARIABLES => Err(name.error(format!(
                "it has {count} variables, and at most {MAX_VARIABLES} are allowed"
            ))),
            _ => Ok(()),
        };
        check(&method)?;
        let parameters = &self.tasks[task].parameters;
        put_arguments_first(
            &mut method,
            &self.declared.arguments(call, parameters, &scope)?,
            parameters,
        );
        check(&method)?;
        let Body::Compound(methods) = &mut self.tasks[task].body else {
            return Err(call.0.error(format!(
                "{} is an action, and only a task can have methods",
                quote(call.0.source())
            )));
        };
        let label = name.remark(format!("the method `{}`", name.source()));
        methods.push(Method { name: name.source().into(), label, ..method });
        Ok(())
    }

    pub(super) fn read_network(
        &mut self,
        keyword: &Form<'_>,
        items: &[Form<'_>],
    ) -> Result<Method, Error> {
        let fields = Fields::new(items, &NETWORK)?;
        let mut method =
            Method { label: keyword.remark("the `:htn`"), ..self.read_body(&fields)?.0 };
        self.tasks.extend(bind_late(&mut method, self.tasks.len()));
        match fields.get(":parameters").filter(|_| method.variables.len() > MAX_VARIABLES) {
            Some(list) => Err(list.error(format!(
                "the `:htn` may have at most {MAX_VARIABLES} variables that several tasks or its constraints use"
            ))),
            None => Ok(method),
        }
    }

    fn read_body(&self, fields: &Fields<'_, '_>) -> Result<(Method, Scope), Error> {
        let scope = self.declared.parameters(fields.get(":parameters"))?;
        let conditions = self.declared.conditions(fields.get(":precondition"), &scope)?;
        let mut method =
            Method { variables: scope.variables.clone(), conditions, ..Method::default() };
        for constraint in
            fields.get(":constraints").map_or(Ok(vec![]), |it| it.conjuncts("constraints"))?
        {
            self.read_constraint(constraint, &scope, &mut method)?;
        }

        let (mut labels, mut subtasks) = (Names::new("subtask"), vec![]);
        let entry = fields.entry(SUBTASKS);
        for item in entry.map_or(Ok(vec![]), |(_, list)| list.conjuncts("subtasks"))? {
            if subtasks.len() == MAX_SUBTASKS {
                return Err(item.error(format!("at most {MAX_SUBTASKS} subtasks are allowed")));
            }
            let call = match item.call("a subtask")? {
                (label, [call]) if call.is_list() => {
                    labels.add(label, subtasks.len()).and(call.call("a task"))?
                }
                call => call,
            };
            let task = self.task_names.find(call.0)?;
            let parameters = &self.tasks[task].parameters;
            let terms = self.declared.arguments(call, parameters, &scope)?;
            for (term, parameter) in terms.iter().zip(parameters) {
                if let &Term::Variable(index) = term {
                    method.variables[index].objects.intersect_with(&parameter.objects);
                }
            }
            subtasks.push(Subtask { task, terms, after: FixedBitSet::new() });
        }
        let is_ordered = entry.is_some_and(|(key, _)| SUBTASKS[2..].iter().any(|it| key.is(it)));
        method.subtasks =
            order::sort(subtasks, is_ordered, &labels, fields.entry(ORDERING).map(|it| it.1))?;
        Ok((method, scope))
    }

    /// `(sortof ?variable - type)`, the same with `typeof`, or any condition.
    fn read_constraint(
        &self,
        form: &Form<'_>,
        scope: &Scope,
        method: &mut Method,
    ) -> Result<(), Error> {
        let (inner, is_positive) = match form.list("a constraint")? {
            [not, inner] if not.is("not") => (inner, false),
            _ => (form, true),
        };
        match inner.list("a constraint")? {
            [word, rest @ ..]
                if word.is("sortof")
                    || word.is("typeof")
                        && self.declared.predicate_names.get("typeof").is_none() =>
            {
                let ([variable, _, _], true) = (rest, rest.get(1).is_some_and(|it| it.is("-")))
                else {
                    return Err(
                        inner.error(format!("expected `({} ?VARIABLE - TYPE)`", word.source()))
                    );
                };
                let (index, sort) =
                    (scope.names.find(variable)?, self.declared.objects_of(&rest[2..])?);
                let objects = &mut method.variables[index].objects;
                if is_positive {
                    objects.intersect_with(&sort)
                } else {
                    objects.difference_with(&sort)
                }
            }
            _ => method.conditions.extend(self.declared.conditions(Some(form), scope)?),
        }
        Ok(())
    }
}

/// Renumbers the variables so that the task's arguments are the first. An argument that is an object,
/// or a variable for the second time, gets one of its own and an equality.
fn put_arguments_first(method: &mut Method, arguments: &[Term], parameters: &[Variable]) {
    let mut order = vec![];
    for (&argument, parameter) in arguments.iter().zip(parameters) {
        let index = match argument {
            Term::Variable(index) if !order.contains(&index) => index,
            _ => {
                let terms = vec![Term::Variable(method.variables.len()), argument];
                method.conditions.push(Literal { predicate: None, terms, is_positive: true });
                method.variables.push(parameter.clone());
                method.variables.len() - 1
            }
        };
        method.variables[index].objects.intersect_with(&parameter.objects);
        order.push(index);
    }
    let rest = Vec::from_iter((0..method.variables.len()).filter(|index| !order.contains(index)));
    order.extend(rest);
    method.variables = order.iter().map(|&index| method.variables[index].clone()).collect();
    method.conditions.iter_mut().for_each(|condition| renumber(&mut condition.terms, &order));
    method.subtasks.iter_mut().for_each(|subtask| renumber(&mut subtask.terms, &order));
}

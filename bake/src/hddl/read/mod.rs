//! From nested lists to a checked model. Sections may come in any order, so names are declared first.

mod declarations;
mod formula;
mod late;
mod method;
mod names;
mod order;

use fixedbitset::FixedBitSet;
use plan_core::htn::hddl::MAX_ARGUMENTS;

use self::declarations::Declarations;
use self::names::Names;
use super::model::{Body, Method, Model, Subtask, Task};
use super::syntax::Form;
use crate::Error;
use crate::text::quote;

const DOMAIN_SECTIONS: [&str; 7] =
    [":requirements", ":types", ":constants", ":predicates", ":task", ":method", ":action"];
const PROBLEM_SECTIONS: [&str; 6] =
    [":domain", ":requirements", ":objects", ":htn", ":init", ":goal"];

/// Foresight takes a bit for each pair of them.
const MAX_TASKS: usize = 2_000;

/// A whole file: `(define (KIND NAME) SECTION…)`.
struct Definition<'f, 'a> {
    whole: &'f Form<'a>,
    name: &'f Form<'a>,
    sections: Vec<(&'f Form<'a>, &'f [Form<'a>])>,
}

impl<'f, 'a> Definition<'f, 'a> {
    fn new(whole: &'f Form<'a>, kind: &str, known: &[&str]) -> Result<Self, Error> {
        let (define, rest) = whole.call("`define`")?;
        let title = rest.first().filter(|_| define.is("define"));
        let title =
            title.ok_or_else(|| define.error(format!("expected `define ({kind} NAME)`")))?;
        let name = match title.list(&format!("`{kind} NAME`"))? {
            [word, name] if word.is(kind) => name,
            _ => return Err(title.error(format!(
                "expected `({kind} NAME)`; the domain's file comes first, and then the problem's"
            ))),
        };
        let section = |form: &'f Form<'a>| {
            let (keyword, items) = form.call("a section")?;
            match keyword.source().to_ascii_lowercase().as_str() {
                word if known.contains(&word) => Ok((keyword, items)),
                ":constraints" | ":functions" if items.iter().all(Form::says_nothing) => {
                    Ok((keyword, items))
                }
                ":functions" | ":metric" => Err(form.unsupported("numbers or action costs")),
                ":durative-action" | ":durative-method" => Err(form.unsupported("durations")),
                ":derived" => Err(form.unsupported("derived predicates")),
                ":constraints" => Err(form.unsupported("constraints on a whole plan")),
                word => Err(keyword.error(format!(
                    "a {kind} has no section {}; expected one of {}",
                    quote(word),
                    known.join(" ")
                ))),
            }
        };
        Ok(Self { whole, name, sections: rest[1..].iter().map(section).collect::<Result<_, _>>()? })
    }

    /// Each section of a kind: its keyword and its items.
    fn all(&self, keyword: &str) -> impl Iterator<Item = (&'f Form<'a>, &'f [Form<'a>])> {
        self.sections.iter().copied().filter(move |(word, _)| word.is(keyword))
    }

    fn items(&self, keyword: &str) -> impl Iterator<Item = &'f Form<'a>> {
        self.all(keyword).flat_map(|(_, items)| items)
    }
}

/// A list of `:key value`, in any order.
struct Fields<'f, 'a>(Vec<(&'f Form<'a>, &'f Form<'a>)>);

impl<'f, 'a> Fields<'f, 'a> {
    /// Each of `known` is the ways of writing one key.
    fn new(items: &'f [Form<'a>], known: &[&[&str]]) -> Result<Self, Error> {
        let mut fields = Self(vec![]);
        for pair in items.chunks(2) {
            let key = &pair[0];
            let word = key.word("a keyword")?;
            let Some(spellings) = known.iter().find(|all| all.iter().any(|it| key.is(it))) else {
                let lacking = match word.to_ascii_lowercase().as_str() {
                    ":causal-links" | ":causallinks" => "causal links",
                    ":effect" => "effects except those of actions",
                    ":precondition" => "conditions except those of methods and actions",
                    _ => {
                        let known = known.concat().join(" ");
                        return Err(
                            key.error(format!("expected one of {known}, not {}", quote(word)))
                        );
                    }
                };
                if pair.get(1).is_some_and(Form::says_nothing) {
                    continue;
                }
                return Err(key.unsupported(lacking));
            };
            if fields.entry(spellings).is_some() {
                return Err(key.error(format!("`{word}` is given twice")));
            }
            fields.0.push((
                key,
                pair.get(1).ok_or_else(|| key.error(format!("`{word}` needs a value")))?,
            ));
        }
        Ok(fields)
    }

    fn entry(&self, spellings: &[&str]) -> Option<(&'f Form<'a>, &'f Form<'a>)> {
        self.0.iter().copied().find(|(key, _)| spellings.iter().any(|it| key.is(it)))
    }

    fn get(&self, key: &str) -> Option<&'f Form<'a>> {
        self.entry(&[key]).map(|(_, value)| value)
    }
}

/// A section's name, and the rest of it.
fn named<'f, 'a>(
    (keyword, items): (&'f Form<'a>, &'f [Form<'a>]),
) -> Result<(&'f Form<'a>, &'f [Form<'a>]), Error> {
    let name =
        items.split_first().filter(|(name, _)| !name.is_list() && !name.source().starts_with(':'));
    name.ok_or_else(|| keyword.error(format!("`{}` needs a name", keyword.source())))
}

struct Reader {
    declared: Declarations,
    task_names: Names,
    tasks: Vec<Task>,
    goal: Option<usize>,
}

pub(super) fn read(domain: &Form<'_>, problem: &Form<'_>) -> Result<(Model, Vec<String>), Error> {
    let domain = Definition::new(domain, "domain", &DOMAIN_SECTIONS)?;
    let problem = Definition::new(problem, "problem", &PROBLEM_SECTIONS)?;
    let others = problem.items(":domain").filter(|name| !name.is(domain.name.source()));
    let warnings = others.map(|name| {
        let cause = format!(
            "the problem is for the domain {}, but this one is {}",
            quote(name.source()),
            quote(domain.name.source())
        );
        name.remark(cause)
    });
    let mut warnings = Vec::from_iter(warnings);

    let declared = Declarations::new(&domain, &problem)?;
    let mut reader =
        Reader { declared, task_names: Names::new("task or action"), tasks: vec![], goal: None };
    reader.add_unnamed(Method::default());
    domain.all(":task").try_for_each(|section| reader.read_task(named(section)?, false))?;
    domain.all(":action").try_for_each(|section| reader.read_task(named(section)?, true))?;
    let mut method_names = Names::new("method");
    for section in domain.all(":method") {
        let (name, items) = named(section)?;
        method_names.add(name, 0)?;
        reader.read_method(name, items)?;
    }
    reader.read_root(&problem)?;
    let initial =
        problem.items(":init").map(|fact| reader.declared.fact(fact)).collect::<Result<_, _>>()?;

    let Declarations { objects, mut predicates, twins, .. } = reader.declared;
    warnings.extend([twins, reader.task_names.twins].concat());
    for predicate in
        reader.tasks.iter().flat_map(Task::effects).filter_map(|effect| effect.predicate)
    {
        predicates[predicate].changes = true;
    }
    let mut model = Model { objects, predicates, tasks: reader.tasks, initial, goal: reader.goal };
    let_others_in_after_conditions(&mut model);
    Ok((model, warnings))
}

fn unnamed(method: Method) -> Task {
    Task { name: String::new(), parameters: vec![], body: Body::Compound(vec![method]) }
}

impl Reader {
    fn add_unnamed(&mut self, method: Method) -> usize {
        self.tasks.push(unnamed(method));
        self.tasks.len() - 1
    }

    fn read_task(
        &mut self,
        (name, items): (&Form<'_>, &[Form<'_>]),
        is_action: bool,
    ) -> Result<(), Error> {
        let known: &[&[&str]] = &[&[":parameters"], &[":precondition"], &[":effect"]];
        let fields = Fields::new(items, if is_action { known } else { &known[..1] })?;
        let scope = match fields.get(":parameters") {
            Some(list) if !is_action => self.declared.signature(list.list("parameters")?)?,
            list => self.declared.parameters(list)?,
        };
        if scope.variables.len() > MAX_ARGUMENTS {
            return Err(name.error(format!(
                "it has {} parameters, and at most {MAX_ARGUMENTS} are allowed",
                scope.variables.len()
            )));
        }
        if self.tasks.len() > MAX_TASKS {
            return Err(name.error(format!("at most {MAX_TASKS} tasks and actions are allowed")));
        }
        let body = match is_action {
            true => Body::Action {
                conditions: self.declared.conditions(fields.get(":precondition"), &scope)?,
                effects: self.declared.effects(fields.get(":effect"), &scope)?,
            },
            false => Body::Compound(vec![]),
        };
        self.task_names.add(name, self.tasks.len())?;
        self.tasks.push(Task { name: name.source().into(), parameters: scope.variables, body });
        Ok(())
    }

    /// The root's one method is the problem's tasks, and then a test of its goal.
    fn read_root(&mut self, problem: &Definition<'_, '_>) -> Result<(), Error> {
        let mut networks = problem.all(":htn");
        let missing = || {
            problem.whole.error("the problem has no `:htn`; Thimble plans tasks, not a bare goal")
        };
        let (keyword, items) = networks.next().ok_or_else(missing)?;
        let mut root = self.read_network(keyword, items)?;
        if let Some((second, _)) = networks.next() {
            return Err(second.error("`:htn` is given twice"));
        }
        let (scope, mut conditions) = (self.declared.parameters(None)?, vec![]);
        for goal in problem.items(":goal") {
            conditions.extend(self.declared.conditions(Some(goal), &scope)?);
        }
        if !conditions.is_empty() {
            let task =
                self.add_unnamed(Method { name: "goal".into(), conditions, ..Method::default() });
            self.goal = Some(task);
            root.subtasks.push(Subtask {
                task,
                terms: vec![],
                after: (0..root.subtasks.len()).collect(),
            });
        }
        self.tasks[0] = unnamed(Method { name: "htn".into(), ..root });
        Ok(())
    }
}

/// The planner goes straight from a method's condition to its first subtask. In HDDL, unordered tasks
/// may come between the two. They may after any task, so an empty one is put there.
fn let_others_in_after_conditions(model: &mut Model) {
    if model.tasks.iter().flat_map(Task::methods).all(Method::is_ordered) {
        return;
    }
    let mut tasks = std::mem::take(&mut model.tasks);
    let pause = Subtask { task: tasks.len(), terms: vec![], after: FixedBitSet::new() };
    for task in &mut tasks {
        let Body::Compound(methods) = &mut task.body else { continue };
        for method in methods.iter_mut().filter(|method| !method.subtasks.is_empty()) {
            if method.conditions.iter().any(|condition| model.changes(condition)) {
                for Subtask { after, .. } in &mut method.subtasks {
                    *after = after.ones().map(|place| place + 1).chain([0]).collect();
                }
                method.subtasks.insert(0, pause.clone());
            }
        }
    }
    tasks.push(unnamed(Method { name: "pause".into(), ..Method::default() }));
    model.tasks = tasks;
}

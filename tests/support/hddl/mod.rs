//! Replays a plan and its decomposition, in the IPC 2020 format, against the HDDL text. It shares no
//! code with the baker or the planner, and tries every binding by brute force.

mod source;

use std::collections::{BTreeSet, HashMap};

use self::source::{Term, typed};

type State = BTreeSet<Vec<String>>;
type Binding = HashMap<String, String>;

/// One line of a plan.
#[derive(Default)]
struct Line {
    call: Vec<String>,
    method: Option<String>,
    subtasks: Vec<String>,
    /// An action's place in the plan.
    step: Option<usize>,
}

struct Checker<'a> {
    source: &'a Term,
    lines: HashMap<String, Line>,
    /// The state before each action, and after the last.
    states: Vec<State>,
}

/// Says what is wrong with a plan, if anything is.
pub fn check(domain: &str, problem: &str, plan: &str) -> Result<(), String> {
    let source = &Term::read(&format!("{domain}\n{problem}"));
    let facts = source.sections(":init").flat_map(Term::rest).map(|it| ground(it, &Binding::new()));
    let mut checker = Checker { source, lines: HashMap::new(), states: vec![facts.collect()] };
    let plan = plan.to_lowercase();
    let body = plan.split_once("==>").and_then(|it| it.1.split_once("<==")).ok_or("no plan")?.0;
    body.lines().filter(|line| !line.trim().is_empty()).try_for_each(|line| checker.read(line))?;

    let mut used =
        Vec::from_iter(checker.lines.values().flat_map(|line| &line.subtasks).map(String::as_str));
    let mut all = Vec::from_iter(checker.lines.keys().map(String::as_str));
    used.push("root");
    used.sort_unstable();
    all.sort_unstable();
    if used != all || checker.descendants("root").len() != all.len() {
        return Err("the tasks are not one tree".into());
    }
    let (last, mut goals) =
        (checker.states.len() - 1, source.sections(":goal").flat_map(Term::rest));
    if !goals.all(|goal| checker.holds(goal, &Binding::new(), &checker.states[last])) {
        return Err("the goal does not hold".into());
    }
    checker.decomposes("root", 0, last)
}

fn ground(call: &Term, binding: &Binding) -> Vec<String> {
    call.items.iter().map(|item| binding.get(&item.word).unwrap_or(&item.word).clone()).collect()
}

fn unify(pattern: &Term, call: &[String], binding: &Binding) -> Option<Binding> {
    let mut binding = binding.clone();
    for (item, word) in
        pattern.items.iter().zip(call).filter(|(item, _)| item.word.starts_with('?'))
    {
        binding.entry(item.word.clone()).or_insert(word.clone());
    }
    (ground(pattern, &binding) == call).then_some(binding)
}

impl Checker<'_> {
    fn read(&mut self, text: &str) -> Result<(), String> {
        let words = Vec::from_iter(text.split_whitespace().map(String::from));
        let line = match words.iter().position(|word| word == "->") {
            _ if words[0] == "root" => Line { subtasks: words[1..].into(), ..Line::default() },
            Some(arrow) => {
                let (method, subtasks) =
                    (Some(words[arrow + 1].clone()), words[arrow + 2..].into());
                self.arguments(":task", &words[1..arrow]).ok_or(format!("no such task: {text}"))?;
                Line { call: words[1..arrow].into(), method, subtasks, step: None }
            }
            None => {
                let (action, binding) = self
                    .arguments(":action", &words[1..])
                    .ok_or(format!("no such action: {text}"))?;
                let mut state = self.states.last().unwrap().clone();
                if !self.holds(action.field(&[":precondition"]), &binding, &state) {
                    return Err(format!("the precondition does not hold: {text}"));
                }
                for adds in [false, true] {
                    self.apply(action.field(&[":effect"]), &binding, adds, &mut state);
                }
                self.states.push(state);
                Line {
                    call: words[1..].into(),
                    step: Some(self.states.len() - 2),
                    ..Line::default()
                }
            }
        };
        self.lines
            .insert(words[0].clone(), line)
            .map_or(Ok(()), |_| Err(format!("an id is used twice: {text}")))
    }

    fn arguments(&self, keyword: &str, call: &[String]) -> Option<(&Term, Binding)> {
        let definition = self.source.named(keyword, &call[0])?;
        let parameters = typed(&definition.field(&[":parameters"]).items);
        let binding =
            parameters.iter().map(|it| it.0.into()).zip(call[1..].iter().cloned()).collect();
        let binding = self
            .bindings(&parameters, &binding)
            .pop()
            .filter(|_| parameters.len() + 1 == call.len())?;
        Some((definition, binding))
    }

    fn is_a(&self, kind: &str, wanted: &str) -> bool {
        let types = self.source.sections(":types").flat_map(|it| typed(it.rest()));
        let mut parents = types.filter(|&(child, parent)| child == kind && parent != kind);
        kind == wanted || wanted == "object" || parents.any(|(_, parent)| self.is_a(parent, wanted))
    }

    fn objects(&self, wanted: &str) -> impl Iterator<Item = &str> {
        let sections = self.source.sections(":constants").chain(self.source.sections(":objects"));
        sections
            .flat_map(|it| typed(it.rest()))
            .filter(move |it| self.is_a(it.1, wanted))
            .map(|it| it.0)
    }

    /// Every way to give the parameters objects of their types that agrees with `given`.
    fn bindings(&self, parameters: &[(&str, &str)], given: &Binding) -> Vec<Binding> {
        parameters.iter().fold(vec![given.clone()], |bindings, &(name, kind)| {
            let objects =
                self.objects(kind).filter(|it| given.get(name).is_none_or(|bound| bound == it));
            let with = |object: &str| {
                let entry = [(name.to_owned(), object.to_owned())];
                bindings.iter().map(move |it| it.clone().into_iter().chain(entry.clone()).collect())
            };
            objects.flat_map(with).collect()
        })
    }

    fn instances(&self, forall: &Term, binding: &Binding) -> Vec<Binding> {
        let (variables, mut outer) = (typed(&forall.items[1].items), binding.clone());
        outer.retain(|name, _| variables.iter().all(|it| it.0 != name));
        self.bindings(&variables, &outer)
    }

    fn holds(&self, formula: &Term, binding: &Binding, state: &State) -> bool {
        let words = ground(formula, binding);
        match formula.head() {
            "" | "and" => formula.rest().iter().all(|it| self.holds(it, binding, state)),
            "not" => !self.holds(&formula.items[1], binding, state),
            "forall" => self
                .instances(formula, binding)
                .iter()
                .all(|it| self.holds(&formula.items[2], it, state)),
            "=" => words[1] == words[2],
            "sortof" => self.objects(&words[3]).any(|it| it == words[1]),
            _ => state.contains(&words),
        }
    }

    fn apply(&self, effect: &Term, binding: &Binding, adds: bool, state: &mut State) {
        match effect.head() {
            "" | "and" => effect.rest().iter().for_each(|it| self.apply(it, binding, adds, state)),
            "forall" => self
                .instances(effect, binding)
                .iter()
                .for_each(|it| self.apply(&effect.items[2], it, adds, state)),
            "not" => state.retain(|fact| adds || *fact != ground(&effect.items[1], binding)),
            _ => state.extend(adds.then(|| ground(effect, binding))),
        }
    }

    fn descendants(&self, id: &str) -> Vec<&Line> {
        let line = &self.lines[id];
        line.subtasks.iter().flat_map(|it| self.descendants(it)).chain([line]).collect()
    }

    fn steps(&self, id: &str) -> impl Iterator<Item = usize> {
        self.descendants(id).into_iter().filter_map(|line| line.step)
    }

    /// Checks a task that must happen between two states.
    fn decomposes(&self, id: &str, from: usize, to: usize) -> Result<(), String> {
        let line = &self.lines[id];
        let (method, binding) = match (&line.method, line.step) {
            (_, Some(step)) if (from..to).contains(&step) => return Ok(()),
            (_, Some(_)) => return Err(format!("action {id} is out of order")),
            (Some(name), _) => {
                let method =
                    self.source.named(":method", name).ok_or(format!("no such method: {name}"))?;
                let binding = unify(method.field(&[":task"]), &line.call, &Binding::new());
                (method, binding.ok_or(format!("{name} is not for task {id}"))?)
            }
            (None, _) => (self.source.sections(":htn").next().unwrap(), Binding::new()),
        };
        let network = Network::new(method);
        let mut answer = Err(format!("the subtasks of {id} are not its method's"));
        for (ids, binding) in self.matches(&network.calls, line.subtasks.clone(), binding) {
            let bindings = self.bindings(&typed(&method.field(&[":parameters"]).items), &binding);
            let conditions = [":precondition", ":constraints"].map(|key| method.field(&[key]));
            let applies = |&at: &usize| {
                bindings
                    .iter()
                    .any(|it| conditions.iter().all(|all| self.holds(all, it, &self.states[at])))
            };
            let start = (from..=self.steps(id).fold(to, usize::min)).find(applies);
            answer = start.ok_or(format!("the method of {id} does not apply")).and_then(|start| {
                (0..ids.len()).try_for_each(|own| {
                    let before = network
                        .order
                        .iter()
                        .filter(|it| it.1 == own)
                        .flat_map(|it| self.steps(&ids[it.0]));
                    let after = network
                        .order
                        .iter()
                        .filter(|it| it.0 == own)
                        .flat_map(|it| self.steps(&ids[it.1]));
                    self.decomposes(
                        &ids[own],
                        before.map(|it| it + 1).fold(start, usize::max),
                        after.fold(to, usize::min),
                    )
                })
            });
            if answer.is_ok() {
                break;
            }
        }
        answer
    }

    /// Every way to give each of a method's subtasks one of the ids. Equal tasks make very many, so they come one at a time.
    fn matches<'a>(
        &'a self,
        calls: &'a [&Term],
        ids: Vec<String>,
        binding: Binding,
    ) -> Box<dyn Iterator<Item = (Vec<String>, Binding)> + 'a> {
        let Some((first, calls)) = calls.split_first() else {
            return Box::new(ids.is_empty().then(|| (vec![], binding)).into_iter());
        };
        Box::new((0..ids.len()).flat_map(move |at| {
            let mut others = ids.clone();
            let id = others.remove(at);
            let rest = unify(first, &self.lines[&id].call, &binding)
                .map(|it| self.matches(calls, others, it));
            rest.into_iter()
                .flatten()
                .map(move |(rest, binding)| ([vec![id.clone()], rest].concat(), binding))
        }))
    }
}

struct Network<'a> {
    calls: Vec<&'a Term>,
    /// Every pair of places of which the first must come before the second.
    order: BTreeSet<(usize, usize)>,
}

impl<'a> Network<'a> {
    fn new(method: &'a Term) -> Self {
        let ordered = method.field(&[":ordered-subtasks", ":ordered-tasks"]).conjuncts();
        let items = if ordered.is_empty() {
            method.field(&[":subtasks", ":tasks"]).conjuncts()
        } else {
            ordered
        };
        let calls =
            items.iter().map(|it| it.rest().first().filter(|it| it.word.is_empty()).unwrap_or(it));
        let place = |label: &Term| items.iter().position(|it| it.head() == label.word).unwrap();
        let pairs = method
            .field(&[":ordering"])
            .conjuncts()
            .iter()
            .map(|it| (place(&it.items[1]), place(&it.items[2])));
        let mut order = BTreeSet::from_iter(pairs.chain((1..ordered.len()).map(|it| (it - 1, it))));
        for middle in 0..items.len() {
            let known = order.clone();
            for &(first, _) in known.iter().filter(|it| it.1 == middle) {
                order.extend(known.iter().filter(|it| it.0 == middle).map(|it| (first, it.1)));
            }
        }
        Self { calls: calls.collect(), order }
    }
}

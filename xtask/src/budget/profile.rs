//! `--profile`: where a workload's cycles go, and whether its prices are right.

use anyhow::Result;
use indexmap::IndexMap;
use serde_json::{Value, json};
use thousands::Separable;

use super::board::Timer;
use super::functions::{self, Function};
use super::image::Image;
use super::report::{Calls, Cycles, Report};

/// A function with less of the cycles than one in so many is not given a row.
const SMALLEST_SHARE: u64 = 100;

pub(super) struct Profile {
    calls: IndexMap<String, Calls>,
    /// `None` if the emulator does not tell.
    functions: Option<Vec<Function>>,
    timer: Timer,
}

/// A table, for the terminal and for the page. The last cell of a row is text, and the rest figures.
pub(super) struct Sheet {
    pub(super) title: String,
    pub(super) header: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
}

impl Profile {
    pub(super) fn new(report: Report, image: &Image, timer: Timer) -> Result<Self> {
        let functions = report.instructions.map(|it| functions::costs(&it, image)).transpose()?;
        Ok(Self { calls: report.calls, functions, timer })
    }

    pub(super) fn sheets(&self) -> Vec<Sheet> {
        let functions = self.functions.as_ref().map(|functions| self.functions_sheet(functions));
        functions.into_iter().chain([self.calls_sheet()]).collect()
    }

    /// A sentence for each metered call that takes more than it pays for.
    pub(super) fn low_prices(&self) -> impl Iterator<Item = String> {
        self.calls.iter().filter_map(|(place, calls)| {
            let (which, busy, credits) = self.overrun(calls)?;
            let [busy, credits] = [busy, credits].map(|it| it.separate_with_commas());
            Some(format!(
                "The price at {place} is too low: {which} charged {credits} credits for {busy} {}. \
                 Raise what is charged there: the call's price, what its callbacks say that they cost, or in a whole frame your own work and the calls that take no budget.",
                self.busy_unit()
            ))
        })
    }

    pub(super) fn to_json(&self) -> Value {
        let cost = |name: &str, cycles: Cycles| json!({ "name": name, "cycles": cycles.total(), "stall_cycles": self.stalls(cycles) });
        let function = |function: &Function| {
            let mut row = cost(&function.name, function.cycles);
            row["inlined"] = function.inlined.iter().map(|(name, it)| cost(name, *it)).collect();
            row
        };
        let calls = self.calls.iter().map(|(place, calls)| {
            json!({
                "place": place,
                "calls": calls.count,
                "credits": calls.credits,
                "cycles": calls.cycles.total(),
                "stall_cycles": self.stalls(calls.cycles),
                "worst_busy_cycles": calls.worst.0,
                "underpriced": self.overrun(calls).is_some(),
            })
        });
        let functions = self.functions.as_ref().map(|it| Vec::from_iter(it.iter().map(function)));
        json!({ "functions": functions, "calls": Vec::from_iter(calls) })
    }

    /// The costliest call or else the average one, with its busy cycles and its credits, if it takes
    /// over a tenth more than it charges.
    fn overrun(&self, calls: &Calls) -> Option<(&'static str, u64, u64)> {
        let Calls { count, credits, cycles, worst } = *calls;
        let samples = [
            ("its costliest call", worst.0, worst.1),
            ("its average call", cycles.busy / count, credits / count),
        ];
        samples
            .into_iter()
            .find(|(_, busy, credits)| 10 * busy > 11 * credits * self.timer.per_credit)
    }

    fn stalls(&self, cycles: Cycles) -> Option<u64> {
        self.timer.has_cache.then_some(cycles.stalls)
    }

    fn busy_unit(&self) -> &'static str {
        if self.timer.has_cache { "busy cycles" } else { self.timer.unit }
    }

    fn functions_sheet(&self, functions: &[Function]) -> Sheet {
        let total: u64 = functions.iter().map(|function| function.cycles.total()).sum();
        let is_shown = |cycles: Cycles| cycles.total() * SMALLEST_SHARE >= total;
        let row = |name: String, cycles: Cycles| {
            let share = format!("{:.1}%", 100.0 * cycles.total() as f64 / total.max(1) as f64);
            let figures = [cycles.total()].into_iter().chain(self.stalls(cycles));
            let figures = figures.map(|figure| figure.separate_with_commas());
            Vec::from_iter([share].into_iter().chain(figures).chain([name]))
        };
        let (mut rows, mut rest) = (Vec::new(), Cycles::default());
        for Function { name, cycles, inlined } in functions {
            if !is_shown(*cycles) {
                rest += *cycles;
                continue;
            }
            rows.push(row(name.clone(), *cycles));
            let inlined = inlined.iter().filter(|(_, cycles)| is_shown(*cycles));
            rows.extend(inlined.map(|(name, cycles)| row(format!("- inlined: {name}"), *cycles)));
        }
        rows.extend((rest.total() > 0).then(|| row("(all the others)".into(), rest)));
        let stalls = self.timer.has_cache.then_some("of which stalls");
        let header = ["share", self.timer.unit].into_iter().chain(stalls).chain(["function"]);
        Sheet { title: "By function".into(), header: header.map(String::from).collect(), rows }
    }

    fn calls_sheet(&self) -> Sheet {
        let rows = self.calls.iter().map(|(place, calls)| {
            let Calls { count, credits, cycles, worst: (worst, _) } = *calls;
            let mean = |sum: u64| (sum + count / 2) / count;
            let figures = [count, mean(credits), mean(cycles.busy), worst].into_iter();
            let figures = figures.chain(self.stalls(cycles).map(mean));
            let ratio =
                (credits > 0).then(|| format!("{:.2}", cycles.busy as f64 / credits as f64));
            let mark = if self.overrun(calls).is_some() { "  PRICE TOO LOW" } else { "" };
            let rest = [ratio.unwrap_or("-".into()), format!("{place}{mark}")];
            figures.map(|figure| figure.separate_with_commas()).chain(rest).collect()
        });
        let (unit, stalls) = (self.busy_unit(), self.timer.has_cache.then_some("stalls"));
        let ratio = format!("{unit} a credit");
        let header = ["calls", "credits", unit, "at most"].into_iter().chain(stalls);
        Sheet {
            title: "By metered call, on average".into(),
            header: header.chain([&*ratio, "place"]).map(String::from).collect(),
            rows: rows.collect(),
        }
    }
}

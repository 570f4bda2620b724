//! The table of verdicts, their summary, and how they compare with earlier ones.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use serde::Deserialize;

use super::options::Regression;
use super::verdict::Verdict;
use crate::cli::process::Failure;
use crate::input::request::to_utf8;
use crate::render::counted;

pub(super) fn table(verdicts: &[Verdict]) -> Vec<String> {
    let names = verdicts
        .iter()
        .map(|verdict| verdict.scenario.chars().count());
    let width = names.fold("scenario".len(), usize::max);
    let mut lines = vec![format!("{:width$}  status     turns   fuel", "scenario")];
    for verdict in verdicts {
        let Verdict {
            scenario,
            status,
            turns,
            fuel,
            ..
        } = verdict;
        let why = verdict.explanation();
        let line = format!("{scenario:width$}  {status:9}  {turns:5}  {fuel:5}  {why}");
        lines.push(line.trim_end().to_owned());
        lines.extend(verdict.stderr.iter().map(|line| format!("    | {line}")));
    }
    lines
}

/// Counts the landings, and each cause of failure, the most common first. Then it adds up the score.
pub(super) fn summary(verdicts: &[Verdict]) -> [String; 2] {
    let mut counts = BTreeMap::<&str, usize>::new();
    for verdict in verdicts.iter().filter(|verdict| !verdict.has_landed()) {
        if verdict.reasons.is_empty() {
            *counts.entry(verdict.status).or_default() += 1;
        }
        for reason in &verdict.reasons {
            *counts.entry(reason.into()).or_default() += 1;
        }
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let causes: String = counts
        .iter()
        .map(|(cause, count)| format!("; {cause} {count}"))
        .collect();
    let landings = || verdicts.iter().filter(|verdict| verdict.has_landed());
    let fuel: i64 = landings().map(|verdict| i64::from(verdict.fuel)).sum();
    [
        format!(
            "landed {} of {}{causes}",
            landings().count(),
            verdicts.len()
        ),
        format!("total fuel {fuel} litres, left in the flights that landed"),
    ]
}

#[derive(Deserialize)]
struct Earlier {
    scenario: String,
    status: String,
    fuel: i32,
}

/// Earlier verdicts by their names.
pub(super) struct Baseline(HashMap<String, Earlier>);

impl Baseline {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let verdicts: Vec<Earlier> = serde_json::from_slice(&to_utf8(&std::fs::read(path)?)?)
            .map_err(|error| format!("it is not the output of --json: {error}"))?;
        Ok(Self(
            verdicts
                .into_iter()
                .map(|verdict| (verdict.scenario.clone(), verdict))
                .collect(),
        ))
    }

    pub fn compare<'a>(&self, verdicts: &'a [Verdict]) -> Comparison<'a> {
        let mut comparison = Comparison::default();
        for verdict in verdicts {
            let Some(earlier) = self.0.get(&verdict.scenario) else {
                comparison.unknown += 1;
                // Otherwise the wrong baseline would let any bot pass.
                if !verdict.has_landed() {
                    comparison.broken.push(&verdict.scenario);
                }
                continue;
            };
            match (earlier.status == "landed", verdict.has_landed()) {
                (false, true) => comparison.fixed.push(&verdict.scenario),
                (true, false) => comparison.broken.push(&verdict.scenario),
                (true, true) => {
                    comparison.landed_both_times += 1;
                    comparison.fuel_change += i64::from(verdict.fuel) - i64::from(earlier.fuel);
                }
                (false, false) => {}
            }
        }
        comparison
    }
}

#[derive(Default)]
pub(super) struct Comparison<'a> {
    fixed: Vec<&'a str>,
    /// Those that failed, and had not failed in the baseline.
    broken: Vec<&'a str>,
    /// How many the baseline lacks.
    unknown: usize,
    landed_both_times: usize,
    fuel_change: i64,
}

impl Comparison<'_> {
    pub fn lines(&self) -> Vec<String> {
        let named = |names: &[&str]| match names {
            [] => "0".to_owned(),
            _ => format!("{}: {}", names.len(), names.join(", ")),
        };
        let mut lines = vec![
            format!("fixed {}", named(&self.fixed)),
            format!("broke {}", named(&self.broken)),
            format!(
                "fuel {:+} litres over the {} that landed both times",
                self.fuel_change, self.landed_both_times
            ),
        ];
        if self.unknown > 0 {
            lines.push(format!("not in the baseline: {}", self.unknown));
        }
        lines
    }

    /// What got worse, if anything did.
    pub fn complaint(&self, regression: Regression) -> Option<String> {
        if !self.broken.is_empty() {
            return Some(format!(
                "{} did not land, and had not failed in the baseline",
                counted(self.broken.len(), "flight")
            ));
        }
        (regression == Regression::Fuel && self.fuel_change < 0)
            .then(|| "less fuel is left than in the baseline".to_owned())
    }
}

//! Trying a refusal's choices on the grid, so that none of them leads back to the same cause.
//!
//! A stage offers what would settle the fault that it met. The same fault may come again further on, and only
//! reading shows that. A choice that meets it again is joined with a choice of that next refusal, or is dropped.

use super::options::{ReadOptions, Source};
use super::symbols::{Legend, Symbol};
use crate::solver::grid::Size;
use crate::solver::{Error, Refusal, Remedy, Result, Role, Setting};

/// Past either limit, the remaining choices are offered untried.
const MOST_TRIALS: usize = 64;
const MOST_BYTES_TRIED: usize = 256 << 20;

/// How many further choices may be joined to one.
const MOST_JOINED: usize = 4;

/// All that a `Setting` can change.
#[derive(Clone)]
pub(crate) struct Settings {
    pub legend: Legend,
    pub options: ReadOptions,
}

impl Settings {
    pub(super) fn new(legend: &Legend, options: &ReadOptions) -> Self {
        Self {
            legend: legend.clone(),
            options: ReadOptions {
                echo: false,
                locate: false,
                ..options.clone()
            },
        }
    }

    /// `None` if only the user knows the value. It is an error if the legend gives a symbol another role.
    pub(super) fn with(&self, choice: &Setting) -> Option<Result<Self>> {
        let mut changed = self.clone();
        for part in choice.parts() {
            let (legend, options) = (&mut changed.legend, &mut changed.options);
            let mut naming = Ok(());
            match part {
                &Setting::SkipRows(count) => options.skip_rows = Some(count),
                &Setting::SkipCols(count) => options.skip_cols = Some(count),
                &Setting::Cols(count) => options.cols = Some(count?),
                Setting::Legend { symbols, roles } if !symbols.is_empty() => {
                    let symbols = symbols.iter().map(|text| Symbol::from_text(text));
                    naming = legend.name(&symbols.collect::<Option<Vec<_>>>()?, roles[0]);
                }
                Setting::SwapZeroAndOne => {
                    naming = legend
                        .name(&[Symbol::number(1)], Role::Floor)
                        .and(legend.name(&[Symbol::number(0)], Role::Wall));
                }
                Setting::NumbersAsCosts => options.numbers_are_costs = true,
                _ => return None,
            }
            if let Err(conflict) = naming {
                return Some(Err(conflict));
            }
        }
        Some(Ok(changed))
    }
}

/// Runs `read` on `source`. If that is refused, it runs it again to try each choice.
pub(super) fn with_advice<T>(
    source: Source,
    legend: &Legend,
    options: &ReadOptions,
    read: impl Fn(&Legend, &ReadOptions) -> Result<T>,
) -> Result<T> {
    let error = match read(legend, options) {
        Err(error) => error,
        reading => return reading,
    };
    let Some(cause) = error.refusal() else {
        return Err(error);
    };
    let (Source::Text(bytes) | Source::Json(bytes)) = source;
    let mut trials = Trials {
        cause,
        settings: Settings::new(legend, options),
        read: &|other| read(&other.legend, &other.options).map(drop),
        bytes: bytes.len(),
        count: 0,
    };
    let mut remedies: Vec<Remedy> = Vec::new();
    for offered in error.remedies() {
        for remedy in trials.of_remedy(offered)? {
            if remedies.iter().all(|other| other.setting != remedy.setting) {
                remedies.push(remedy);
            }
        }
    }
    Err(error.with_remedies(remedies))
}

struct Trials<'a> {
    cause: Refusal,
    settings: Settings,
    read: &'a dyn Fn(&Settings) -> Result<()>,
    bytes: usize,
    count: usize,
}

/// A choice that gets past the cause.
struct Way {
    choice: Setting,
    /// Whether no other refusal follows.
    is_read: bool,
}

impl Trials<'_> {
    /// What is left of it. Of a symbol's roles, those come first under which the grid is read.
    fn of_remedy(&mut self, remedy: &Remedy) -> Result<Vec<Remedy>> {
        let mut ways = Vec::new();
        for choice in remedy.setting.choices() {
            ways.extend(self.follow(choice, MOST_JOINED)?);
        }
        ways.sort_by_key(|way| !way.is_read);
        let mut settings: Vec<Setting> = Vec::new();
        for Way { choice, .. } in ways {
            match (settings.last_mut(), &choice) {
                (
                    Some(Setting::Legend { symbols, roles }),
                    Setting::Legend {
                        symbols: same,
                        roles: more,
                    },
                ) if symbols == same => roles.extend(more),
                _ => settings.push(choice),
            }
        }
        let condition = remedy.condition;
        let remedies = settings
            .into_iter()
            .map(|setting| Remedy { condition, setting });
        Ok(remedies.collect())
    }

    fn follow(&mut self, choice: Setting, joins_left: usize) -> Result<Option<Way>> {
        self.count += 1;
        let bytes_tried = self.count.saturating_mul(self.bytes);
        let is_affordable = self.count <= MOST_TRIALS && bytes_tried <= MOST_BYTES_TRIED;
        let settings = match self.settings.with(&choice).filter(|_| is_affordable) {
            Some(Ok(settings)) => settings,
            Some(Err(_)) => return Ok(None),
            None => {
                let is_as_offered = joins_left == MOST_JOINED;
                return Ok(is_as_offered.then_some(Way {
                    choice,
                    is_read: false,
                }));
            }
        };
        settings.options.admit(bytes_tried, Size::default())?;
        let Err(next) = (self.read)(&settings) else {
            return Ok(Some(Way {
                choice,
                is_read: true,
            }));
        };
        settings.options.cancel.check()?;
        match next.refusal() {
            _ if next.is_out_of_work() => Err(next),
            Some(Refusal::EmptyGrid) => Ok(None),
            Some(cause) if cause == self.cause => self.join(choice, &next, joins_left),
            _ => Ok(Some(Way {
                choice,
                is_read: false,
            })),
        }
    }

    /// Adds the likeliest choice of the `next` refusal that gets past it.
    fn join(&mut self, choice: Setting, next: &Error, joins_left: usize) -> Result<Option<Way>> {
        // Naming a marker makes the built-in one unknown, which only shows that it was the wrong role.
        let names_a_marker =
            matches!(&choice, Setting::Legend { roles, .. } if roles[0].is_marker());
        if joins_left == 0 || names_a_marker {
            return Ok(None);
        }
        let drops_lines =
            |setting: &Setting| matches!(setting, Setting::SkipRows(1..) | Setting::SkipCols(1..));
        for Remedy { setting, .. } in next.remedies() {
            // Dropping lines is a choice of its own, and never a part of naming symbols.
            if drops_lines(setting) != choice.parts().iter().all(drops_lines) {
                continue;
            }
            let joined = choice.clone().and(setting.choices().remove(0));
            if let Some(way) = self.follow(joined, joins_left - 1)? {
                return Ok(Some(way));
            }
        }
        Ok(None)
    }
}

//! A level with its repair made, in the form in which it was sent.
//!
//! `sheet` rewrites cells where they stand. The result is then read and checked, as its user will do, to learn
//! which options it needs.

mod sheet;

use std::collections::BTreeMap;

use self::sheet::Sheet;
use super::advice::Settings;
use super::options::{Purpose, Question, ReadOptions, Source};
use super::symbols::{Alphabet, Dialect, Legend, Symbol};
use super::world::read_dungeon;
use crate::solver::dungeon::{Dungeon, Fix, LevelCheck};
use crate::solver::{Error, Result, Role, Setting};

/// How many cells of floor are looked at, to find its usual symbol.
const FLOOR_SAMPLE: usize = 32;

/// How many refusals in a row are settled, at most.
const MOST_CHOICES: usize = 3;

pub(crate) struct Repaired {
    /// Text if that was sent, and otherwise JSON.
    pub grid: String,
    pub is_json: bool,
    /// All the options for reading it, if it needs further ones or the repair digs the level's outline.
    pub read_with: Option<Settings>,
}

/// A level as it was sent, and how it was read and checked.
pub(crate) struct SentLevel<'a> {
    pub source: Source<'a>,
    pub legend: &'a Legend,
    pub purpose: &'a Purpose,
    pub options: &'a ReadOptions,
    pub check: LevelCheck,
}

impl SentLevel<'_> {
    /// `level` is what it was read as.
    pub fn repaired(&self, level: &Dungeon, fixes: &[Fix]) -> Result<Repaired> {
        let mut settings = Settings::new(self.legend, self.options);
        let locating = ReadOptions {
            locate: true,
            ..settings.options.clone()
        };
        let positions = read_dungeon(
            self.source,
            self.legend,
            self.purpose,
            Question::Level,
            &locating,
        )?
        .positions;
        let mut sheet = Sheet::new(self.source, positions, &locating)?;
        let floor = match usual_floor(level, &sheet) {
            Some(spelling) => spelling,
            None => sheet.spell(any_floor(level, &mut settings.legend)?, fixes),
        };
        // From the last to the first, so that no change moves a cell that is still to be changed.
        for row in fixes.chunk_by(|a, b| a.cell.row == b.cell.row).rev() {
            self.options.cancel.check()?;
            sheet.replace(
                &Vec::from_iter(row.iter().rev().map(|fix| fix.cell)),
                &floor,
            );
        }
        let (grid, is_json) = sheet.finish();

        let source = match is_json {
            true => Source::Json(grid.as_bytes()),
            false => Source::Text(grid.as_bytes()),
        };
        let is_read_as_before = settings.legend == *self.legend
            && (fixes.is_empty() || self.passing(source, level, settings.clone(), 0)?.is_some());
        let digs_outline = fixes.iter().any(|fix| level.is_on_outline(fix.cell));
        let read_with = match is_read_as_before {
            true => digs_outline.then_some(settings),
            false => Some(self.further_settings(source, level, settings)?),
        };
        Ok(Repaired {
            grid,
            is_json,
            read_with,
        })
    }

    /// The repair took the blanks around the level for walls, unless they look like its floor.
    fn further_settings(
        &self,
        repaired: Source,
        level: &Dungeon,
        settings: Settings,
    ) -> Result<Settings> {
        let has_rock = level
            .outside
            .as_ref()
            .is_some_and(|outside| !outside.looks_like_floor);
        let as_rock = settings
            .with(&Symbol::SPACE.named_as(&[Role::Wall]))
            .filter(|_| has_rock);
        let settings = as_rock.unwrap_or(Ok(settings))?;
        let passing = self.passing(repaired, level, settings.clone(), MOST_CHOICES)?;
        Ok(passing.unwrap_or(settings))
    }

    /// Settings under which `repaired` is read whole and passes: these, or these with some choices of its refusals.
    fn passing(
        &self,
        repaired: Source,
        original: &Dungeon,
        settings: Settings,
        choices_left: usize,
    ) -> Result<Option<Settings>> {
        let Settings { legend, options } = &settings;
        let refusal = match read_dungeon(repaired, legend, self.purpose, Question::Level, options) {
            Ok(reading) => {
                let (level, check) = (reading.world, self.check.only_the_rules());
                let is_whole = level.rows() >= original.rows() && level.cols() >= original.cols();
                let passes = is_whole && level.check(check, &options.cancel)?.needs_no_repair();
                return Ok(passes.then_some(settings));
            }
            Err(refusal) => refusal,
        };
        options.cancel.check()?;
        let remedies = refusal.remedies().iter().filter(|_| choices_left > 0);
        for choice in remedies.flat_map(|remedy| Setting::choices(&remedy.setting)) {
            if let Some(Ok(other)) = settings.with(&choice)
                && let Some(found) = self.passing(repaired, original, other, choices_left - 1)?
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}

/// How most of the first cells of plain floor are written. `None` if the level has none.
fn usual_floor(level: &Dungeon, sheet: &Sheet) -> Option<String> {
    let mut floor = level.open.without(&level.gold).without(&level.exits);
    floor.clear(level.rogue());
    let mut counts = BTreeMap::new();
    for cell in floor.cells().take(FLOOR_SAMPLE) {
        *counts.entry(sheet.spelling_of(cell)).or_insert(0) += 1;
    }
    let usual = counts.into_iter().max_by_key(|&(_, count)| count);
    usual.map(|(spelling, _)| spelling)
}

/// For a level with no floor of its own. If the legend allows none of the usual symbols, one is added to it.
fn any_floor(level: &Dungeon, legend: &mut Legend) -> Result<Symbol> {
    let has_blank_floor = level
        .outside
        .as_ref()
        .is_some_and(|outside| outside.looks_like_floor);
    let blank = has_blank_floor.then_some(Symbol::SPACE);
    let mut usual = ['.', '0', '_'].into_iter().map(Symbol::Char);
    let alphabet = Alphabet::new(Dialect::Dungeon, legend);
    let is_floor = |symbol: &Symbol| alphabet.role(*symbol) == Some(Role::Floor);
    let named = legend.symbols().map(|(symbol, _)| symbol);
    if let Some(symbol) = named.chain(blank).chain(usual.clone()).find(is_floor) {
        return Ok(symbol);
    }
    let unnamed = usual.find(|&symbol| legend.role(symbol).is_none());
    let symbol = unnamed.ok_or_else(|| {
        Error::request(
            "legend.floor",
            "A repair needs a symbol for floor. Name one.",
        )
    })?;
    legend.name(&[symbol], Role::Floor).map(|()| symbol)
}

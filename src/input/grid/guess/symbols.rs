//! Which symbols a grid has, and the doubts that they raise.

use std::collections::BTreeMap;
use std::fmt::Display;

use crate::input::grid::alphabet::{Alphabet, Authority, Dialect, Meaning};
use crate::input::grid::legend::{Legend, Role};
use crate::input::grid::note::Note;
use crate::input::grid::symbol::Symbol;
use crate::solver::dungeon::Dungeon;

/// Nobody uses these for anything but their built-in roles.
const BEYOND_DOUBT: [Symbol; 3] = [Symbol::Char('.'), Symbol::Char('#'), Symbol::Char('W')];

/// In a table of costs these mean one thing, and as symbols another.
const EASILY_MEANT_AS_COSTS: [Symbol; 3] = [Symbol::Char('0'), Symbol::Char('1'), Symbol::SPACE];

#[derive(Default)]
pub(in crate::input::grid) struct SymbolsSeen(BTreeMap<Symbol, Meaning>);

impl SymbolsSeen {
    /// Under `other` a grid may have millions of symbols, so only those that matter are kept.
    pub fn record(&mut self, symbol: Symbol, meaning: Meaning, alphabet: Alphabet) {
        if meaning.authority != Authority::Other
            || is_turned_off(symbol, alphabet)
            || alphabet.legend.only_spells(symbol)
            || EASILY_MEANT_AS_COSTS.contains(&symbol)
        {
            self.0.insert(symbol, meaning);
        }
    }

    pub fn notes(&self, alphabet: Alphabet) -> Vec<Note> {
        let mut notes = Vec::new();
        if let Some(flipped) = self.list(|symbol, meaning| meaning.tile != symbol) {
            let message = format!(
                "Tiled's flip bits were taken off {flipped}. Name such a number in `legend` to \
                 give it a role of its own."
            );
            notes.push(Note::new("flipped_tiles", message));
        }
        let doubts = [
            self.shared_role(Role::Floor, alphabet),
            self.shared_role(Role::Wall, alphabet),
            self.turned_off(alphabet),
            self.only_spelled(alphabet),
            self.left_out_of_costs(alphabet),
        ];
        let doubts: Vec<String> = doubts.into_iter().flatten().collect();
        if !doubts.is_empty() {
            notes.push(Note::new("assumed_symbols", doubts.join(" ")));
        }
        notes
    }

    /// Adds to `notes` the reasons to think that a level's check would check too little.
    pub fn add_level_notes(&self, level: &Dungeon, legend: &Legend, notes: &mut Vec<Note>) {
        if level.exits.count() > 0 {
            return;
        }
        let mut doubts = Vec::new();
        let is_monster_by_default = |meaning: &Meaning| {
            meaning.role == Role::Monster && meaning.authority == Authority::BuiltIn
        };
        if self
            .0
            .get(&Symbol::Char('E'))
            .is_some_and(is_monster_by_default)
        {
            doubts.push("The level has no exit, and its 'E' was read as a monster. An exit is '>', or whatever `legend.exit` names.");
        }
        if legend.names_any(Role::Exit) {
            doubts.push("The level has no exit, though `legend.exit` names symbols for one.");
        }
        for doubt in doubts {
            match notes.iter_mut().find(|note| note.code == "assumed_symbols") {
                Some(note) => note.message = format!("{} {doubt}", note.message),
                None => notes.push(Note::new("assumed_symbols", doubt)),
            }
        }
        if level.total_gold() == 0 {
            let monsters = self.list_up_to(64, |_, meaning| meaning.role == Role::Monster);
            let message = format!(
                "The level has no gold and no exit, so there was nothing to reach. Read as monsters: \
                 {}. Gold is '$' and an exit is '>'. Name your own symbols for them in `legend`.",
                monsters.as_deref().unwrap_or("nothing")
            );
            notes.push(Note::new("nothing_to_check", message));
        }
    }

    /// A grid seldom needs two symbols for one thing, so a built-in one may mean something else.
    fn shared_role(&self, role: Role, alphabet: Alphabet) -> Option<String> {
        if alphabet.dialect == Dialect::MovingAi {
            return None;
        }
        // Terrain is meant to have many symbols.
        let mut tiles = self
            .0
            .values()
            .filter(|meaning| meaning.role == role && alphabet.legend.cost(meaning.tile).is_none())
            .map(|meaning| meaning.tile);
        let first = tiles.next()?;
        if tiles.all(|tile| tile == first) {
            return None;
        }
        let assumed = self.list(|_, meaning| {
            meaning.role == role
                && meaning.authority == Authority::BuiltIn
                && !BEYOND_DOUBT.contains(&meaning.tile)
        })?;
        Some(format!(
            "The grid has more than one symbol for {role}, and {assumed} counted as {role} only by \
             default. Name each in `legend` to confirm its role."
        ))
    }

    fn turned_off(&self, alphabet: Alphabet) -> Option<String> {
        let symbols = self.list(|symbol, meaning| {
            meaning.authority == Authority::Other && is_turned_off(symbol, alphabet)
        })?;
        Some(format!(
            "`legend.other` turns the built-in symbols off, so {symbols} counted as plain {}. Name each in `legend` to confirm its role.",
            alphabet.legend.other?
        ))
    }

    fn only_spelled(&self, alphabet: Alphabet) -> Option<String> {
        let numbers = self.list(|symbol, _| alphabet.legend.only_spells(symbol))?;
        Some(only_spelled_message(numbers))
    }

    /// Someone who gives numbers their costs may have left out those that seem obvious.
    fn left_out_of_costs(&self, alphabet: Alphabet) -> Option<String> {
        if !alphabet.legend.prices_numbers() {
            return None;
        }
        let describe = |symbol: &Symbol| {
            let meaning = self.0.get(symbol)?;
            let name = match *symbol {
                Symbol::SPACE => "an empty cell".to_owned(),
                digit => digit.to_string(),
            };
            let role = if meaning.role == Role::Wall {
                "a wall"
            } else {
                "floor at cost 1"
            };
            (meaning.authority != Authority::Named).then(|| format!("{name} was taken for {role}"))
        };
        let assumed: Vec<String> = EASILY_MEANT_AS_COSTS.iter().filter_map(describe).collect();
        let message = format!(
            "`legend.costs` names numbers, but not all of them, so {}. Name each in `legend`, or \
             give `numbers` as `costs` to make each number its cell's cost.",
            assumed.join(", and ")
        );
        (!assumed.is_empty()).then_some(message)
    }

    /// The first few of the `chosen` symbols, if there are any.
    fn list(&self, chosen: impl Fn(Symbol, &Meaning) -> bool) -> Option<String> {
        self.list_up_to(8, chosen)
    }

    fn list_up_to(&self, most: usize, chosen: impl Fn(Symbol, &Meaning) -> bool) -> Option<String> {
        let mut symbols = self
            .0
            .iter()
            .filter(|&(&symbol, meaning)| chosen(symbol, meaning));
        let shown: Vec<_> = symbols
            .by_ref()
            .take(most)
            .map(|(symbol, _)| symbol.to_string())
            .collect();
        let more = if symbols.next().is_some() {
            " and others"
        } else {
            ""
        };
        (!shown.is_empty()).then(|| shown.join(", ") + more)
    }
}

/// For a table of costs, whose `legend.wall` may spell a number in a string.
pub(in crate::input::grid) fn spelled_wall_note(legend: &Legend, costs: &[f64]) -> Option<Note> {
    if !legend.has_spelled_numbers() {
        return None;
    }
    let mut numbers = costs.iter().map(|&cost| Symbol::float(cost));
    let number = numbers.find(|&number| legend.only_spells(number))?;
    Some(Note::new("assumed_symbols", only_spelled_message(number)))
}

fn only_spelled_message(numbers: impl Display) -> String {
    format!(
        "A string in `legend` names single characters, so it does not name {numbers}. Put \
         numbers in a list."
    )
}

/// A legend that leaves no walls has probably named the wrong symbols.
pub(in crate::input::grid) fn no_walls_note(
    legend: &Legend,
    has_no_walls: impl FnOnce() -> bool,
) -> Option<Note> {
    let message = "With this legend the grid has no walls. Check that it names the right symbols.";
    (legend.bears_on_walls() && has_no_walls()).then(|| Note::new("no_walls", message))
}

/// Whether a symbol would be a marker, gold, an exit or a monster but for `other`.
fn is_turned_off(symbol: Symbol, alphabet: Alphabet) -> bool {
    alphabet
        .built_in_role(symbol)
        .is_some_and(|role| !matches!(role, Role::Floor | Role::Wall))
}

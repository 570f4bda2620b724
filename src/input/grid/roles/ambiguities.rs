//! Which symbols a grid has, and which of them may not mean what they do by default.

use std::collections::BTreeMap;

use super::unnamed::{UnknownSymbols, asking_to_name};
use crate::input::grid::reading::Note;
use crate::input::grid::symbols::{Alphabet, Authority, Dialect, Meaning, Symbol};
use crate::solver::{Cell, Refusal, Result, Role};

/// Nobody uses these for anything but their built-in roles.
const NEVER_AMBIGUOUS: [Symbol; 3] = [Symbol::Char('.'), Symbol::Char('#'), Symbol::Char('W')];
const ZERO: Symbol = Symbol::Char('0');
const ONE: Symbol = Symbol::Char('1');

#[derive(Default)]
pub(crate) struct SymbolsSeen {
    /// Each with its meaning and its first cell.
    known: BTreeMap<Symbol, (Meaning, Cell)>,
    pub(super) unknown: UnknownSymbols,
}

/// Why a symbol may not mean what it does by default.
struct Ambiguity {
    refusal: Refusal,
    message: String,
    likeliest: Role,
}

/// Where a space may be something other than the built-in alphabet or `other` says.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SpaceAmbiguity {
    Nowhere,
    /// The legend names a floor of its own. That may be doors on a blank floor, or rooms in blank rock.
    AtTheEdge,
    Anywhere,
}

impl SymbolsSeen {
    /// Under `other` a grid may have millions of different numbers, so only those that matter are kept.
    pub(super) fn record(
        &mut self,
        symbol: Symbol,
        meaning: Meaning,
        cell: Cell,
        alphabet: Alphabet,
    ) {
        if meaning.authority != Authority::Other
            || symbol.as_char().is_some()
            || alphabet.legend.only_spells(symbol)
        {
            self.known.entry(symbol).or_insert((meaning, cell));
        }
    }

    /// The first cell of a character, if it has its meaning on that `authority`.
    pub fn first(&self, char: char, authority: Authority) -> Option<Cell> {
        let &(meaning, cell) = self.known.get(&Symbol::Char(char))?;
        (meaning.authority == authority).then_some(cell)
    }

    /// The monsters that the legend does not name, each with its first cell.
    pub fn built_in_monsters(&self) -> impl Iterator<Item = (Symbol, Cell)> {
        let is_wanted = |meaning: &Meaning| {
            meaning.role == Role::Monster && meaning.authority == Authority::BuiltIn
        };
        self.known
            .iter()
            .filter_map(move |(&symbol, (meaning, cell))| {
                is_wanted(meaning).then_some((symbol, *cell))
            })
    }

    /// Refuses the unknown symbols, or else the ambiguous ones. The space is left out, since its cells matter only
    /// if one can walk there.
    pub fn refuse_ambiguities(&self, alphabet: Alphabet, needs_rogue: bool) -> Result<()> {
        self.unknown.refuse(alphabet)?;
        let mut ambiguous = Vec::new();
        for (&symbol, &(meaning, cell)) in &self.known {
            if meaning.authority == Authority::Named || symbol == Symbol::SPACE {
                continue;
            }
            if alphabet.legend.only_spells(symbol) {
                return Err(symbol.only_spelled().at(cell));
            }
            let ambiguity = self.ambiguity_of(symbol, meaning, alphabet, needs_rogue);
            ambiguous.extend(ambiguity.map(|ambiguity| (cell, symbol, ambiguity)));
        }
        ambiguous.sort_by_key(|&(cell, ..)| cell);
        let likeliest: Vec<_> = ambiguous
            .iter()
            .map(|(_, symbol, ambiguity)| (*symbol, ambiguity.likeliest))
            .collect();
        let Some((cell, symbol, first)) = ambiguous.into_iter().next() else {
            return Ok(());
        };
        let error = asking_to_name(first.refusal, first.message, &likeliest, alphabet).at(cell);
        Err(match is_unpriced(symbol, alphabet) {
            true => alphabet.suggest_costs(error),
            false => error,
        })
    }

    fn ambiguity_of(
        &self,
        symbol: Symbol,
        meaning: Meaning,
        alphabet: Alphabet,
        needs_rogue: bool,
    ) -> Option<Ambiguity> {
        let (legend, role) = (alphabet.legend, meaning.role);
        let ambiguous = |likeliest, message| {
            Some(Ambiguity {
                refusal: Refusal::DoubtfulSymbol,
                message,
                likeliest,
            })
        };
        let would_differ =
            |named: &Symbol| legend.role(*named) != Some(role) || legend.cost(*named).is_some();
        if let Some(named) = alphabet.other_case(symbol).filter(would_differ)
            && !self.known.contains_key(&named)
            && !(meaning.authority == Authority::BuiltIn && NEVER_AMBIGUOUS.contains(&symbol))
        {
            return Some(Ambiguity {
                refusal: Refusal::Misnamed,
                message: format!(
                    "The legend has {named}, but the grid has it only in the other case, as {symbol}."
                ),
                likeliest: legend.role(named)?,
            });
        }
        // Among costs, and where the legend inverts the other digit, 0 is a wall and 1 is floor.
        let inverted = if symbol == ZERO {
            Role::Wall
        } else {
            Role::Floor
        };
        if is_unpriced(symbol, alphabet) {
            let message = format!("The legend gives costs to numbers, but does not name {symbol}.");
            return ambiguous(inverted, message);
        }
        if meaning.authority == Authority::Other {
            // A maze's markers are needed only by a query that leaves out its start or its goal.
            let (likeliest, hidden) = match alphabet.built_in_role(symbol) {
                Some(role @ (Role::Gold | Role::Monster | Role::Exit)) => (role, role.into()),
                Some(Role::Rogue) if needs_rogue => (Role::Rogue, "rogue"),
                _ if symbol.as_char().is_some_and(is_invisible) => (role, "invisible character"),
                _ => return None,
            };
            let message = format!(
                "The legend makes all other symbols {role}, which would hide the {hidden} {symbol}."
            );
            return ambiguous(likeliest, message);
        }
        let rival = self.rival_of(meaning, alphabet)?;
        let message = format!(
            "The grid has both {symbol} and {rival} for {role}, so {symbol} may mean something else."
        );
        let are_both_numbers = symbol.as_number().and(rival.as_number()).is_some();
        ambiguous(if are_both_numbers { inverted } else { role }, message)
    }

    /// A grid seldom needs two built-in symbols for one thing.
    fn rival_of(&self, meaning: Meaning, alphabet: Alphabet) -> Option<Symbol> {
        let Meaning { tile, role, .. } = meaning;
        if !role.is_ground()
            || NEVER_AMBIGUOUS.contains(&tile)
            || alphabet.dialect == Dialect::MovingAi
        {
            return None;
        }
        // 0 and 1 may have been swapped, and where -1 is empty, as in Tiled's CSV, 0 is a tile.
        let is_its_opposite = |other| {
            matches!(
                (tile, other),
                (ZERO, ONE | Symbol::Number(-1)) | (ONE, ZERO)
            )
        };
        let is_rival = |&other: &Symbol| {
            other != tile && (alphabet.dialect.role(other) == Some(role) || is_its_opposite(other))
        };
        self.plain(role, alphabet).find(is_rival)
    }

    /// The tiles with a role that have no cost of their own. An unnamed space is not among them.
    fn plain(&self, role: Role, alphabet: Alphabet) -> impl Iterator<Item = Symbol> {
        let meanings = self
            .known
            .values()
            .map(|(meaning, _)| meaning)
            .filter(move |meaning| meaning.role == role);
        let is_plain = move |tile: &Symbol| {
            alphabet.legend.cost(*tile).is_none() && (*tile != Symbol::SPACE || alphabet.names(' '))
        };
        meanings.map(|meaning| meaning.tile).filter(is_plain)
    }

    pub fn space_ambiguity(&self, alphabet: Alphabet) -> SpaceAmbiguity {
        let Some(&(space, _)) = self.known.get(&Symbol::SPACE) else {
            return SpaceAmbiguity::Nowhere;
        };
        match space.authority {
            Authority::Named => SpaceAmbiguity::Nowhere,
            _ if alphabet.legend.prices_numbers() => SpaceAmbiguity::Anywhere,
            Authority::Other => SpaceAmbiguity::Nowhere,
            Authority::BuiltIn if self.rival_of(space, alphabet).is_some() => {
                SpaceAmbiguity::Anywhere
            }
            Authority::BuiltIn
                if self
                    .plain(Role::Floor, alphabet)
                    .any(|tile| alphabet.is_visible_floor(tile)) =>
            {
                SpaceAmbiguity::AtTheEdge
            }
            Authority::BuiltIn => SpaceAmbiguity::Nowhere,
        }
    }

    pub(super) fn flipped_note(&self) -> Option<Note> {
        let (flipped, _) = self
            .known
            .iter()
            .find(|&(&symbol, (meaning, _))| meaning.tile != symbol)?;
        let message = format!(
            "Tiled's flip bits were taken off numbers such as {flipped}. Name such a number in the \
             legend to give it a role of its own."
        );
        Some(Note::new("flipped_tiles", message))
    }
}

/// Whether it is 0 or 1, beside numbers that have costs.
fn is_unpriced(symbol: Symbol, alphabet: Alphabet) -> bool {
    alphabet.legend.prices_numbers() && [ZERO, ONE].contains(&symbol)
}

fn is_invisible(char: char) -> bool {
    char.is_control() || matches!(char, '\u{200b}'..='\u{200f}' | '\u{feff}')
}

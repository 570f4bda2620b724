//! Which symbols a grid has, and which of them may not mean what they do by default.

use std::collections::BTreeMap;

use crate::input::grid::reading::Note;
use crate::input::grid::symbols::{Alphabet, Authority, Dialect, Meaning, Symbol};
use crate::solver::{Cell, Error, Refusal, Result, Role};

/// Nobody uses these for anything but their built-in roles.
const BEYOND_DOUBT: [Symbol; 3] = [Symbol::Char('.'), Symbol::Char('#'), Symbol::Char('W')];
const ZERO: Symbol = Symbol::Char('0');
const ONE: Symbol = Symbol::Char('1');

/// Each with its meaning and its first cell.
#[derive(Default)]
pub(crate) struct SymbolsSeen(BTreeMap<Symbol, (Meaning, Cell)>);

/// Where a space may be something other than the built-in alphabet or `other` says.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SpaceDoubt {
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
            self.0.entry(symbol).or_insert((meaning, cell));
        }
    }

    /// The first cell of a character, if it has its meaning on that `authority`.
    pub fn first(&self, char: char, authority: Authority) -> Option<Cell> {
        let &(meaning, cell) = self.0.get(&Symbol::Char(char))?;
        (meaning.authority == authority).then_some(cell)
    }

    /// The monsters that the legend does not name, each with its first cell.
    pub fn built_in_monsters(&self) -> impl Iterator<Item = (Symbol, Cell)> {
        let is_wanted = |meaning: &Meaning| {
            meaning.role == Role::Monster && meaning.authority == Authority::BuiltIn
        };
        self.0.iter().filter_map(move |(&symbol, (meaning, cell))| {
            is_wanted(meaning).then_some((symbol, *cell))
        })
    }

    /// Refuses the first doubtful symbol but the space, whose cells matter only if one can walk there.
    pub fn refuse_doubts(&self, alphabet: Alphabet, needs_rogue: bool) -> Result<()> {
        let unnamed = self.0.iter().filter(|&(&symbol, (meaning, _))| {
            meaning.authority != Authority::Named && symbol != Symbol::SPACE
        });
        let doubts = unnamed.filter_map(|(&symbol, &(meaning, cell))| {
            Some((
                cell,
                self.doubt_about(symbol, meaning, alphabet, needs_rogue)?,
            ))
        });
        doubts
            .min_by_key(|&(cell, _)| cell)
            .map_or(Ok(()), |(cell, doubt)| Err(doubt.at(cell)))
    }

    fn doubt_about(
        &self,
        symbol: Symbol,
        meaning: Meaning,
        alphabet: Alphabet,
        needs_rogue: bool,
    ) -> Option<Error> {
        let (legend, role) = (alphabet.legend, meaning.role);
        if legend.only_spells(symbol) {
            return Some(symbol.only_spelled());
        }
        let settle = |refusal, message: String| {
            Error::refused(refusal, message).remedy(
                "To say what it is",
                symbol.named_as(alphabet.dialect.roles()),
            )
        };
        let doubtful = |message| Some(settle(Refusal::DoubtfulSymbol, message));
        let would_differ =
            |named: &Symbol| legend.role(*named) != Some(role) || legend.cost(*named).is_some();
        if let Some(named) = alphabet.other_case(symbol).filter(would_differ)
            && !self.0.contains_key(&named)
            && !(meaning.authority == Authority::BuiltIn && BEYOND_DOUBT.contains(&symbol))
        {
            let message = format!(
                "The legend has {named}, but the grid has it only in the other case, as {symbol}."
            );
            return Some(settle(Refusal::Misnamed, message));
        }
        if legend.prices_numbers() && [ZERO, ONE].contains(&symbol) {
            let message = format!("The legend gives costs to numbers, but does not name {symbol}.");
            return doubtful(message).map(|error| alphabet.suggest_costs(error));
        }
        if meaning.authority == Authority::Other {
            // A maze's markers are needed only by a query that leaves out their ends.
            let hidden = match alphabet.built_in_role(symbol) {
                Some(role @ (Role::Gold | Role::Monster | Role::Exit)) => role.into(),
                Some(Role::Rogue) if needs_rogue => "rogue",
                _ if symbol.as_char().is_some_and(is_invisible) => "invisible character",
                _ => return None,
            };
            return doubtful(format!(
                "The legend makes all other symbols {role}, which would hide the {hidden} {symbol}."
            ));
        }
        let rival = self.rival_of(meaning, alphabet)?;
        doubtful(format!(
            "The grid has both {symbol} and {rival} for {role}, so {symbol} may mean something else."
        ))
    }

    /// A grid seldom needs two built-in symbols for one thing.
    fn rival_of(&self, meaning: Meaning, alphabet: Alphabet) -> Option<Symbol> {
        let Meaning { tile, role, .. } = meaning;
        if !role.is_ground()
            || BEYOND_DOUBT.contains(&tile)
            || alphabet.dialect == Dialect::MovingAi
        {
            return None;
        }
        // 0 and 1 may have been turned over, and where -1 is empty, as in Tiled's CSV, 0 is a tile.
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
            .0
            .values()
            .map(|(meaning, _)| meaning)
            .filter(move |meaning| meaning.role == role);
        let is_plain = move |tile: &Symbol| {
            alphabet.legend.cost(*tile).is_none() && (*tile != Symbol::SPACE || alphabet.names(' '))
        };
        meanings.map(|meaning| meaning.tile).filter(is_plain)
    }

    pub fn space_doubt(&self, alphabet: Alphabet) -> SpaceDoubt {
        let Some(&(space, _)) = self.0.get(&Symbol::SPACE) else {
            return SpaceDoubt::Nowhere;
        };
        match space.authority {
            Authority::Named => SpaceDoubt::Nowhere,
            _ if alphabet.legend.prices_numbers() => SpaceDoubt::Anywhere,
            Authority::Other => SpaceDoubt::Nowhere,
            Authority::BuiltIn if self.rival_of(space, alphabet).is_some() => SpaceDoubt::Anywhere,
            Authority::BuiltIn
                if self
                    .plain(Role::Floor, alphabet)
                    .any(|tile| alphabet.is_visible_floor(tile)) =>
            {
                SpaceDoubt::AtTheEdge
            }
            Authority::BuiltIn => SpaceDoubt::Nowhere,
        }
    }

    pub(super) fn flipped_note(&self) -> Option<Note> {
        let (flipped, _) = self
            .0
            .iter()
            .find(|&(&symbol, (meaning, _))| meaning.tile != symbol)?;
        let message = format!(
            "Tiled's flip bits were taken off numbers such as {flipped}. Name such a number in the \
             legend to give it a role of its own."
        );
        Some(Note::new("flipped_tiles", message))
    }
}

fn is_invisible(char: char) -> bool {
    char.is_control() || matches!(char, '\u{200b}'..='\u{200f}' | '\u{feff}')
}

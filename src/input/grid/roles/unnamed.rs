//! Symbols that the legend has to name. One refusal lists them all, and each of its choices settles them all.

use crate::input::grid::symbols::{Alphabet, Symbol};
use crate::solver::{Cell, Error, Refusal, Result, Role, Setting, quoted};

/// With more, the grid is refused before the rest is read.
const MOST_UNKNOWN: usize = 64;

/// More different numbers than this are likelier costs than tiles.
const USUAL_TILE_IDS: usize = 3;

/// The symbols that have no meaning, each with its first cell, in reading order.
#[derive(Default)]
pub(crate) struct UnknownSymbols(Vec<(Symbol, Cell)>);

impl UnknownSymbols {
    pub(super) fn record(&mut self, symbol: Symbol, cell: Cell, alphabet: Alphabet) -> Result<()> {
        if self.0.iter().all(|&(known, _)| known != symbol) {
            self.0.push((symbol, cell));
        }
        if self.0.len() > MOST_UNKNOWN {
            self.refuse(alphabet)?;
        }
        Ok(())
    }

    pub(super) fn refuse(&self, alphabet: Alphabet) -> Result<()> {
        let Some(&(first, cell)) = self.0.first() else {
            return Ok(());
        };
        if alphabet.legend.only_spells(first) {
            return Err(first.only_spelled().at(cell));
        }
        let symbols = || self.0.iter().map(|&(symbol, _)| symbol);
        let message = format!("Unknown symbol {first}. {}", alphabet.why_unknown(first));
        let error = if self.0.len() > MOST_UNKNOWN {
            let advice = "Over 64 symbols are unknown, so name just the floor or just the walls in \
                          the legend, and give the other role to its key `other`.";
            Error::refused(Refusal::UnknownSymbol, format!("{message} {advice}"))
        } else {
            let likeliest = symbols().map(|symbol| (symbol, likeliest_role(symbol, alphabet)));
            let likeliest: Vec<_> = likeliest.collect();
            asking_to_name(Refusal::UnknownSymbol, message, &likeliest, alphabet)
        };
        let numbers = symbols().filter_map(Symbol::as_number).count();
        let mut error = match numbers {
            0 => error,
            _ => alphabet.suggest_costs(error),
        };
        if numbers > USUAL_TILE_IDS && alphabet.legend.is_empty() {
            let mut remedies = error.remedies().to_vec();
            remedies.sort_by_key(|remedy| remedy.setting != Setting::NumbersAsCosts);
            error = error.with_remedies(remedies);
        }
        Err(error.at(cell))
    }
}

fn likeliest_role(symbol: Symbol, alphabet: Alphabet) -> Role {
    if let Some(role) = alphabet
        .other_case(symbol)
        .and_then(|named| alphabet.role(named))
    {
        return role;
    }
    match symbol.as_char() {
        Some('|' | '-' | '=' | '\u{2500}'..='\u{259f}') => Some(Role::Wall),
        // A built-in marker is unknown only because the legend has one of its own.
        Some(char) if char.is_uppercase() => alphabet
            .dialect
            .role(symbol)
            .filter(|role| !role.is_marker()),
        Some(char) => alphabet
            .dialect
            .role(Symbol::Char(char.to_ascii_uppercase())),
        None => None,
    }
    .unwrap_or(Role::Floor)
}

/// `message` is about the first of the `symbols`. Each comes with its likeliest role.
pub(super) fn asking_to_name(
    refusal: Refusal,
    message: String,
    symbols: &[(Symbol, Role)],
    alphabet: Alphabet,
) -> Error {
    if let [(only, likeliest)] = *symbols {
        let mut roles = alphabet.dialect.roles().to_vec();
        roles.sort_by_key(|&role| role != likeliest);
        return Error::refused(refusal, message).remedy("To say what it is", only.named_as(&roles));
    }
    const CONDITION: &str = "To say what they are";
    let names: Vec<String> = symbols.iter().map(|(symbol, _)| symbol.text()).collect();
    let message = format!(
        "{message} The legend must also name {}.",
        quoted(&names[1..])
    );
    let each_as_likeliest = symbols
        .iter()
        .map(|&(symbol, role)| symbol.named_as(&[role]))
        .fold(Setting::Several(Vec::new()), Setting::and);
    let mut roles = vec![Role::Floor, Role::Wall];
    roles.retain(|&role| symbols.iter().any(|&(_, likeliest)| likeliest != role));
    let all_alike = Setting::Legend {
        symbols: names,
        roles,
    };
    Error::refused(refusal, message)
        .remedy(CONDITION, each_as_likeliest)
        .remedy(CONDITION, all_alike)
}

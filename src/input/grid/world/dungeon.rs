//! From tiles to a dungeon, and the further ambiguities that it raises as a level.

use std::sync::Arc;

use super::blanks::Blanks;
use crate::input::grid::advice::with_advice;
use crate::input::grid::cells::Margins;
use crate::input::grid::clean;
use crate::input::grid::options::{Purpose, Question, ReadOptions, Source};
use crate::input::grid::reading::{Note, Reading};
use crate::input::grid::roles::{Layer, SymbolsSeen, Tiles};
use crate::input::grid::symbols::{Alphabet, Dialect, Legend, Symbol};
use crate::solver::dungeon::{Dungeon, Outside, RogueMoves};
use crate::solver::maze::{DefaultEnds, MarkerAmbiguity};
use crate::solver::{Cell, Error, Refusal, Result, Role, Setting, WorkLimit};

pub(crate) fn read_dungeon(
    source: Source,
    legend: &Legend,
    purpose: &Purpose,
    question: Question,
    options: &ReadOptions,
) -> Result<Reading<Dungeon>> {
    with_advice(source, legend, options, |legend, options| {
        read_once(source, legend, purpose, question, options)
    })
}

fn read_once(
    source: Source,
    legend: &Legend,
    purpose: &Purpose,
    question: Question,
    options: &ReadOptions,
) -> Result<Reading<Dungeon>> {
    let options = &ReadOptions {
        expects_puzzle: question == Question::Gold && *legend == Legend::default(),
        ..options.clone()
    };
    clean::read(
        source,
        Alphabet::new(Dialect::Dungeon, legend),
        options,
        |tiles, margins| {
            dungeon_of(
                tiles,
                margins,
                purpose,
                question,
                &WorkLimit::unlimited(&options.cancel),
            )
        },
    )
}

fn dungeon_of(
    mut tiles: Tiles,
    margins: &Margins,
    purpose: &Purpose,
    question: Question,
    work: &WorkLimit,
) -> Result<Reading<Dungeon>> {
    let given = purpose.cells.first();
    tiles
        .seen
        .refuse_ambiguities(tiles.alphabet, given.is_none())?;
    let open = tiles.take_or_empty(Layer::Open);
    let mut dungeon = Dungeon {
        rogue: Cell::new(0, 0),
        moves: if purpose.avoids_corners {
            RogueMoves::Cardinal
        } else {
            RogueMoves::King
        },
        exits: tiles.take_or_empty(Layer::Exits).into(),
        gold: tiles.take_or_empty(Layer::Gold).into(),
        monsters: tiles.take_or_empty(Layer::Monsters),
        outside: None,
        level_ambiguity: None,
        open,
    };
    let mut level_ambiguity = match question {
        Question::Gold => None,
        Question::Level => ambiguity_about_monsters(&dungeon, &tiles.seen),
    };

    let blanks = Blanks::take(&mut tiles, margins);
    // A list's rows end where their strings do, which is exact enough to count gold.
    let is_exact = question == Question::Gold && margins.is_list && !blanks.is_space_ambiguous();
    if blanks.are_ambiguous() && !is_exact || question != Question::Gold && blanks.touch_the_edge()
    {
        let walk = blanks.walk(
            &dungeon.open,
            &dungeon.not_wall(),
            DefaultEnds::default(),
            purpose,
            work,
        )?;
        walk.refuse_ambiguities(&tiles)?;
        let is_door = |cell| {
            dungeon.exits.get(cell)
                || dungeon.monsters.get(cell)
                || tiles.markers.start == Some(cell)
        };
        let is_walled = dungeon.rows().min(dungeon.cols()) >= 3
            && dungeon
                .size()
                .edge()
                .all(|cell| !walk.reached.get(cell) || is_door(cell));
        let outside = walk.outside(is_walled, work)?;
        level_ambiguity = level_ambiguity.or(walk.ambiguity_about_pockets(&tiles, work)?);
        dungeon.open = dungeon.open.without(&outside);
        if question == Question::Level && outside.count() > 0 {
            dungeon.outside = Some(Arc::new(Outside {
                looks_like_floor: walk.has_blank_floor(&dungeon.open, &tiles),
                cells: outside,
            }));
        }
    }

    if let (Question::Level, Some(ambiguity)) = (question, level_ambiguity) {
        return Err(ambiguity);
    }

    dungeon.rogue = match given {
        Some(&[row, col]) => dungeon.size().checked_cell("start", row, col)?,
        None => marked_rogue(&tiles)?,
    };
    if !dungeon.open.get(dungeon.rogue) {
        let message = format!(
            "The start at {} is a wall or a monster. The rogue needs floor.",
            dungeon.rogue
        );
        return Err(Error::request("start", message).at(dungeon.rogue));
    }

    let starts_watched = dungeon.is_watched(dungeon.rogue);
    let mut reading = tiles.into_reading(dungeon);
    if starts_watched {
        let message =
            "The rogue starts next to a monster, and has already spent one turn in its sight.";
        reading.notes.push(Note::new("starts_watched", message));
    }
    let meanings = reading
        .echo
        .iter_mut()
        .flat_map(|echo| &mut echo.meanings)
        .flatten();
    for (_, (role, _)) in meanings.filter(|(_, (role, _))| *role == Role::Rogue && given.is_some())
    {
        *role = Role::Floor;
    }
    Ok(reading)
}

fn marked_rogue(tiles: &Tiles) -> Result<Cell> {
    let error = match (tiles.markers.start, tiles.markers.start_ambiguity) {
        (Some(rogue), _) => return Ok(rogue),
        (_, Some(MarkerAmbiguity::Repeated(cell))) => Error::refused(
            Refusal::Ends,
            "There is a second rogue here. Keep only one.",
        )
        .at(cell),
        _ => {
            let name_it = Setting::Legend {
                symbols: Vec::new(),
                roles: vec![Role::Rogue],
            };
            Error::refused(
                Refusal::Ends,
                "The dungeon has no rogue. Mark exactly one cell with @.",
            )
            .remedy("If it has a symbol of your own", name_it)
        }
    };
    Err(error.remedy("To choose its cell", Setting::End(Role::Start)))
}

/// Any letter is a monster, but these are more likely an exit or a wall.
fn ambiguity_about_monsters(level: &Dungeon, seen: &SymbolsSeen) -> Option<Error> {
    let ambiguity = |symbol: Symbol, cell, role, message: String| {
        // Naming one monster makes any other letter unknown, so all are named.
        let symbols = seen
            .built_in_monsters()
            .map(|(symbol, _)| symbol.text())
            .collect();
        let as_monsters = Setting::Legend {
            symbols,
            roles: vec![Role::Monster],
        };
        Error::refused(Refusal::DoubtfulSymbol, message)
            .at(cell)
            .remedy("If that is what it is", symbol.named_as(&[role]))
            .remedy("If it is a monster", as_monsters)
    };
    let size = level.size();
    let mut on_edge = seen
        .built_in_monsters()
        .filter(|&(_, cell)| size.is_on_edge(cell));
    if let (Some((letter, cell)), None) = (on_edge.next(), on_edge.next())
        && size.rows.min(size.cols) >= 3
        && size
            .edge()
            .all(|cell| level.monsters.get(cell) || level.exits.get(cell))
    {
        return Some(ambiguity(
            letter,
            cell,
            Role::Wall,
            format!(
                "{letter} makes the level's whole border, so it may be a wall and not a monster."
            ),
        ));
    }
    let (letter, cell) = seen
        .built_in_monsters()
        .find(|&(symbol, _)| symbol == Symbol::Char('E'))?;
    let message = "The level has no exit, so its 'E' may be the exit and not a monster.";
    (level.exits.count() == 0).then(|| ambiguity(letter, cell, Role::Exit, message.to_owned()))
}

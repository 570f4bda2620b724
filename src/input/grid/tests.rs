use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use super::cells::{self, Margins};
use super::roles::{Layer, Tiles};
use super::symbols::Alphabet;
use super::text::Context;
use super::*;
use crate::solver::grid::{BitGrid, Size};
use crate::solver::maze::{Heights, Markers, Maze, Terrain};
use crate::solver::testing::{random_rows, seeded, sizes, text_of};
use crate::solver::{ErrorKind, Result, Role};

/// All that was painted.
#[derive(Debug, PartialEq)]
struct Found {
    planes: [BitGrid; 5],
    markers: Markers,
    terrain: Terrain,
    is_ambiguous: bool,
}

fn found(mut tiles: Tiles, _: &Margins) -> Result<Reading<Found>> {
    let layers = [
        Layer::Open,
        Layer::Gold,
        Layer::Monsters,
        Layer::Exits,
        Layer::Blanks,
    ];
    let planes = layers.map(|layer| tiles.take_or_empty(layer));
    let found = Found {
        markers: tiles.markers.clone(),
        terrain: tiles.take_terrain(&planes[0]),
        is_ambiguous: tiles.seen.refuse_ambiguities(tiles.alphabet, true).is_err(),
        planes,
    };
    Ok(tiles.into_reading(found))
}

fn with_cols(cols: Option<usize>) -> ReadOptions {
    ReadOptions {
        cols,
        ..ReadOptions::default()
    }
}

fn read_fast(source: Source, alphabet: Alphabet, cols: Option<usize>) -> Option<Reading<Found>> {
    let tiles = clean::paint(source, alphabet, &with_cols(cols))?;
    found(tiles, &Margins::default()).ok()
}

fn read_in_stages(
    source: Source,
    alphabet: Alphabet,
    cols: Option<usize>,
) -> Result<Reading<Found>> {
    pipeline::read(source, alphabet, &with_cols(cols), found)
}

fn maze_with(source: Source, options: &ReadOptions) -> Result<Reading<Maze>> {
    read_maze(source, &Legend::default(), &Purpose::default(), options)
}

fn plain_maze(source: Source) -> Result<Reading<Maze>> {
    maze_with(source, &ReadOptions::default())
}

/// The maze's rows with `.` for open cells, and the codes of its notes.
fn maze(text: &str) -> (String, Vec<&'static str>) {
    let Reading { world, notes, .. } = plain_maze(Source::Text(text.as_bytes())).expect(text);
    let mut rows = vec![String::new(); world.size().rows];
    for cell in world.size().all_cells() {
        rows[cell.row].push(if world.is_open(cell) { '.' } else { 'W' });
    }
    (rows.join("/"), notes.iter().map(|note| note.code).collect())
}

const SYMBOLS: [char; 22] = [
    '.', '.', '.', '.', '#', '#', '#', 'W', 'X', '0', '1', '2', 'S', 'E', '@', '$', 'a', 'b', '+',
    '\'', '|', '`',
];
const ROLES: [Role; 6] = [
    Role::Floor,
    Role::Wall,
    Role::Start,
    Role::Goal,
    Role::Gold,
    Role::Monster,
];

/// Mostly tile ids, and now and then something odd.
fn field() -> impl Strategy<Value = &'static str> {
    const IDS: &[&str] = &["0", "1", "17", "-1", "2147483665"];
    const ODD: &[&str] = &[
        "", " ", "01", "1.0", "1e1", "true", "null", "S", "\"", "'", "\",\"", "\"#\"", "█", "1 1",
        "[1", "1]", "\x0c1",
    ];
    prop_oneof![8 => select(IDS), 1 => select(ODD)]
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_fast_path_reads_a_list_as_serde_does_or_not_at_all(
        size in sizes(),
        seed: u64,
        is_matrix: bool,
        comma in ", ?",
        indent in "(\n +)?",
        typo in r#"[01\[\], ."\\]?"#,
    ) {
        let write = |row: &Vec<char>| match is_matrix {
            true => json!(row).to_string().replace('"', "").replace(',', &comma),
            false => json!(String::from_iter(row)).to_string(),
        };
        let cells = random_rows(size, &[('0', 1), ('1', 1)], seed);
        let rows: Vec<_> = cells.iter().map(write).collect();
        let sound = format!("[{indent}{}{indent}]", rows.join(&(comma.clone() + &indent)));
        let mut mistyped = sound.clone();
        let place = seed as usize % sound.len();
        mistyped.replace_range(place..=place, &typo);

        let legend = Legend::default();
        let alphabet = Alphabet::new(Dialect::Maze, &legend);
        let is_fast = read_fast(Source::Json(sound.as_bytes()), alphabet, None).is_some();
        prop_assert!(is_fast || size.rows == 1 || size.cols == 1);
        for json in [sound, mistyped] {
            let source = Source::Json(json.as_bytes());
            if let Some(fast) = read_fast(source, alphabet, None) {
                prop_assert_eq!(read_in_stages(source, alphabet, None), Ok(fast), "{}", json);
            }
        }
    }

    #[test]
    fn the_fast_path_reads_a_flat_list_as_serde_does_or_not_at_all(
        (rows, cols) in (1..5usize, 2..9usize),
        seed: u64,
        comma in ", ?",
        typo in r"[01\[\], .]{0,3}",
    ) {
        let cells = random_rows(Size { rows, cols }, &[('0', 1), ('1', 1)], seed).concat();
        let sound = json!(cells).to_string().replace('"', "").replace(',', &comma);
        let mut mistyped = sound.clone();
        let place = seed as usize % sound.len();
        mistyped.replace_range(place..=place, &typo);

        let legend = Legend::default();
        let alphabet = Alphabet::new(Dialect::Maze, &legend);
        for json in [&sound, &mistyped] {
            let source = Source::Json(json.as_bytes());
            match read_fast(source, alphabet, Some(cols)) {
                Some(fast) => prop_assert_eq!(read_in_stages(source, alphabet, Some(cols)), Ok(fast), "{}", json),
                None => prop_assert_ne!(json, &sound),
            }
        }
    }

    #[test]
    fn splitting_reads_fields_as_the_slow_ways_do(
        rows in (1..5usize, 1..5usize).prop_flat_map(|(rows, cols)| {
            vec((vec(field(), cols), prop::bool::weighted(0.2)), rows)
        }),
        mark in select(&[",", ", ", ";", "\t", " "][..]),
        other in prop::option::weighted(0.8, select(&ROLES[..2])),
    ) {
        let mut legend = Legend::default();
        legend.other = other;
        legend.name(&[Symbol::Number(17)], Role::Wall).unwrap();
        let alphabet = Alphabet::new(Dialect::Maze, &legend);
        let line = |(fields, trails): &(Vec<&str>, bool)| fields.join(mark) + if *trails { mark } else { "" };
        let text = rows.iter().map(line).collect::<Vec<_>>().join("\n");
        let context = Context { alphabet, options: &ReadOptions::default(), is_list: false };
        let lines = lines::split(&text).unwrap();
        let spacing = cells::detect_spacing(&lines, context);
        let [split, surveyed] = [cells::paint_rows, cells::survey_and_paint].map(|paint| {
            let mut notes = Vec::new();
            let (tiles, layout) = paint(lines.clone(), spacing, context, &mut notes)?;
            Result::Ok((found(tiles, &layout.margins)?, layout.positions(), notes))
        });
        prop_assert_eq!(split, surveyed, "{:?}", text);

        let list = format!("[{}]", text.replace('\n', ",\n"));
        let read = |skip_rows| {
            let options = ReadOptions { skip_rows, ..with_cols(Some(rows[0].0.len())) };
            pipeline::read(Source::Json(list.as_bytes()), alphabet, &options, found)
                .map_err(|error| error.with_remedies(Vec::new()))
        };
        // Only serde can skip. The advice differs, since a `skip_rows` of 0 says that there is no header.
        prop_assert_eq!(read(None), read(Some(0)), "{}", list);
    }

    #[test]
    fn the_fast_path_agrees_under_any_legend_notes_included(
        rows in (1..5usize, 2..7usize).prop_flat_map(|(rows, cols)| {
            vec(vec(select(&SYMBOLS[..]), cols), rows + 1)
        }),
        named in vec((select(&SYMBOLS[..]), select(&ROLES[..])), 0..12),
        other in prop::option::weighted(0.7, select(&ROLES[..2])),
        dialect in select(&[Dialect::Maze, Dialect::Dungeon][..]),
        top in select(&["", "", "", "012345", "abcdef", "4x3456"][..]),
    ) {
        let mut legend = Legend::default();
        legend.other = other;
        for (char, role) in BTreeMap::from_iter(named) {
            legend.name(&[Symbol::Char(char)], role).unwrap();
        }
        if legend.role(Symbol::Char('+')).is_none() {
            legend.price(&[Symbol::Char('+')], 2.5).unwrap();
        }
        let alphabet = Alphabet::new(dialect, &legend);
        let mut lines: Vec<String> = rows.iter().map(String::from_iter).collect();
        if !top.is_empty() {
            lines[0] = top[..lines[0].len()].to_owned();
        }
        let text = lines.join("\n");
        let list = json!(lines).to_string();
        for source in [Source::Text(text.as_bytes()), Source::Json(list.as_bytes())] {
            if let Some(fast) = read_fast(source, alphabet, None) {
                prop_assert_eq!(read_in_stages(source, alphabet, None), Ok(fast), "{}", text);
            }
        }
    }

    #[test]
    fn the_fast_path_and_every_shape_give_the_same_cells(
        size in sizes(),
        seed: u64,
        (dialect, symbols, marker) in prop::sample::select(
            &[(Dialect::Maze, ".0W#x1", 'S'), (Dialect::Dungeon, "..#$aZ*&>", '@')][..]
        ),
    ) {
        let weights: Vec<_> = symbols.chars().map(|symbol| (symbol, 1)).collect();
        let mut rows = random_rows(size, &weights, seed);
        // A first row of letters alone may be a title, which the fast path leaves to the other.
        rows[0][0] = '.';
        rows[seed as usize % size.rows][seed as usize % size.cols] = marker;
        let text = text_of(&rows);
        let legend = Legend::default();
        let alphabet = Alphabet::new(dialect, &legend);
        let read_json = |value: serde_json::Value, cols| {
            read_in_stages(Source::Json(value.to_string().as_bytes()), alphabet, cols).unwrap()
        };

        // A matrix goes through the plain loop over symbols, with no vectors.
        let expected = read_json(json!(rows), None);
        prop_assert_eq!(&read_json(json!(rows.concat()), Some(size.cols)), &expected);
        prop_assert_eq!(&read_json(json!(text.lines().collect::<Vec<_>>()), None), &expected);
        for text in [text.replace('\n', "\r\n"), text] {
            let quoted = json!(text).to_string();
            for source in [Source::Text(text.as_bytes()), Source::Json(quoted.as_bytes())] {
                prop_assert_eq!(&read_fast(source, alphabet, None).unwrap(), &expected);
                prop_assert_eq!(&read_in_stages(source, alphabet, None).unwrap(), &expected);
            }
        }
    }
}

#[test]
fn text_is_read_as_people_save_it() {
    for (text, cells, notes) in [
        ("\n\n.W\r..\r\r", ".W/..", &[][..]),
        (".,\nW\n.,", "./W/.", &["separator", "trailing_separator"]),
        ("█.\n.█", "W./.W", &[]),
        ("0;1\n0;0", ".W/..", &["separator"]),
        ("0,\t1\n0,\t0", ".W/..", &["separator"]),
        ("\".\", \"W\"\n\".\",'.'", ".W/..", &["separator"]),
        ("FALSE,TRUE\nfalse,False", ".W/..", &["separator"]),
        ("0.0e+00 1.0e+00\n0.0e+00 0.0e+00", ".W/..", &["separator"]),
        ("0,1,\n0,0", ".W/..", &["separator", "trailing_separator"]),
        (
            ",,,\n,0,1,\n,0,0,\n,,,",
            ".W/..",
            &["separator", "blank_lines", "indentation", "trailing_blanks"],
        ),
        ("\tW\t\n\t\t", ".W./...", &["separator", "blank_margin"]),
        ("0,1\r\r\n0,0\r\r\n", ".W/..", &["separator"]),
        (".W\n\n..\n\n", ".W/..", &["blank_lines"]),
        ("```text\n.W\n..\n```\n", ".W/..", &["labels"]),
        ("Cave\n\n```\n.W\n..\n```", ".W/..", &["labels", "labels"]),
        ("  \".W\",\n  \"..\"", ".W/..", &["separator"]),
        (
            "  ####\n  #SE#\n  ####\n ",
            "WWWW/W..W/WWWW",
            &["blank_lines", "indentation"],
        ),
        (
            " ###\n##.###\n#....#\n######",
            "WWWWWW/WW.WWW/W....W/WWWWWW",
            &["padded_rows"],
        ),
        ("\t010\n\t000\n\t", ".W./...", &["indentation"]),
        ("\t\t# #\n\t\t  #\n\t", "W.W/..W", &["indentation"]),
        ("\t0,1\n\t0,0", ".W/..", &["separator", "indentation"]),
        (
            "  .W  \n  .. \n   ",
            ".W/..",
            &["blank_lines", "indentation", "trailing_blanks"],
        ),
        (".W\t\n..\t", ".W/..", &["trailing_blanks"]),
        ("# #\n# #", "W.W/W.W", &[]),
        (".W.", ".W.", &[]),
        (
            "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.GS\r\n@OT",
            ".../WWW",
            &[],
        ),
    ] {
        assert_eq!(maze(text), (cells.to_owned(), notes.to_vec()), "{text:?}");
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_its_place_and_cause() {
    use Source::{Json, Text};
    for (source, row, col, cause) in [
        (Text(b"\r\n\n"), None, None, "empty"),
        (
            Text(b".....\n...\n..."),
            Some(0),
            None,
            "5 cells where other rows have 3",
        ),
        (Text(b"...\n...\n\n..."), Some(2), None, "empty line"),
        (
            Text(b"0,1,0\n,,\n0,0,0\n0,0,0"),
            Some(1),
            None,
            "empty line",
        ),
        (Text(b" ##\n\n #"), Some(1), None, "empty line"),
        (Text(b". .\n.W "), Some(0), Some(1), "may be rock"),
        (Text(b"#####\n#..#\n#####"), Some(1), None, "4 cells"),
        (
            Text(b"0,1\n\"1,200\",0"),
            Some(1),
            Some(0),
            "comma between thousands",
        ),
        (
            Text(b"0 1 0\n0 1"),
            Some(1),
            None,
            "2 cells where other rows have 3",
        ),
        (Text(b"0,1,0\nLevel one,,"), Some(1), None, "is not a row"),
        (Text(b"0,1\n0,0.5"), Some(1), Some(1), "\"0.5\""),
        (Text(b"..\n.?"), Some(1), Some(1), "'?'"),
        (Text("..\n\u{a0}.".as_bytes()), Some(1), Some(0), "U+00A0"),
        (Text(br"..\n.."), None, None, "backslash-n"),
        (
            Text(b"type octile\nheight 3\nwidth 2\nmap\n..\n.."),
            None,
            None,
            "height 3",
        ),
        (
            Text(b"type octile\nheight two\nwidth 2\nmap\n.."),
            None,
            None,
            "header",
        ),
        (
            Json(br#"[" ..", ".."]"#),
            Some(1),
            None,
            "2 cells where other rows have 3",
        ),
        (Json(br#"["..\n.."]"#), Some(0), None, "line break"),
        (Json(br#"["..", 5]"#), Some(1), None, "not a string"),
        (Json(b"[[1,1],[1]]"), Some(1), None, "1 cells"),
        (Json(b"[[0,0],[0,null]]"), Some(1), Some(1), "null"),
        (Json(b"[[0,2]]"), Some(0), Some(1), "'2'"),
        (Json(b"[[[0]]]"), Some(0), Some(0), "two lists deep"),
        (Json(b"[0,1]"), None, None, "cols"),
        (Json(b"[[],[]]"), None, None, "empty"),
        (Json(b"[]"), None, None, "empty"),
    ] {
        let error = plain_maze(source).expect_err(cause);
        assert_eq!(
            (error.kind(), error.row, error.col),
            (ErrorKind::InvalidGrid, row, col),
            "{error}"
        );
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn heights_are_digits_or_separated_numbers() {
    let read = |text: &str| read_heights(Source::Text(text.as_bytes()), &ReadOptions::default());
    for (text, values) in [
        ("12\n34", [1, 2, 3, 4]),
        ("\t12\n\t34", [1, 2, 3, 4]),
        ("  1  -20\n300    4", [1, -20, 300, 4]),
        ("1000000;2.0;\n3;4;", [1_000_000, 2, 3, 4]),
    ] {
        assert_eq!(
            read(text).unwrap().world,
            Heights {
                size: Size { rows: 2, cols: 2 },
                values: values.to_vec()
            }
        );
    }
    for text in [
        "3,2,1\n4,,6",
        "1 2\n3 1000001",
        "12\n3x",
        "1,2\n3,-9223372036854775808",
    ] {
        let error = read(text).unwrap_err();
        assert_eq!((error.row, error.col), (Some(1), Some(1)), "{error}");
    }
}

#[test]
fn a_reader_in_a_hurry_takes_much_more_of_a_clean_grid_than_of_any_other() {
    let room = Room {
        bytes: 30_000,
        cells: 100_000,
    };
    let options = ReadOptions {
        room,
        ..ReadOptions::default()
    };
    let read = |text: &str| maze_with(Source::Text(text.as_bytes()), &options);
    assert!(read(&(".".repeat(199) + "\n").repeat(200)).is_ok());
    assert!(read(&(". ".repeat(99) + ".\n").repeat(100)).is_ok());

    let spaced = (". ".repeat(99) + ".\n").repeat(200);
    let tall = ".\n".repeat(10_000);
    let padded = "#".repeat(20_000) + "\n#S#E#" + &"\n#####".repeat(1000);
    for text in [spaced, tall, padded] {
        assert!(
            read(&text).is_err_and(|error| error.is_out_of_work()),
            "{text:.20}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    /// The fast paths give up in silence, which must never change how a grid is read.
    #[test]
    fn a_lack_of_room_either_stops_the_reader_or_changes_nothing(
        text in r"((Map|2 2|,0,1|1 2 3)\n)?((\. #|0,1|# # #|# S #|\.#|0\t1,?|\.\?)\n){1,4}",
        bytes in 0..60usize,
        cells in 0..400usize,
    ) {
        let read = |room| maze_with(Source::Text(text.as_bytes()), &ReadOptions { room, ..ReadOptions::default() });
        let limited = read(Room { bytes, cells });
        prop_assert!(limited == read(Room::default()) || limited.is_err_and(|error| error.is_out_of_work()));
    }
}

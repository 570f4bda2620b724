//! Files that hold a grid, but are not one.

use memchr::memmem;

use super::layout::lines::Line;
use crate::solver::{Error, Result};

const IMAGE_SIGNATURES: [&[u8]; 6] = [
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"GIF87a",
    b"GIF89a",
    b"II*\0",
    b"MM\0*",
];

const LDTK_KEYS: [&str; 6] = [
    r#""layerInstances""#,
    r#""jsonVersion""#,
    r#""externalLevels""#,
    r#""externalRelPath""#,
    r#""defaultGridSize""#,
    r#""LDtk Project JSON""#,
];

const ESRI_KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];

/// Names the header of an ESRI ASCII raster. `empty_before` empty lines came before `lines`.
pub(super) fn refuse_esri_header(lines: &[Line], empty_before: usize) -> Result<()> {
    let is_header = |line: &&Line| {
        let first_word = line.split_ascii_whitespace().next().unwrap_or_default();
        ESRI_KEYS
            .iter()
            .any(|key| first_word.eq_ignore_ascii_case(key))
    };
    let header_lines = lines.iter().take_while(is_header).count();
    if header_lines < 2 {
        return Ok(());
    }
    Err(Error::grid(format!(
        "This is an ESRI ASCII raster. Give `skip_rows` as {} to read the cells below its header. \
         Its NODATA_value is then read as any other number.",
        empty_before + header_lines
    )))
}

/// Names an editor's whole file, or an image, and says what to send instead.
pub(crate) fn refuse_foreign_file(bytes: &[u8]) -> Result<()> {
    let content = bytes.trim_ascii_start();
    let has_any = |words: &[&str]| {
        words
            .iter()
            .any(|word| memmem::find(content, word.as_bytes()).is_some())
    };
    let is_json = content.starts_with(b"{");
    let is_xml = content.starts_with(b"<?xml") || content.starts_with(b"<map ");

    let message = if is_json && has_any(&[r#""intGridCsv""#]) {
        "This is an LDtk file. Send one layer's `intGridCsv` as `grid`, with its `__cWid` as \
         `cols`."
    } else if is_json && has_any(&LDTK_KEYS) {
        "This is an LDtk file with no layer's cells in it. If its levels are saved separately, open \
         a level's .ldtkl file. Send one layer's `intGridCsv` as `grid`, with its `__cWid` as `cols`."
    } else if is_json && has_any(&[r#""tiledversion""#, r#""tilelayer""#]) {
        "This is a Tiled map. Send one layer's `data` as `grid`, with its `width` as `cols`."
    } else if is_xml && has_any(&["<map ", "<tileset "]) {
        "This is a Tiled map. Export one layer as CSV and send that, or send the text of its \
         <data encoding=\"csv\"> element."
    } else if is_image(bytes) || is_xml && has_any(&["<svg"]) {
        "This is an image. Send its pixels as a matrix or as CSV, with 0 for floor and 1 for wall, \
         or as heights."
    } else {
        return Ok(());
    };
    Err(Error::grid(message))
}

fn is_image(bytes: &[u8]) -> bool {
    match bytes {
        [b'B', b'M', _, _, _, _, 0, 0, ..] => true,
        [
            b'R',
            b'I',
            b'F',
            b'F',
            _,
            _,
            _,
            _,
            b'W',
            b'E',
            b'B',
            b'P',
            ..,
        ] => true,
        [b'P', b'1'..=b'6', rest @ ..] => starts_with_netpbm_size(rest),
        _ => IMAGE_SIGNATURES
            .iter()
            .any(|signature| bytes.starts_with(signature)),
    }
}

/// Whether the first line that is not a comment starts with a width and a height.
fn starts_with_netpbm_size(header: &[u8]) -> bool {
    let mut lines = header
        .split(|byte| b"\r\n".contains(byte))
        .map(<[u8]>::trim_ascii);
    let size_line = lines.find(|line| !line.is_empty() && !line.starts_with(b"#"));
    let is_side =
        |word: &&[u8]| matches!(word, [b'1'..=b'9', ..]) && word.iter().all(u8::is_ascii_digit);
    let words = size_line.unwrap_or_default().split(|&byte| byte == b' ');
    header.first().is_some_and(u8::is_ascii_whitespace)
        && words.take(2).filter(is_side).count() == 2
}

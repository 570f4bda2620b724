//! Files that hold a grid, but are not one.

use memchr::memmem;

use crate::input::grid::options::ReadOptions;
use crate::solver::{Error, Refusal, Result, Setting};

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

/// Someone who skips rows may know what the file is, as with the header of a plain PGM.
pub(super) fn unless_skipped(bytes: &[u8], options: &ReadOptions) -> Result<()> {
    match options.skip_rows {
        Some(_) => Ok(()),
        None => refuse_foreign_file(bytes),
    }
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

    let refused = |message| Error::refused(Refusal::ForeignFile, message);
    let flat_list = |message, width| refused(message).remedy(width, Setting::Cols(None));
    let error = if is_json && has_any(&[r#""intGridCsv""#]) {
        flat_list(
            "This is an LDtk file. Use one layer's intGridCsv as the grid.",
            "For its __cWid",
        )
    } else if is_json && has_any(&LDTK_KEYS) {
        let message = "This is an LDtk file with no layer's cells in it. If its levels are saved \
                       separately, open a level's .ldtkl file. Use one layer's intGridCsv as the grid.";
        flat_list(message, "For its __cWid")
    } else if is_json && has_any(&[r#""tiledversion""#, r#""tilelayer""#]) {
        flat_list(
            "This is a Tiled map. Use one layer's data as the grid.",
            "For its width",
        )
    } else if is_xml && has_any(&["<map ", "<tileset "]) {
        refused(
            "This is a Tiled map. Export one layer as CSV, or use the text of its <data encoding=\"csv\"> element.",
        )
    } else if is_image(bytes) || is_xml && has_any(&["<svg"]) {
        refused(
            "This is an image. Save its pixels as a matrix or as CSV, with 0 for floor and 1 for wall, or as heights.",
        )
    } else {
        return Ok(());
    };
    Err(error)
}

fn is_image(bytes: &[u8]) -> bool {
    match bytes {
        [b'B', b'M', _, _, _, _, 0, 0, ..] => true,
        _ if bytes.starts_with(b"RIFF") => bytes.get(8..12) == Some(b"WEBP"),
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

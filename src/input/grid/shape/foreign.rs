//! Files that hold a grid, but are not one.

use memchr::memmem;

use crate::input::grid::options::ReadOptions;
use crate::solver::{Error, Refusal, Result};

const IMAGE_SIGNATURES: [&[u8]; 6] = [
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"GIF87a",
    b"GIF89a",
    b"II*\0",
    b"MM\0*",
];

const TILED_KEYS: [&str; 3] = [r#""tiledversion""#, r#""tilelayer""#, r#""objectgroup""#];

const LDTK_KEYS: [&str; 7] = [
    r#""intGridCsv""#,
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

#[derive(Clone, Copy, strum::Display)]
pub(crate) enum Editor {
    Tiled,
    #[strum(to_string = "LDtk")]
    Ldtk,
}

/// Which editor saved this, if one did.
pub(crate) fn editor_of(bytes: &[u8]) -> Option<Editor> {
    let is_json = bytes.trim_ascii_start().starts_with(b"{");
    if is_json && has_any(bytes, &LDTK_KEYS) {
        return Some(Editor::Ldtk);
    }
    let is_tiled = is_json && has_any(bytes, &TILED_KEYS)
        || is_xml(bytes) && has_any(bytes, &["<map ", "<tileset "]);
    is_tiled.then_some(Editor::Tiled)
}

/// Names an editor's whole file, or an image, and says what to send instead.
pub(crate) fn refuse_foreign_file(bytes: &[u8]) -> Result<()> {
    let message = if let Some(editor) = editor_of(bytes) {
        format!(
            "This is a map from {editor}. Make a grid of it with `wayfare convert FILE --legend …`."
        )
    } else if is_tiled_world(bytes) {
        "This is a world from Tiled, which only lists maps. Use those maps, or their folder."
            .to_owned()
    } else if bytes.starts_with(b"PK\x03\x04") && has_any(bytes, &[".npy"]) {
        "This is a NumPy .npz archive. Save the one array by itself, with numpy.save.".to_owned()
    } else if is_image(bytes) || is_xml(bytes) && has_any(bytes, &["<svg"]) {
        "This is an image. Save its pixels as a matrix or as CSV, with 0 for floor and 1 for wall, or as heights.".to_owned()
    } else {
        return Ok(());
    };
    Err(Error::refused(Refusal::ForeignFile, message))
}

fn is_tiled_world(bytes: &[u8]) -> bool {
    let has = |key| has_any(bytes, &[key]);
    bytes.trim_ascii_start().starts_with(b"{")
        && (has(r#""maps""#) || has(r#""patterns""#))
        && has_any(bytes, &[r#""fileName""#, r#""regexp""#, r#""world""#])
}

fn is_xml(bytes: &[u8]) -> bool {
    let content = bytes.trim_ascii_start();
    content.starts_with(b"<?xml") || content.starts_with(b"<map ")
}

fn has_any(bytes: &[u8], words: &[&str]) -> bool {
    words
        .iter()
        .any(|word| memmem::find(bytes, word.as_bytes()).is_some())
}

fn is_image(bytes: &[u8]) -> bool {
    match bytes {
        [b'B', b'M', _, _, _, _, 0, 0, ..] => true,
        _ if bytes.starts_with(b"RIFF") => bytes.get(8..15) == Some(b"WEBPVP8"),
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

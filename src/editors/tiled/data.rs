//! A layer's tiles, in each of Tiled's encodings.

use std::fmt;
use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use serde::de::{SeqAccess, Visitor, value::SeqAccessDeserializer};
use serde::{Deserialize, Deserializer};

use crate::editors::scene::Result;

/// The four bits above these say how a tile is flipped or turned.
pub(super) const TILE_BITS: u32 = 0x0fff_ffff;
/// The one of those that swaps a tile's width and height.
pub(super) const TRANSPOSED: u32 = 0x2000_0000;

pub(super) enum Data {
    Numbers(Vec<u32>),
    /// In the layer's encoding.
    Text(String),
}

impl Data {
    pub fn is_blank(&self) -> bool {
        matches!(self, Self::Text(text) if text.trim().is_empty())
    }

    /// Exactly `count` tiles. An error goes on from the layer's name.
    pub fn decode(self, encoding: &str, compression: &str, count: usize) -> Result<Vec<u32>> {
        let mut tiles = match self {
            Self::Numbers(numbers) => numbers,
            Self::Text(text) if encoding == "base64" => from_base64(&text, compression, count)?,
            Self::Text(text) => {
                from_csv(text.as_bytes()).ok_or("has something other than tile numbers")?
            }
        };
        if tiles.len() != count {
            let found = if tiles.len() > count {
                "more".to_owned()
            } else {
                tiles.len().to_string()
            };
            return Err(format!("needs {count} tiles for its size, and has {found}"));
        }
        for tile in &mut tiles {
            *tile &= if *tile & TILE_BITS == 0 {
                0
            } else {
                TILE_BITS | TRANSPOSED
            };
        }
        Ok(tiles)
    }
}

/// A comma may follow the last number.
fn from_csv(text: &[u8]) -> Option<Vec<u32>> {
    let mut tiles = Vec::with_capacity(text.len() / 2);
    let mut rest = text.trim_ascii();
    while !rest.is_empty() {
        let (mut number, mut digits) = (0_u32, 0);
        while let Some(digit @ b'0'..=b'9') = rest.get(digits) {
            number = number.checked_mul(10)?.checked_add((digit - b'0').into())?;
            digits += 1;
        }
        rest = match rest[digits..].trim_ascii_start() {
            [b',', after @ ..] | after @ [] if digits > 0 => after.trim_ascii_start(),
            _ => return None,
        };
        tiles.push(number);
    }
    Some(tiles)
}

/// It inflates no more than one tile past `count`.
fn from_base64(text: &str, compression: &str, count: usize) -> Result<Vec<u32>> {
    let packed = BASE64_STANDARD
        .decode(text.split_whitespace().collect::<String>())
        .map_err(|_| "has broken base64")?;
    let broken = format!("has broken {compression} data");
    let stream: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(|_| &broken)?),
        _ => return Err(format!("has the unknown compression {compression:?}")),
    };
    let mut bytes = Vec::new();
    stream
        .take(4 * (count as u64 + 1))
        .read_to_end(&mut bytes)
        .map_err(|_| broken)?;
    match bytes.as_chunks() {
        (tiles, []) => Ok(tiles.iter().copied().map(u32::from_le_bytes).collect()),
        _ => Err("ends in the middle of a tile".to_owned()),
    }
}

/// A derived one would copy a long list several times over.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("tile numbers")
    }

    fn visit_str<E>(self, text: &str) -> std::result::Result<Data, E> {
        Ok(Data::Text(text.to_owned()))
    }

    fn visit_string<E>(self, text: String) -> std::result::Result<Data, E> {
        Ok(Data::Text(text))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, numbers: A) -> std::result::Result<Data, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(numbers)).map(Data::Numbers)
    }
}

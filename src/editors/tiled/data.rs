//! A layer's tiles, in each of Tiled's encodings.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use serde_json::value::RawValue;

use super::format::Layer;
use crate::editors::scene::Result;

/// The four bits above these say how a tile is flipped or turned.
pub(super) const TILE_BITS: u32 = 0x0fff_ffff;

/// Exactly `count` tiles. An error goes on from the layer's name.
pub(super) fn decode(data: &RawValue, layer: &Layer, count: usize) -> Result<Vec<u32>> {
    let not_tiles = || "has something other than tile numbers".to_owned();
    let mut tiles: Vec<u32> = match serde_json::from_str::<String>(data.get()) {
        Ok(text) if layer.encoding == "base64" => from_base64(&text, &layer.compression, count)?,
        Ok(text) => {
            let numbers = text.trim().split_terminator(',').take(count + 1);
            numbers
                .map(|number| number.trim().parse().map_err(|_| not_tiles()))
                .collect::<Result<_>>()?
        }
        Err(_) => serde_json::from_str(data.get()).map_err(|_| not_tiles())?,
    };
    if tiles.len() != count {
        let found = if tiles.len() > count {
            "more".to_owned()
        } else {
            tiles.len().to_string()
        };
        return Err(format!("needs {count} tiles for its size, and has {found}"));
    }
    tiles.iter_mut().for_each(|tile| *tile &= TILE_BITS);
    Ok(tiles)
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

//! A tile layer's data, in each of Tiled's encodings.

use std::io::{self, Read};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::super::canvas::checked_size;
use super::super::element::Element;
use crate::Error;
use crate::text::quote;

/// The top four bits of a tile's number say how it is flipped and turned.
pub(in super::super) const NUMBER_BITS: u32 = 0x0FFF_FFFF;

/// A rectangle of tiles: a whole layer, or one chunk of an infinite one.
pub(super) struct Patch<'a> {
    /// What holds the tiles, and what says how they are encoded.
    data: Element<'a>,
    format: Element<'a>,
    corner: [i64; 2],
    size: [u16; 2],
}

impl<'a> Patch<'a> {
    /// A layer's patches, moved by so many cells.
    pub(super) fn all(
        layer: &Element<'a>,
        map: &Element<'_>,
        shift: [i32; 2],
    ) -> Result<Vec<Self>, Error> {
        let format = match layer.tag() {
            Some(_) => layer.child("data")?.unwrap_or_else(|| layer.clone()),
            None => layer.clone(),
        };
        let patch = |place: &Element<'a>, data: &Element<'a>| {
            let at = |axis: usize, name| {
                Ok::<_, Error>(
                    i64::from(shift[axis]) + i64::from(place.number::<i32>(name)?.unwrap_or(0)),
                )
            };
            let side = |name| place.number(name)?.map_or_else(|| map.required(name), Ok);
            let size = checked_size(place.place(), [side("width")?, side("height")?])?;
            let (data, format) = (data.clone(), format.clone());
            Ok(Self { data, format, corner: [at(0, "x")?, at(1, "y")?], size })
        };
        let chunks = format.children(&["chunk"], "chunks")?;
        let is_blank = format.tag().is_some()
            && format.content().trim().is_empty()
            && format.child("tile")?.is_none();
        if chunks.is_empty() && !is_blank && !format.has("chunks") {
            return Ok(vec![patch(layer, &format)?]);
        }
        chunks.iter().map(|chunk| patch(chunk, chunk)).collect()
    }

    /// The corner and the size of the least rectangle that holds them all.
    pub(super) fn bounds(
        patches: impl Iterator<Item = &'a Self> + Clone,
    ) -> Option<([i32; 2], [u64; 2])> {
        let along = |axis: usize| {
            let first = patches.clone().map(|it| it.corner[axis]).min()?;
            let end = patches.clone().map(|it| it.corner[axis] + i64::from(it.size[axis])).max()?;
            Some((first.clamp(i32::MIN.into(), i32::MAX.into()) as i32, end.abs_diff(first)))
        };
        let ((x, width), (y, height)) = along(0).zip(along(1))?;
        Some(([x, y], [width, height]))
    }

    pub(super) fn cell_count(&self) -> usize {
        usize::from(self.size[0]) * usize::from(self.size[1])
    }

    fn tiles(&self) -> Result<Vec<u32>, Error> {
        let Self { data, format, size: [width, height], .. } = self;
        let text = || if data.tag().is_some() { data.content() } else { data.string("data") };
        let tiles: Vec<u32> =
            match (format.string("encoding").to_ascii_lowercase().as_str(), data.tag()) {
                ("base64", _) => self.unpack(&text())?,
                ("" | "csv", None) => data.value("data")?.unwrap_or_default(),
                ("csv", _) => {
                    let wrong =
                        |word| data.error(format!("{} is not a tile's number", quote(word)));
                    let text = text();
                    let words = text.split(|it: char| it == ',' || it.is_whitespace());
                    let words = words.filter(|word| !word.is_empty());
                    words
                        .map(|word| word.parse().map_err(|_| wrong(word)))
                        .collect::<Result<_, _>>()?
                }
                ("", _) => {
                    let tiles = data.children(&["tile"], "")?.into_iter();
                    tiles
                        .map(|tile| Ok(tile.number("gid")?.unwrap_or(0)))
                        .collect::<Result<_, Error>>()?
                }
                (other, _) => {
                    return Err(format.error(format!("the encoding {} is not known", quote(other))));
                }
            };
        let found = match tiles.len() {
            count if count == self.cell_count() => return Ok(tiles),
            count if count > self.cell_count() => "more tiles than that".into(),
            count => format!("only {count} tiles"),
        };
        Err(data
            .error(format!("the layer or chunk is {width} × {height}, and its data has {found}")))
    }

    fn unpack(&self, text: &str) -> Result<Vec<u32>, Error> {
        let packed = BASE64_STANDARD.decode(text.split_whitespace().collect::<String>());
        let packed = packed
            .map_err(|why| self.data.error(format!("the layer's data is not base64: {why}")))?;
        let compression = self.format.string("compression").to_ascii_lowercase();
        let unpack = || {
            let reader: Box<dyn Read> = match (compression.as_str(), packed.as_slice()) {
                ("", packed) => Box::new(packed),
                ("zlib", packed) => Box::new(ZlibDecoder::new(packed)),
                ("gzip", packed) => Box::new(GzDecoder::new(packed)),
                ("zstd", packed) => {
                    Box::new(StreamingDecoder::new(packed).map_err(io::Error::other)?)
                }
                _ => return Err(io::Error::other("that compression is not known")),
            };
            // One tile too many is enough to refuse it.
            let mut bytes = Vec::new();
            reader.take(4 * self.cell_count() as u64 + 4).read_to_end(&mut bytes).map(|_| bytes)
        };
        let wrong = |why| {
            self.data.error(format!("the layer's {compression} data cannot be unpacked: {why}"))
        };
        Ok(unpack()
            .map_err(wrong)?
            .as_chunks()
            .0
            .iter()
            .map(|&tile| u32::from_le_bytes(tile))
            .collect())
    }
}

/// Each tile, with its flips and its cell, in a level of that size whose corner is at `origin`.
pub(super) fn decode(
    patches: &[Patch<'_>],
    origin: [i32; 2],
    size: [u16; 2],
) -> Result<impl Iterator<Item = (u32, [i32; 2])>, Error> {
    let [width, height] = size.map(i64::from);
    let (mut all, mut decoded) = (Vec::new(), 0);
    for patch in patches {
        decoded += patch.cell_count() as i64;
        if decoded > width * height && patches.len() > 1 {
            return Err(patch.data.error("the layer's chunks overlap"));
        }
        let corner = [0, 1].map(|axis| patch.corner[axis] - i64::from(origin[axis]));
        all.push((corner, i64::from(patch.size[0]), patch.tiles()?));
    }
    let tiles = all.into_iter().flat_map(|([left, top], columns, tiles)| {
        let tiles = (0..).zip(tiles).filter(|(_, tile)| tile & NUMBER_BITS != 0);
        tiles.map(move |(at, tile)| (tile, [left + at % columns, top + at / columns]))
    });
    let on_map = tiles.filter(move |(_, [x, y])| (0..width).contains(x) && (0..height).contains(y));
    Ok(on_map.map(|(tile, cell)| (tile, cell.map(|at| at as i32))))
}

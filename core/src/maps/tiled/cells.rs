//! A layer's numbers, in each of Tiled's encodings.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use quick_xml::events::Event;

use super::element::Element;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Encoding {
    /// A `<tile>` element for each cell.
    Xml,
    Csv,
    Base64,
    Zlib,
    Gzip,
    Zstd,
}

const LENIENT: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

impl Encoding {
    pub fn of(data: &Element) -> Result<Self, String> {
        match (data.word("encoding"), data.word("compression")) {
            (None, _) => Ok(Self::Xml),
            (Some("csv"), _) => Ok(Self::Csv),
            (Some("base64"), None) => Ok(Self::Base64),
            (Some("base64"), Some("zlib")) => Ok(Self::Zlib),
            (Some("base64"), Some("gzip")) => Ok(Self::Gzip),
            (Some("base64"), Some("zstd")) => Ok(Self::Zstd),
            (Some("base64"), Some(other)) => Err(format!("its compression \"{other}\" is not zlib, gzip or zstd")),
            (Some(other), _) => Err(format!("its encoding \"{other}\" is not csv or base64")),
        }
    }

    /// Exactly `count` numbers. No text at all is an empty layer.
    pub fn decode(self, text: &str, count: usize) -> Result<Vec<u32>, String> {
        let gids = match self {
            _ if text.trim().is_empty() => vec![0; count],
            Self::Xml => tile_elements(text, count)?,
            Self::Csv => listed(text, count)?,
            _ => self.unpacked(text, count).map_err(|error| format!("its data is damaged: {error}"))?,
        };
        match gids.len() {
            found if found == count => Ok(gids),
            found if found < count => Err(format!("its data has {found} cells, but its size is {count}")),
            _ => Err(format!("its data has more than the {count} cells of its size")),
        }
    }

    fn unpacked(self, text: &str, count: usize) -> std::io::Result<Vec<u32>> {
        let letters = text.split_ascii_whitespace().collect::<String>();
        let packed = LENIENT.decode(letters).map_err(std::io::Error::other)?;
        let reader: Box<dyn Read> = match self {
            // Tiled takes either under both names.
            Self::Zlib | Self::Gzip if packed.starts_with(&[0x1f, 0x8b]) => {
                Box::new(flate2::bufread::GzDecoder::new(&packed[..]))
            }
            Self::Zlib | Self::Gzip => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
            Self::Zstd => Box::new(zstd::Decoder::with_buffer(&packed[..])?),
            _ => Box::new(&packed[..]),
        };
        // One cell more is enough to know that there are too many.
        let (mut reader, mut gids, mut bytes) =
            (reader.take(4 * (count as u64 + 1)), Vec::with_capacity(count), vec![]);
        while reader.by_ref().take(1 << 16).read_to_end(&mut bytes)? > 0 {
            gids.extend(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)));
            bytes.clear();
        }
        Ok(gids)
    }

    /// Text for `gids`, in rows of `width`, laid out like `old`. Where that holds as many, only what differs is new.
    pub fn encode(self, gids: &[u32], width: usize, old: &str, old_gids: &[u32]) -> std::io::Result<String> {
        let is_blank = old.trim().is_empty();
        let (lead, tail) = match old.split_once(old.trim()) {
            Some(blanks) if !is_blank => blanks,
            _ => ("\n", "\n"),
        };
        let body = match self {
            Self::Csv if gids.len() == old_gids.len() && !is_blank => {
                let mut out = String::with_capacity(old.len() + 64);
                for (index, written) in old.split_inclusive(',').enumerate() {
                    match gids.get(index).filter(|&&gid| gid != old_gids[index]) {
                        Some(gid) => {
                            out += &written.replacen(written.trim_end_matches(',').trim(), &gid.to_string(), 1)
                        }
                        None => out += written,
                    }
                }
                return Ok(out);
            }
            Self::Csv => {
                let row = |row: &[u32]| row.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
                let newline = if old.contains('\r') { ",\r\n" } else { ",\n" };
                gids.chunks(width.max(1)).map(row).collect::<Vec<_>>().join(newline)
            }
            Self::Xml => {
                let mut written = old.trim().split_inclusive("/>").map(str::trim);
                let is_plain = gids.len() == old_gids.len() && written.clone().count() == gids.len();
                let tile = |(index, &gid): (usize, &u32)| match written.next() {
                    Some(written) if is_plain && gid == old_gids[index] => written.to_owned(),
                    _ if gid == 0 => "<tile/>".to_owned(),
                    _ => format!("<tile gid=\"{gid}\"/>"),
                };
                gids.iter().enumerate().map(tile).collect::<Vec<_>>().join(lead)
            }
            _ => STANDARD.encode(self.packed(gids.iter().flat_map(|gid| gid.to_le_bytes()).collect())?),
        };
        Ok([lead, &body, tail].concat())
    }

    fn packed(self, bytes: Vec<u8>) -> std::io::Result<Vec<u8>> {
        match self {
            Self::Zlib => {
                let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
                packer.write_all(&bytes).and_then(|()| packer.finish())
            }
            Self::Gzip => {
                let mut packer = flate2::write::GzEncoder::new(Vec::new(), Default::default());
                packer.write_all(&bytes).and_then(|()| packer.finish())
            }
            Self::Zstd => zstd::bulk::compress(&bytes, 0),
            _ => Ok(bytes),
        }
    }
}

fn listed(text: &str, count: usize) -> Result<Vec<u32>, String> {
    let (mut gids, mut gid, mut has_digits) = (Vec::with_capacity(count), 0_u64, false);
    for byte in text.bytes() {
        match byte {
            b'0'..=b'9' if gid <= u64::from(u32::MAX) => (gid, has_digits) = (gid * 10 + u64::from(byte - b'0'), true),
            b',' if gids.len() > count => break,
            b',' if has_digits => {
                gids.push(u32::try_from(gid).map_err(|_| not_a_gid(gids.len()))?);
                (gid, has_digits) = (0, false);
            }
            b' ' | b'\n' | b'\r' | b'\t' => {}
            b'.' | b'"' => return loosely_listed(text, count),
            _ => return Err(not_a_gid(gids.len())),
        }
    }
    if has_digits {
        gids.push(u32::try_from(gid).map_err(|_| not_a_gid(gids.len()))?);
    }
    Ok(gids)
}

/// Programs that write JSON may give 7 as `7.0` or `"7"`, and Tiled takes both.
fn loosely_listed(text: &str, count: usize) -> Result<Vec<u32>, String> {
    let gid = |(index, written): (usize, &str)| {
        let digits = written.trim().trim_matches('"');
        digits.strip_suffix(".0").unwrap_or(digits).parse().map_err(|_| not_a_gid(index))
    };
    text.split(',').take(count + 1).enumerate().map(gid).collect()
}

fn not_a_gid(index: usize) -> String {
    format!("cell {} of its data is not a tile's number", index + 1)
}

fn tile_elements(text: &str, count: usize) -> Result<Vec<u32>, String> {
    let (mut reader, mut gids) = (quick_xml::Reader::from_str(text), Vec::new());
    while gids.len() <= count {
        match reader.read_event().map_err(|error| error.to_string())? {
            Event::Start(tag) | Event::Empty(tag) if tag.name().as_ref() == "tile" => {
                let gid = tag.try_get_attribute("gid").ok().flatten();
                gids.push(gid.and_then(|gid| gid.value.parse().ok()).unwrap_or(0));
            }
            Event::Eof => break,
            _ => {}
        }
    }
    // Tiled leaves the rest empty.
    gids.resize(count.max(gids.len()), 0);
    Ok(gids)
}

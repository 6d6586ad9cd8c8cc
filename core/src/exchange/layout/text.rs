//! A layout as JSON or RON, with one entry to a line so that exports diff well.

use rayon::prelude::*;
use serde::Serialize;

use super::Layout;
use crate::file::ron_text;
use crate::progress::Stage;

struct Writer {
    is_json: bool,
    text: Vec<u8>,
    separator: &'static str,
}

impl Writer {
    fn encode(&self, into: &mut Vec<u8>, value: &impl Serialize) {
        if self.is_json {
            serde_json::to_writer(into, value).expect("plain data always has a JSON form");
        } else {
            into.extend(ron_text(value).bytes());
        }
    }

    fn key(&mut self, key: &str) {
        let (quote, separator) = (if self.is_json { "\"" } else { "" }, std::mem::replace(&mut self.separator, ",\n"));
        self.text.extend(format!("{separator}{quote}{key}{quote}: ").bytes());
    }

    fn value(&mut self, key: &str, value: &impl Serialize) {
        let mut text = Vec::new();
        self.encode(&mut text, value);
        self.key(key);
        self.text.extend(text);
    }

    fn list<T: Serialize + Sync>(&mut self, key: &str, items: &[T]) {
        let stage = Stage::of_pieces("Writing the layout", items.len());
        let write_share = |share: &[T]| {
            let mut lines = Vec::new();
            for item in share {
                lines.extend(b",\n");
                self.encode(&mut lines, item);
            }
            stage.advance(share.len());
            lines
        };
        let shares: Vec<Vec<u8>> = items.par_chunks(4096).map(write_share).collect();
        self.key(key);
        self.text.push(b'[');
        for (index, share) in shares.into_iter().enumerate() {
            self.text.extend(&share[usize::from(index == 0)..]);
        }
        self.text.extend(b"\n]");
    }
}

impl Layout {
    pub fn to_json(&self) -> Vec<u8> {
        self.write(true, "{\n", "\n}\n")
    }

    pub fn to_ron(&self) -> Vec<u8> {
        self.write(false, "#![enable(implicit_some)]\n(\n", "\n)\n")
    }

    fn write(&self, is_json: bool, start: &'static str, end: &str) -> Vec<u8> {
        let mut writer = Writer { is_json, text: Vec::new(), separator: start };
        macro_rules! write_fields {
            ($($value:ident),*; $($list:ident),*) => {
                // With no `..`, a new field cannot be forgotten.
                let Self { $($value,)* $($list,)* } = self;
                $(writer.value(stringify!($value), $value);)*
                $(writer.list(stringify!($list), $list);)*
            };
        }
        write_fields!(
            generator, version, axes, units_per_metre, cell_size, storey_height, height_step, grid_steps;
            definitions, pieces, links, rooms, doors, stairs, walkable, layers, terrain, tile_sets, tiles
        );
        writer.text.extend(end.bytes());
        writer.text
    }
}

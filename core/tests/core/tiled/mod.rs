//! Tiled maps: reading them, editing them and writing them back.

mod converting;
mod hostile;
mod objects;
mod tiles;

use std::path::PathBuf;

use gridwright_core::document::Document;
use gridwright_core::file::FileError;
use gridwright_core::maps::{Map, Written};
use gridwright_core::store::{Project, load_level};

use crate::fixture::build;

/// Four columns, whatever it declares. Tile n has the second terrain at the corners that are the bits of n.
fn tile_set() -> String {
    let tile = |n: u32| {
        let [ne, se, sw, nw] = [1, 2, 4, 8].map(|bit| 1 + u32::from(n & bit != 0));
        format!(r#"<wangtile tileid="{n}" wangid="0,{ne},0,{se},0,{sw},0,{nw}"/>"#)
    };
    format!(
        r##"<tileset name="Land" tilewidth="8" tileheight="8" columns="2"><image source="land.png" width="16" height="16"/>
        <wangsets><wangset name="Land" type="corner" tile="-1"><wangcolor name="Grass" color="#00ff00"/>
        <wangcolor name="Sand" color="#ffff00"/>{}</wangset></wangsets></tileset>"##,
        (0..16).map(tile).collect::<String>()
    )
}

const TEMPLATE: &str = r#"<template><tileset firstgid="7" source="land.tsx"/>
<object name="chest" gid="9" width="8" height="8"><properties><property name="loot" type="file" value="gold"/>
</properties></object></template>"#;

const TOWN: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8" nextlayerid="5" nextobjectid="9">
 <!-- by hand -->
 <tileset firstgid="1" source="land.tsx"/>
 <layer id="1" name="Ground" width="4" height="4" mystery='kept'>
  <data encoding="csv">
1,1,1,1,
1,1,1,1,
1,1,1,1,
1,1,1,1
</data>
 </layer>
 <group id="2" name="Things" offsetx="4" opacity="0.5">
  <objectgroup id="3" name="Objects">
   <object id="1" name="door" type="warp" x="8" y="8" width="16" height="8">
    <properties>
     <property name="key" type="object" value="2"/>
     <property name="note">two
lines &amp; more</property>
     <property name="stats" type="class" propertytype="Stats">
      <properties>
       <property name="hp" type="int" value="3"/>
      </properties>
     </property>
    </properties>
   </object>
   <object id="2" template="chest.tx" x="0" y="8"/>
   <object id="3" name="path" x="1.125" y="2">
    <polyline points="0,0 8,0 8,-4"/>
   </object>
   <object id="4" name="tree" gid="1073741827" x="16" y="32" width="8" height="16" rotation="30"/>
  </objectgroup>
 </group>
 <layer id="4" name="Roofs" width="4" height="4">
  <data encoding="base64" compression="zlib">
   eJxjYKAMAAAAQAAB
  </data>
 </layer>
</map>
"#;

struct Opened {
    folder: tempfile::TempDir,
    path: PathBuf,
    text: String,
    project: Project,
    document: Document,
}

fn try_open(name: &str, text: &str) -> Result<Opened, FileError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().canonicalize().unwrap().join(name);
    image::RgbaImage::from_fn(32, 32, |x, y| image::Rgba([x as u8 * 8, y as u8 * 8, 0, 255]))
        .save(path.with_file_name("land.png"))
        .unwrap();
    for (name, text) in [(name, text), ("land.tsx", &tile_set()), ("chest.tx", TEMPLATE)] {
        std::fs::write(path.with_file_name(name), text).unwrap();
    }
    let project = Project::open(&path)?;
    let document = Document::new(load_level(&path, project.catalog().clone())?);
    Ok(Opened { folder, path, text: text.into(), project, document })
}

fn open(text: &str) -> Opened {
    try_open(if text.starts_with('{') { "map.tmj" } else { "map.tmx" }, text).unwrap()
}

impl Opened {
    fn edited(mut self, commands: &str) -> Self {
        build(&mut self.document, commands);
        self
    }

    fn written_as(&self, name: &str) -> Written {
        let map = Map { path: &self.path, text: &self.text };
        map.write_back(self.document.level(), &self.path.with_file_name(name)).unwrap()
    }

    /// With nothing left out.
    fn saved(&self) -> String {
        let written = self.written_as(self.path.file_name().unwrap().to_str().unwrap());
        assert_eq!(written.left_out, [].into());
        written.text
    }
}

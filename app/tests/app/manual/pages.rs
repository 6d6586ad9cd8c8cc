//! The manual's pages, split into prose and fenced blocks.

use std::fs;
use std::path::{Path, PathBuf};

pub struct Page {
    pub path: PathBuf,
    /// The file's name without `.md`.
    pub name: String,
    /// All that is outside the blocks.
    pub prose: String,
    pub blocks: Vec<Block>,
}

pub struct Block {
    pub language: String,
    pub text: String,
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

impl Page {
    pub fn all() -> Vec<Self> {
        let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
        let paths = docs.chain(["README.md", "CHANGELOG.md"].map(|name| repository().join(name)));
        paths.filter(|path| path.extension().is_some_and(|it| it == "md")).map(Self::read).collect()
    }

    pub fn named(name: &str) -> Self {
        Self::read(repository().join(format!("docs/{name}.md")))
    }

    pub fn read(path: PathBuf) -> Self {
        let text = fs::read_to_string(&path).unwrap().replace('\r', "");
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        assert!(!text.contains("~~~"), "{name}: fence blocks with backticks, so that they are run");
        let blocks = text.split("```").skip(1).step_by(2).map(|block| {
            let (language, text) = block.split_once('\n').unwrap();
            Block { language: language.into(), text: text.into() }
        });
        Self { path, name, prose: text.split("```").step_by(2).collect(), blocks: blocks.collect() }
    }

    pub fn blocks_in(&self, language: &str) -> impl Iterator<Item = &str> {
        self.blocks.iter().filter(move |block| block.language == language).map(|block| block.text.as_str())
    }
}

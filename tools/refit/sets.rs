//! Reads and mines the labelled sets.

use std::{error::Error, fs, path::Path};

use geolect::{
    GoldName, Hierarchy, PhotoSet, PlaceName, TagTranslator, Target,
    io::{Content, ReadOptions, Reader},
};

pub struct Set {
    pub name: String,
    pub target: Target,
    pub gold: Vec<GoldName>,
}

impl Set {
    /// In order of name, so that a refit gives the same weights each time.
    pub fn read_all(folder: &Path) -> Result<Vec<Self>, Box<dyn Error>> {
        let mut paths = fs::read_dir(folder)?
            .map(|entry| Ok(entry?.path()))
            .collect::<std::io::Result<Vec<_>>>()?;
        paths.retain(|path| path.join("gold.csv").exists());
        paths.sort();
        Ok(paths.iter().map(|path| Self::read(path)).collect::<Result<_, _>>()?)
    }

    fn read(folder: &Path) -> geolect::Result<Self> {
        let open =
            |file, content| Reader::open([folder.join(file)], content, &ReadOptions::default());
        let (mut reader, mut photos) = (open("photos.csv.gz", Content::Photos)?, PhotoSet::new());
        while let Some(row) = reader.next_row()? {
            photos.push(row.list(), row.location, row.author)?;
        }
        let (mut reader, mut hierarchy) =
            (open("hierarchy.csv", Content::Hierarchy)?, Hierarchy::new());
        while let Some(row) = reader.next_row()? {
            hierarchy.add(row.text, row.parent);
        }
        let (mut reader, mut gold) = (open("gold.csv", Content::Gold)?, Vec::new());
        while let Some(row) = reader.next_row()? {
            let place = PlaceName { name: row.text.to_owned(), location: row.location };
            gold.push(GoldName { place, accepted: row.list().map(String::from).collect() });
        }
        let translator = TagTranslator::miner().hierarchy(hierarchy).mine_set(photos)?;
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { name, target: translator.target("en".parse()?, &[])?, gold })
    }
}

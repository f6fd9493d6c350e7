//! Reads any bytes as any kind of file. The last two bytes choose the kind, the options, and how
//! much arrives at a time, so that an ordinary file is a good seed.
#![no_main]

use std::io::{self, Cursor, Read};

use geolect::io::{Content, Label, Map, ReadOptions, Reader};

const CONTENTS: [Content; 10] = [
    Content::Posts,
    Content::Texts,
    Content::Photos,
    Content::Names,
    Content::Hierarchy,
    Content::Gazetteer,
    Content::Gold,
    Content::Names,
    Content::Places,
    Content::Shapes,
];

struct Trickle(Cursor<Vec<u8>>, u64);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(self.1).read(buffer)
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((file, &[choice, piece])) = input.split_last_chunk() else { return };
    let input = Trickle(Cursor::new(file.to_vec()), 1 << (piece % 16));
    let content = CONTENTS[usize::from(choice % 16) % CONTENTS.len()];
    if let Ok(mut reader) = Reader::new("file", input, content, &options(choice / 16)) {
        let _ = if reader.is_map() && choice % 16 == 7 {
            rewrite(&mut reader)
        } else if content == Content::Shapes {
            reader.areas().map(drop)
        } else {
            read(&mut reader)
        };
        let account = reader.account();
        let skipped = account.tallies().iter().filter(|tally| !tally.used).map(|tally| tally.rows);
        assert!(account.used() + skipped.sum::<u64>() <= account.read(), "{account}");
    }
});

fn options(choice: u8) -> ReadOptions {
    let mut options = ReadOptions::default();
    let column = |name: &str| Some(name.to_owned());
    match choice {
        8 => options.no_header = true,
        9 => {
            (options.no_header, options.text_column, options.point_column) =
                (true, column("1"), column("2"))
        }
        10 => options.quote = "backslash".parse().ok(),
        11 => options.point_order = "lat,lon".parse().ok(),
        12 => options.layout = "yfcc100m".parse().ok(),
        13 => options.encoding = "shift_jis".parse().unwrap(),
        14 => (options.delimiter, options.tag_separator) = (Some(' '), Some('、')),
        15 => options.text_column = column("a.b"),
        _ => {}
    }
    options
}

fn read(reader: &mut Reader) -> geolect::Result<()> {
    let mut last = 0;
    loop {
        let row = match reader.next_ready_row()? {
            Some(row) => row,
            None => match reader.next_row()? {
                Some(row) => row,
                None => return Ok(()),
            },
        };
        assert!(row.number > last && row.list().all(|item| !item.is_empty()));
        last = row.number;
        row.for_each_field(|_, _| ());
        row.to_place();
    }
}

fn rewrite(reader: &mut Reader) -> geolect::Result<()> {
    let mut map = Map::read(reader)?;
    let mut out = Vec::new();
    map.write(&mut out, "en", |_, _| Some(Label::new("name").number("confidence", 0.5))).unwrap();
    assert!(str::from_utf8(&out).is_ok());
    Ok(())
}

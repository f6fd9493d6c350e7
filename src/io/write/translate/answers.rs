//! One row for each answer.

use std::{io::Write, ops::Range};

use crate::{
    Answer, Candidate, Error, LatLon, PlaceName, Result,
    io::{
        Reader, Row,
        write::rows::{DEGREE_DECIMALS, RowFormat, RowOptions},
    },
    workers::ranges,
};

/// The two lists differ only in their last column.
const fn columns(last: &'static str) -> [&'static str; 13] {
    [
        "name",
        "translation",
        "confidence",
        "status",
        "source",
        "photos",
        "owners",
        "distance_km",
        "best_guess",
        "runners_up",
        "lat",
        "lon",
        last,
    ]
}
const FOR_NAMES: &[&str] = &columns("id");
const FOR_FOUND: &[&str] = &columns("spread_km");

/// What a row has besides its name and answer.
#[derive(Default)]
pub struct Extras {
    pub id: Option<String>,
    pub carried: Vec<u8>,
    pub spread_km: Option<f64>,
}

pub struct AnswerRows {
    format: RowFormat,
    has_ids: bool,
}

impl AnswerRows {
    pub fn for_names(options: &RowOptions, reader: Option<&Reader>) -> Self {
        Self { format: RowFormat::new(options, FOR_NAMES, reader), has_ids: true }
    }

    pub fn for_found(options: &RowOptions) -> Self {
        Self { format: RowFormat::new(options, FOR_FOUND, None), has_ids: false }
    }

    pub fn extras(&self, row: &Row<'_>) -> Extras {
        let mut extras = Extras { id: row.id.map(String::from), ..Extras::default() };
        self.format.carry(row, &mut extras.carried);
        extras
    }

    /// Gets the answers for a part of the names at a time, and writes their rows. So a writer sees
    /// the work advance, and can stop it by failing.
    pub fn write(
        &self,
        mut output: impl Write,
        names: &[PlaceName],
        mut extras: impl Iterator<Item = Extras>,
        answer: impl Fn(Range<usize>) -> Result<Vec<Answer>>,
    ) -> Result<Vec<Answer>> {
        let (mut out, mut answers) = (self.format.header(), Vec::with_capacity(names.len()));
        for part in ranges(names.len(), NAMES_PER_PART) {
            answers.extend(answer(part.clone())?);
            for (index, extras) in part.zip(&mut extras) {
                self.render(&mut out, index as u64 + 1, &names[index], &answers[index], &extras);
            }
            output.write_all(&out).map_err(Error::Write)?;
            out.clear();
        }
        out.extend_from_slice(self.format.footer());
        output.write_all(&out).map_err(Error::Write)?;
        Ok(answers)
    }

    fn render(
        &self,
        out: &mut Vec<u8>,
        number: u64,
        place: &PlaceName,
        answer: &Answer,
        extras: &Extras,
    ) {
        let best = answer.best.as_ref();
        let evidence = best.map(|best| best.evidence).filter(|evidence| evidence.photos > 0);
        let runners_up: Vec<String> = answer.runners_up.iter().map(with_score).collect();
        let mut row = self.format.row(out, number == 1, place.location);
        row.text(place.name.as_str())
            .text(answer.translation())
            .number::<3>(best.and_then(|best| best.confidence))
            .word(answer.status.as_str())
            .text(best.map(|best| best.source.as_str()))
            .number::<0>(evidence.map(|evidence| evidence.photos.into()))
            .number::<0>(evidence.map(|evidence| evidence.owners.into()))
            .number::<1>(evidence.and_then(|evidence| evidence.distance_km))
            .text(best.map(|best| best.text.as_str()))
            .text(runners_up.join("|").as_str())
            .number::<DEGREE_DECIMALS>(place.location.map(LatLon::lat))
            .number::<DEGREE_DECIMALS>(place.location.map(LatLon::lon));
        if self.has_ids {
            row.id(extras.id.as_deref(), number);
        } else {
            row.number::<1>(extras.spread_km);
        }
        row.end(&extras.carried);
    }
}

/// Under a second's work, and enough to keep many threads busy.
const NAMES_PER_PART: usize = 8192;

fn with_score(candidate: &Candidate) -> String {
    format!("{} ({:.2})", candidate.text, candidate.score)
}

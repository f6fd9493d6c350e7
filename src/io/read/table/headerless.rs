//! Tables without a header, which are known by their shape.

use super::{
    Table,
    sample::{Line, lines, number},
    split::Dialect,
};
use crate::{
    Result,
    io::read::{
        Layout, Quote,
        columns::Wanted,
        services::{PLAIN, Service, YFCC100M},
        source::Text,
    },
};

/// The first release of YFCC100M lacks the line number and the hash.
const YFCC_FIELDS: &str = "line id hash author nickname date_taken date_uploaded device title \
    description tags machine_tags lon lat accuracy page_url download_url license license_url server \
    farm secret original_secret extension is_video";
const GEONAMES_FIELDS: &str = "geonameid name asciiname alternatenames lat lon feature_class feature_code \
    country_code cc2 admin1_code admin2_code admin3_code admin4_code population elevation dem \
    timezone modification_date";
pub(super) const BARE_TABS: Dialect =
    Dialect { delimiter: b'\t', quote: Quote::None, may_be_unquoted: true };

impl Table {
    /// A list of places has its required columns first, in their documented order.
    pub(super) fn without_header(
        text: &Text,
        dialect: Dialect,
        width: usize,
        wanted: &Wanted,
    ) -> Result<Self> {
        let numbered: Vec<String> = (1..=width).map(|number| format!("column {number}")).collect();
        let mut names = numbered.clone();
        if width == 1 || wanted.content.lists_places() {
            let implied = names.iter_mut().zip(wanted.content.required());
            implied
                .filter(|(_, role)| wanted.request(**role).is_none())
                .for_each(|(name, role)| *name = role.noun().into());
        }
        let table =
            Self::new(dialect, names, &PLAIN, &[], wanted).map_err(|reason| text.error(reason))?;
        Ok(Self { names: numbered, ..table })
    }
}

/// The dialect that cuts the most lines into the same number of fields, and that number.
pub(super) fn commonest_shape(text: &Text, dialects: &[Dialect]) -> Option<(Dialect, usize)> {
    let all: Vec<Line> =
        lines(text, 0, dialects).flatten().filter(|line| line.cells.len() > 1).collect();
    let shape = |line: &Line| (line.dialect.delimiter, line.cells.len());
    let likeliest = all.iter().max_by_key(|line| {
        let alike = all.iter().filter(|other| shape(other) == shape(line)).count();
        (alike, line.dialect.delimiter != b' ', line.dialect.delimiter == b'\t', line.cells.len())
    });
    likeliest.map(|line| (line.dialect, line.cells.len()))
}

/// The columns of YFCC100M where it is named, or of a GeoNames dump, which its first line shows.
pub(super) fn fixed_names(text: &Text, wanted: &Wanted) -> Option<(Vec<String>, &'static Service)> {
    lines(text, 0, &[BARE_TABS]).flatten().enumerate().find_map(|(nth, Line { cells, .. })| {
        let (fields, service) = match (wanted.options.layout, cells.len()) {
            (Some(Layout::Yfcc100m), 23 | 25) => (YFCC_FIELDS, &YFCC100M),
            (None, 19)
                if nth == 0
                    && wanted.content.lists_places()
                    && [0, 4, 5].iter().all(|&at| number(&cells[at]).is_some()) =>
            {
                (GEONAMES_FIELDS, &PLAIN)
            }
            _ => return None,
        };
        let names =
            fields.split(' ').filter(|name| cells.len() != 23 || !matches!(*name, "line" | "hash"));
        Some((names.map(str::to_owned).collect(), service))
    })
}

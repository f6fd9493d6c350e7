//! The current record's position.

use super::InputFile;
use crate::{
    Result,
    io::read::{
        Content, Flaw, columns::Role, limits::MAX_FIELD_BYTES, point::Pair, record::excerpt,
    },
};

impl InputFile {
    /// Sets the location, or counts why there is none. Fails where a point's order is unclear.
    #[inline]
    pub(super) fn read_position(&mut self) -> Result<()> {
        let pair = self.pair();
        match pair.check() {
            Ok(location) => {
                self.location = Some(location);
                self.account.positioned += 1;
                Ok(())
            }
            Err(flaw) => self.count_flaw(pair, flaw),
        }
    }

    #[inline]
    fn pair(&self) -> Pair {
        let columns = self.records.columns();
        match self.record.geometry {
            None | Some(Pair::Missing) if columns.get(Role::Point).is_none() => {
                Pair::from_cells(self.cell(Role::Lat), self.cell(Role::Lon))
            }
            None | Some(Pair::Missing) => match self.cell(Role::Point) {
                point if point.len() > MAX_FIELD_BYTES => Pair::Unreadable,
                point => Pair::from_point(point, columns.point_order, !columns.point_is_geo),
            },
            Some(pair) => pair,
        }
    }

    #[inline]
    fn cell(&self, role: Role) -> &str {
        self.record
            .str(self.record.cell(self.records.columns().get(role)), &self.text.window)
            .trim()
    }

    #[cold]
    fn count_flaw(&mut self, pair: Pair, flaw: Flaw) -> Result<()> {
        let columns = self.records.columns();
        let point = || excerpt(&self.cell(Role::Point).replace(char::is_control, ", "));
        let detail = match (pair, columns.get(Role::Point)) {
            (Pair::Unordered, Some(column)) => {
                let reason = format!(
                    "the order of the point {} in column {} is unclear; \
                     pass `point_order=lat,lon` or `point_order=lon,lat`",
                    point(),
                    excerpt(&columns.names[column]),
                );
                return Err(self.text.error_at(self.record.start, reason));
            }
            (Pair::Missing, _) if self.wanted.content.lists_places() => return Ok(()),
            (Pair::Degrees { lat, lon }, _) if flaw != Flaw::ZeroPosition => {
                format!("latitude {lat:?}, longitude {lon:?}")
            }
            (Pair::Unreadable, _) if self.record.geometry.is_some() => "its geometry".to_owned(),
            (Pair::Unreadable, Some(_)) => point(),
            (Pair::Unreadable, None) => {
                format!("{}, {}", excerpt(self.cell(Role::Lat)), excerpt(self.cell(Role::Lon)))
            }
            _ => String::new(),
        };
        let is_used = self.wanted.content != Content::Posts;
        self.account.count(flaw, is_used, || (self.text.line_of(self.record.start), detail));
        Ok(())
    }
}

//! The current record's position.

use super::InputFile;
use crate::{
    Result,
    io::read::{
        Flaw,
        columns::{self, Role},
        position::{self, Given},
        values::excerpt,
    },
};

impl InputFile {
    /// Sets the shape, or counts why there is none. A record may itself be a bare geometry.
    pub(super) fn read_shape(&mut self) -> Result<bool> {
        let values = &self.values;
        match position::geometry::parse(&values.json).unwrap_or_else(|| Given::of(values)) {
            Given::Shape(shape) if !shape.is_points() => {
                self.shape = Some(shape);
                self.account.positioned += 1;
                Ok(true)
            }
            Given::Foreign(reason) => Err(self.text.error_at(values.start, reason)),
            _ => {
                let first = || (values.line(&self.text), String::new());
                self.account.count(Flaw::NoShape, false, first);
                Ok(false)
            }
        }
    }

    /// Sets the location, or counts why there is none. Fails where no position of the file can be
    /// trusted.
    #[inline]
    pub(super) fn read_position(&mut self) -> Result<()> {
        let (content, values) = (self.wanted.content, &self.values);
        let mut given = Given::of(values);
        self.shape = None;
        if let Given::Shape(shape) = given {
            // A post or a photo needs a point.
            let point =
                shape.representative().filter(|_| content.lists_places() || shape.is_points());
            given = point.map_or(Given::Missing, |[lon, lat]| Given::Degrees { lat, lon });
            self.shape = Some(shape);
        }
        let checked = match given {
            Given::Degrees { lat, lon } => position::check(lat, lon),
            Given::Missing | Given::Shape(_) => Err(Flaw::NoPosition),
            Given::Unreadable => Err(Flaw::UnreadablePosition),
            Given::Foreign(reason) => return Err(self.text.error_at(values.start, reason)),
            Given::Unordered => {
                let (point, advice) = (
                    excerpt(&values[Role::Point]),
                    "`point_order=lat,lon` or `point_order=lon,lat`",
                );
                let reason = format!("the order of the point {point} is unclear; pass {advice}");
                return Err(self.text.error_at(values.start, reason));
            }
        };
        self.location = checked.ok();
        let Err(flaw) = checked else {
            self.account.positioned += 1;
            return Ok(());
        };
        let detail = || match given {
            Given::Degrees { lat, lon } if flaw != Flaw::ZeroPosition => {
                format!("latitude {lat:?}, longitude {lon:?}")
            }
            Given::Unreadable => {
                let cells = [Role::Point, Role::Lat, Role::NorthSouth, Role::Lon, Role::EastWest]
                    .map(|role| &values[role]);
                columns::list(cells.into_iter().map(String::as_str).filter(|cell| !cell.is_empty()))
            }
            _ if values.json.contains("\"nodes\"") || values.json.contains("\"members\"") => {
                "ask Overpass for `out geom` or `out center`".into()
            }
            _ => String::new(),
        };
        self.account.count(flaw, !content.needs_position(), || (values.line(&self.text), detail()));
        Ok(())
    }
}

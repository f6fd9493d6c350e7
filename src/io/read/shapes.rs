//! Rows of lines and polygons: the areas to count in, or what to draw over a map.

use super::{Field, Reader, Row, columns::Role, values::excerpt};
use crate::{Area, Error, LatLon, Result, geo::Vertex};

impl Reader {
    /// The remaining rows of [`Content::Shapes`](super::Content::Shapes) that have polygons. An area
    /// without a `name` takes a column such as `BoroName`, or else its id, its first text or its number.
    ///
    /// # Errors
    /// [`Error::Input`] if none has, or if one is not in degrees or is refused by [`Area::new`].
    pub fn areas(&mut self) -> Result<Vec<Area>> {
        self.areas_with(|_| ())
    }

    /// As [`Self::areas`], and shows `visit` the row of each area.
    pub fn areas_with(&mut self, mut visit: impl FnMut(&Row<'_>)) -> Result<Vec<Area>> {
        let mut areas = Vec::new();
        self.for_each_row(|row| {
            let Some(shape) = &row.file.shape else { return Ok(()) };
            // Overpass, and some editors, give an area as a closed line.
            let polygons = shape.clone().with_rings_as_areas().areas;
            if !polygons.is_empty() {
                let rings = |rings: &Vec<Vec<_>>| rings.iter().map(|it| positions(it)).collect();
                let polygons: Vec<_> = polygons.iter().map(rings).collect::<Result<_>>()?;
                areas.push(Area::new(row.area_name(), &polygons)?);
                visit(&row);
            }
            Ok(())
        })?;
        if areas.is_empty() {
            return Err(self.lacks("polygon", "areas"));
        }
        Ok(areas)
    }

    /// Every line and ring in the remaining rows of [`Content::Shapes`](super::Content::Shapes).
    ///
    /// # Errors
    /// [`Error::Input`] if there is none, or if one is not in degrees.
    pub fn lines(&mut self) -> Result<Vec<Vec<LatLon>>> {
        let mut lines = Vec::new();
        self.for_each_row(|row| {
            let shape = row.file.shape.iter();
            shape
                .flat_map(|shape| shape.lines.iter().chain(shape.areas.iter().flatten()))
                .try_for_each(|line| positions(line).map(|line| lines.push(line)))
        })?;
        if lines.is_empty() {
            return Err(self.lacks("line or polygon", "them"));
        }
        Ok(lines)
    }

    fn lacks(&self, shape: &str, what: &str) -> Error {
        let account = self.account();
        account.error(format!(
            "it has no {shape} in its {}; give {what} as GeoJSON, or as WKT in a column named \
             \"geometry\"",
            super::account::rows(account.read)
        ))
    }
}

impl Row<'_> {
    /// The row's geometry as it was written, if that is a GeoJSON feature's.
    pub(in crate::io) fn geojson_geometry(&self) -> Option<&str> {
        let cell = self.file.values[Role::Point].as_str();
        (self.file.is_geojson() && cell.contains("Polygon\"")).then_some(cell)
    }

    fn area_name(&self) -> String {
        let (mut named, mut first) = (None, None);
        self.visit_fields(|key, field| {
            let Field::Text(text) = field else { return };
            if !matches!(text.trim(), "" | "Polygon" | "MultiPolygon")
                && text.trim() != self.file.values[Role::Point]
            {
                let slot =
                    if key.to_lowercase().contains("name") { &mut named } else { &mut first };
                slot.get_or_insert(text);
            }
        });
        let names = [Some(self.text), named.as_deref(), self.id, first.as_deref()];
        let name = names.into_iter().flatten().map(str::trim).find(|name| !name.is_empty());
        name.map_or_else(|| self.number.to_string(), str::to_owned)
    }
}

/// Maps of the Pacific may go on past ±180°.
fn positions(line: &[Vertex]) -> Result<Vec<LatLon>> {
    let position = |&[lon, lat]: &Vertex| match lat.abs() <= 90.0 && lon.abs() <= 360.0 {
        true => Ok(LatLon::wrapped(lat, lon)),
        false => Err(Error::invalid(
            "corner",
            format!(
                "{} is not longitude and latitude in WGS 84 degrees; swap them, or convert a \
                 projected file with `ogr2ogr -t_srs EPSG:4326 out.geojson FILE`",
                excerpt(&format!("{lon} {lat}"))
            ),
        )),
    };
    line.iter().map(position).collect()
}

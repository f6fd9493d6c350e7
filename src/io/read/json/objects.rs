//! What each JSON object is: a record, a wrapper of records, or a notice.

use hashbrown::HashMap;

use super::{
    flatten::{Cells, Flattener},
    members::{Members, value_len},
    wrapper::{List, Signs},
};
use crate::io::read::{
    columns::{Rank, Role, Wanted},
    position::geometry::{CRS_KEYS, check_crs},
    services::{PLAIN, Service, twitter},
    values::Values,
};

pub(in crate::io) struct Objects {
    pub flattener: Flattener,
    /// Whether the file is GeoJSON.
    pub has_features: bool,
    /// The logins by user id, inside a page of Twitter's API v2.
    logins: Option<HashMap<String, String>>,
}

/// An object, as far as it could be parsed.
pub(super) struct Examined<'a> {
    /// The records in it, if it is a wrapper.
    pub list: Option<List<'a>>,
    pub is_notice: bool,
    /// The rank of its main column.
    pub main: Option<Rank>,
    cells: Cells<'a>,
    service: &'static Service,
}

impl Objects {
    pub(super) fn new(wanted: &Wanted) -> Self {
        Self { flattener: Flattener::new(wanted), has_features: false, logins: None }
    }

    /// Fails if its positions are not WGS 84, or if it has two lists of records.
    pub(super) fn examine<'a>(
        &mut self,
        object: &Members<'a>,
        is_outermost: bool,
        wanted: &Wanted,
    ) -> Result<Examined<'a>, String> {
        let is_feature = object.is_a("Feature");
        self.has_features |= is_feature || object.is_a("FeatureCollection");
        if wanted.content.has_positions() && (is_feature || object.get("features").is_some()) {
            // A `crs` that is cut off says nothing.
            let named = CRS_KEYS.iter().filter_map(|key| object.get(key));
            named.filter(|crs| value_len(crs).is_ok()).try_for_each(check_crs)?;
        }
        if is_outermost || object.get("data").is_some() {
            self.logins = twitter::logins_of_page(object);
        }
        let service = if self.logins.is_some() { &twitter::TWITTER } else { service_of(object) };
        let (cells, role) = (self.flattener.cells(object, service, wanted), wanted.content.main());
        let signs = Signs::of(object, &cells, role);
        let list = signs.records(object, |item| {
            Signs::of(item, &self.flattener.cells(item, service_of(item), wanted), role)
        })?;
        Ok(Examined { list, is_notice: signs.is_notice(object), main: signs.main, cells, service })
    }

    /// Fails where two of the record's cells could play the same role.
    pub(super) fn fill(
        &mut self,
        object: &Members<'_>,
        examined: &Examined<'_>,
        values: &mut Values,
        wanted: &Wanted,
    ) -> Result<(), String> {
        self.flattener.fill(object, &examined.cells, values, wanted)?;
        (examined.service.mend)(values, &wanted.options);
        let login = self.logins.as_ref().and_then(|logins| logins.get(&values[Role::Author]));
        if let Some(login) = login.filter(|_| wanted.request(Role::Author).is_none()) {
            values[Role::Author].clone_from(login);
        }
        Ok(())
    }
}

/// The service that a record is from, by its own keys or those inside its wrapper.
fn service_of(object: &Members<'_>) -> &'static Service {
    if object.is_a("Feature") {
        return &PLAIN;
    }
    let wrapped = object.0.iter().find(|(key, value)| {
        matches!(&**key, "post" | "tweet" | "photo" | "data" | "_source") && value.starts_with('{')
    });
    let inner = wrapped.map(|(_, value)| Members::of(value)).unwrap_or_default();
    Service::of(|key| object.get(key).or_else(|| inner.get(key)).is_some())
}

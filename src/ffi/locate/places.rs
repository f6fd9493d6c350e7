use super::query::status_and_estimate;
use crate::{
    GridModel, NamedPlace, PlaceKind,
    ffi::{boundary::*, *},
};

/// What sort of thing a place is.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum geolect_place_kind {
    /// Anything else, or unknown.
    GEOLECT_PLACE_OTHER = 0,
    /// A country or territory.
    GEOLECT_PLACE_COUNTRY = 1,
    /// A state or province.
    GEOLECT_PLACE_REGION = 2,
    /// A county or other second division of a country.
    GEOLECT_PLACE_COUNTY = 3,
    /// A city, town, village or municipality.
    GEOLECT_PLACE_TOWN = 4,
    /// A borough or other large part of a city.
    GEOLECT_PLACE_DISTRICT = 5,
    /// A neighbourhood, or any other small named area.
    GEOLECT_PLACE_NEIGHBOURHOOD = 6,
    /// A railway or metro station.
    GEOLECT_PLACE_STATION = 7,
    /// A bus or tram stop.
    GEOLECT_PLACE_STOP = 8,
    /// A street or road.
    GEOLECT_PLACE_STREET = 9,
    /// A sight, museum, stadium, campus, bridge or airport.
    GEOLECT_PLACE_LANDMARK = 10,
    /// A park, forest or reserve.
    GEOLECT_PLACE_PARK = 11,
    /// Water, a mountain, an island or a beach.
    GEOLECT_PLACE_NATURE = 12,
    /// A hotel, restaurant or shop.
    GEOLECT_PLACE_BUSINESS = 13,
}

const KINDS: [(geolect_place_kind, PlaceKind); PlaceKind::COUNT] = {
    use geolect_place_kind::*;
    [
        (GEOLECT_PLACE_OTHER, PlaceKind::Other),
        (GEOLECT_PLACE_COUNTRY, PlaceKind::Country),
        (GEOLECT_PLACE_REGION, PlaceKind::Region),
        (GEOLECT_PLACE_COUNTY, PlaceKind::County),
        (GEOLECT_PLACE_TOWN, PlaceKind::Town),
        (GEOLECT_PLACE_DISTRICT, PlaceKind::District),
        (GEOLECT_PLACE_NEIGHBOURHOOD, PlaceKind::Neighbourhood),
        (GEOLECT_PLACE_STATION, PlaceKind::Station),
        (GEOLECT_PLACE_STOP, PlaceKind::Stop),
        (GEOLECT_PLACE_STREET, PlaceKind::Street),
        (GEOLECT_PLACE_LANDMARK, PlaceKind::Landmark),
        (GEOLECT_PLACE_PARK, PlaceKind::Park),
        (GEOLECT_PLACE_NATURE, PlaceKind::Nature),
        (GEOLECT_PLACE_BUSINESS, PlaceKind::Business),
    ]
};

impl geolect_place_kind {
    pub(super) fn get(value: u32) -> Checked<PlaceKind> {
        member(KINDS.map(|(member, kind)| (member as u32, kind)), value, "geolect_place_kind")
    }
}

/// A place that a text names.
#[repr(C)]
pub struct geolect_named_place {
    /// Its name in the gazetteer or the atlas. For a crossing, that is both streets' names.
    pub name: geolect_text<'static>,
    /// What sort of place it is.
    pub kind: geolect_place_kind,
    /// Its middle, or where two streets cross.
    pub location: geolect_lat_lon,
    /// The first byte of the text that names it.
    pub start: usize,
    /// The byte after the last.
    pub end: usize,
}

impl geolect_named_place {
    pub(super) fn new(
        storage: &mut geolect_storage,
        model: &GridModel,
        place: &NamedPlace,
    ) -> Self {
        Self {
            name: storage.text(model.name_of(place)),
            kind: KINDS.iter().find(|pair| pair.1 == place.kind).unwrap_or(&KINDS[0]).0,
            location: place.location.into(),
            start: place.span().start,
            end: place.span().end,
        }
    }
}

/// An estimate, with the place that it rests on. A record.
#[repr(C)]
pub struct geolect_named_estimate {
    /// Private.
    storage: Box<geolect_storage>,
    /// What `geolect_grid_model_locate_within` returns.
    pub status: geolect_status,
    /// What it writes.
    pub estimate: geolect_estimate,
    /// The place that the estimate rests on, or that lies elsewhere. NULL if there is none.
    pub place: *const geolect_named_place,
}

/// As `geolect_grid_model_locate_within`, and also names the place. The call succeeds for any valid
/// text, and the post's own status is in the record.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_grid_model_locate_named(
    model: Option<&geolect_grid_model>,
    text: geolect_text<'_>,
    max_error_km: f64,
    out: Option<&mut *mut geolect_named_estimate>,
    error: Option<&mut *mut geolect_error>,
) -> geolect_status {
    create(out, error, || {
        let model = &required(model, "model")?.model;
        let answer = model.locate_within(text.get("text")?, number(max_error_km, "max_error_km")?);
        let ((status, estimate), mut storage) =
            (status_and_estimate(answer), Box::<geolect_storage>::default());
        let place = storage
            .list(NamedPlace::of(&answer), |storage, place| {
                geolect_named_place::new(storage, model, &place)
            })
            .0;
        Ok(geolect_named_estimate { storage, status, estimate, place })
    })
}

/// Frees a named estimate, with its place.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_named_estimate_free(estimate: Option<Box<geolect_named_estimate>>) {
    drop(estimate);
}

/// A new handle to the built-in model of the whole globe, which needs no training. Its answer is the
/// place that a text is about, which is often not where it was written. It fails in a library that
/// was built without the atlas.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_grid_model_world(
    out: Option<&mut *mut geolect_grid_model>,
    error: Option<&mut *mut geolect_error>,
) -> geolect_status {
    create(out, error, || {
        #[cfg(feature = "atlas")]
        return Ok(GridModel::world().into());
        #[cfg(not(feature = "atlas"))]
        Err(crate::Error::invalid("model", "this library was built without the feature atlas")
            .into())
    })
}

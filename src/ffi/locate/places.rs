use super::query::{locate_all, status_and_estimate};
use crate::{GridModel, NamedPlace, PlaceKind, ffi::*};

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
    /// One of the seven continents.
    GEOLECT_PLACE_CONTINENT = 14,
    /// A large area without a government of its own, such as the Midwest.
    GEOLECT_PLACE_INFORMAL_REGION = 15,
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
        (GEOLECT_PLACE_CONTINENT, PlaceKind::Continent),
        (GEOLECT_PLACE_INFORMAL_REGION, PlaceKind::InformalRegion),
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
    /// A point inside it, or where two streets cross.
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

/// A place that a text names, with all that the model knows of it. A text that is unknown is empty.
/// A model that was saved before 0.3 knows no country, state or GeoNames id.
#[repr(C)]
pub struct geolect_place_details {
    /// The place, and where the text names it.
    pub place: geolect_named_place,
    /// Which text of a batch that is, from 0.
    pub text_index: usize,
    /// The ISO 3166-1 alpha-2 code of the country that it is or lies in.
    pub country: geolect_text<'static>,
    /// The name of the state, province or other first division that it is or lies in.
    pub state: geolect_text<'static>,
    /// That state's ISO 3166-2 code, such as "US-TX".
    pub state_code: geolect_text<'static>,
    /// Its number in GeoNames, or 0.
    pub geonames_id: u32,
    /// The distance from its location that holds the place and its surroundings.
    pub radius_km: f64,
    /// The probability that the text means this place.
    pub confidence: f64,
}

/// The places of one text or of a batch. A record, which you free with `geolect_found_places_free`.
#[repr(C)]
pub struct geolect_found_places {
    /// Private.
    storage: Box<geolect_storage>,
    /// In the order of their texts, and within a text in the order that it names them.
    pub places: *const geolect_place_details,
    /// The number of `places`.
    pub place_count: usize,
}

impl geolect_found_places {
    fn new(model: &GridModel, places: impl IntoIterator<Item = (usize, NamedPlace)>) -> Self {
        let mut storage = Box::<geolect_storage>::default();
        let (places, place_count) = storage.list(places, |storage, (text_index, place)| {
            let details = model.details(&place);
            geolect_place_details {
                place: geolect_named_place::new(storage, model, &place),
                text_index,
                country: storage.text(details.country.unwrap_or_default()),
                state: storage.text(details.state.unwrap_or_default()),
                state_code: storage.text(details.state_code.unwrap_or_default()),
                geonames_id: details.geonames_id.unwrap_or(0),
                radius_km: place.radius_km,
                confidence: place.confidence,
            }
        });
        Self { storage, places, place_count }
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
    /// The same place, with all that the model knows of it. NULL if there is none.
    pub details: *const geolect_place_details,
}

exports!(
    /// Finds every place that a text of any length names. A name that only points to a place, as in
    /// "Haitian" or "Toronto Police", is left out. A model without places finds none.
    fn geolect_grid_model_places(
        model: &geolect_grid_model,
        text: geolect_text<'_>,
    ) -> Created<geolect_found_places> {
        let (model, least) = model.with_least_confidence();
        let places = model.places_above(text.get("text")?, least);
        Ok(geolect_found_places::new(model, places.into_iter().map(|place| (0, place))))
    }

    /// As `geolect_grid_model_places`, for `count` texts. If one is invalid, the call fails and says which.
    unsafe fn geolect_grid_model_places_batch(
        model: &geolect_grid_model,
        texts: [geolect_text<'_>; count],
        threads: usize,
    ) -> Created<geolect_found_places> {
        let (model, least) = model.with_least_confidence();
        let texts = each(texts, "texts", |it| it.get("text"))?;
        Ok(geolect_found_places::new(model, model.places_batch(&texts, least, threads)?))
    }

    /// Frees found places, with their texts.
    fn geolect_found_places_free(places: Box<geolect_found_places>);

    /// As `geolect_grid_model_locate_within`, and also names the place. The call succeeds for any valid
    /// text, and the post's own status is in the record.
    fn geolect_grid_model_locate_named(
        model: &geolect_grid_model,
        text: geolect_text<'_>,
        max_error_km: f64,
    ) -> Created<geolect_named_estimate> {
        let answer = model.model.locate_within(text.get("text")?, model.limits(max_error_km)?);
        let (status, estimate) = status_and_estimate(answer);
        let geolect_found_places { storage, places: details, .. } =
            geolect_found_places::new(&model.model, NamedPlace::of(&answer).map(|it| (0, it)));
        // The place is the first field of its details.
        Ok(geolect_named_estimate { storage, status, estimate, place: details.cast(), details })
    }

    /// As `geolect_grid_model_locate_batch`. `out` also gets the place that each estimate rests on, or that
    /// lies elsewhere, for the texts that have one.
    unsafe fn geolect_grid_model_locate_named_batch(
        model: &geolect_grid_model,
        texts: [geolect_text<'_>; count],
        max_error_km: f64,
        threads: usize,
        estimates: *mut geolect_estimate,
        statuses: *mut geolect_status,
    ) -> Created<geolect_found_places> {
        // SAFETY: the caller passes two separate arrays of `count`.
        let answers =
            unsafe { locate_all(model, texts, max_error_km, threads, estimates, statuses) }?;
        let place = |(index, answer)| Some((index, NamedPlace::of(answer)?));
        Ok(geolect_found_places::new(&model.model, answers.iter().enumerate().filter_map(place)))
    }

    /// Frees a named estimate, with its place.
    fn geolect_named_estimate_free(estimate: Box<geolect_named_estimate>);

    /// A new handle to the built-in model of the whole globe, which needs no training. Its answer is the
    /// place that a text is about, which is often not where it was written. It fails in a library that
    /// was built without the atlas.
    fn geolect_grid_model_world() -> Created<geolect_grid_model> {
        #[cfg(feature = "atlas")]
        return Ok(GridModel::world().into());
        #[cfg(not(feature = "atlas"))]
        Err(crate::Error::invalid("model", "this library was built without the feature atlas")
            .into())
    }
);

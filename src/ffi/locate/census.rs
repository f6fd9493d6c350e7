use crate::{Census, CountBy, Counter, Share, ffi::*};

/// Takes any number of posts in bounded memory, to estimate where they are from. While one thread adds to
/// it, no other may use it.
pub struct geolect_counter(Counter);

/// Where a set of posts is from. A model with training posts estimates it: uncertain posts count too, and
/// those that say nothing are taken to be spread like the others. A model without posts counts each placed
/// post once, and leaves out the rest. It is immutable, so threads may share it.
pub struct geolect_census {
    census: Census,
    info: geolect_census_info,
}

/// A place that alone settled posts, as all do in a model without training posts.
#[repr(C)]
pub struct geolect_place_share {
    /// The place, and where the first of those posts names it.
    pub place: geolect_named_place,
    /// Its share of the census's posts.
    pub share: f64,
}

/// What became of the posts of a census. A record, which belongs to the census.
#[repr(C)]
pub struct geolect_census_info {
    /// Private.
    storage: Box<geolect_storage>,
    /// The posts that are counted. Every share is a fraction of these.
    pub posts: u64,
    /// The posts that were left out, as they seem not to be from the model's region.
    pub elsewhere: u64,
    /// Of `posts`, those that say something of place.
    pub informative: f64,
    /// Largest first.
    pub places: *const geolect_place_share,
    /// The number of `places`.
    pub place_count: usize,
    /// The posts that a model without training posts left out, as it found no place in them.
    pub unplaced: u64,
}

/// The part of a set of posts that is in one area.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct geolect_share {
    /// The number of posts, which is seldom whole if it is an estimate.
    pub posts: f64,
    /// That, as a fraction of the census's posts.
    pub share: f64,
    /// The true share is from here to `high` nine times in ten. Both are NaN for a model without posts.
    pub low: f64,
    /// The upper end of that interval.
    pub high: f64,
}

/// What `geolect_census_count_by` counts in.
#[repr(C)]
pub enum geolect_count_by {
    /// Countries and territories.
    GEOLECT_BY_COUNTRY = 0,
    /// States, provinces and other first divisions of countries.
    GEOLECT_BY_STATE = 1,
    /// The places that posts name, of any kind. Posts that are placed by their words count for towns.
    GEOLECT_BY_PLACE = 2,
}

/// A country, state or place, with its posts.
#[repr(C)]
pub struct geolect_counted_place {
    /// Where two in one country have the same name, the state follows it after a comma.
    pub name: geolect_text<'static>,
    /// The ISO 3166-1 alpha-2 code of the country that it is or lies in, or empty.
    pub country: geolect_text<'static>,
    /// A point inside it.
    pub location: geolect_lat_lon,
    /// Its part of the posts.
    pub share: geolect_share,
}

/// The posts of a census in each country, state or place that has any. A record.
#[repr(C)]
pub struct geolect_breakdown {
    /// Private.
    storage: Box<geolect_storage>,
    /// The one with most posts first.
    pub places: *const geolect_counted_place,
    /// The number of `places`.
    pub place_count: usize,
    /// What falls in none.
    pub outside: geolect_share,
    /// Of those, the posts that name a place too large for any one, as a country is for its states.
    pub too_large: u64,
}

impl From<Share> for geolect_share {
    fn from(Share { posts, share, low, high }: Share) -> Self {
        Self { posts, share, low, high }
    }
}

impl From<Census> for geolect_census {
    fn from(census: Census) -> Self {
        let mut storage = Box::<geolect_storage>::default();
        let (places, place_count) = storage.list(census.places(), |storage, (place, share)| {
            let place = geolect_named_place::new(storage, census.model(), &place);
            geolect_place_share { place, share }
        });
        let info = geolect_census_info {
            storage,
            posts: census.posts(),
            elsewhere: census.elsewhere(),
            informative: census.informative(),
            places,
            place_count,
            unplaced: census.unplaced(),
        };
        Self { census, info }
    }
}

exports!(
    /// Starts a count. The counter keeps the model alive.
    fn geolect_grid_model_counter(
        model: &geolect_grid_model,
        threads: usize,
    ) -> Created<geolect_counter> {
        Ok(geolect_counter(model.model.counter(threads)?))
    }

    /// Adds `count` posts. If one is invalid, none is added.
    unsafe fn geolect_counter_add(
        counter: &mut geolect_counter,
        texts: [geolect_text<'_>; count],
    ) -> Checked<()> {
        let texts = each(texts, "texts", |it| it.get("text"))?;
        counter.0.add(&texts);
        Ok(())
    }

    /// Estimates where the posts so far are from. It fails with `GEOLECT_ERROR_TOO_LITTLE_DATA` if each is
    /// from elsewhere, or has no term or place that the model knows.
    fn geolect_counter_finish(counter: &geolect_counter) -> Created<geolect_census> {
        Ok(counter.0.finish()?.into())
    }

    /// Frees a counter.
    fn geolect_counter_free(counter: Box<geolect_counter>);

    /// What became of the posts. It lives as long as `census`.
    fn geolect_census_get_info(census: Option<&geolect_census>) -> Option<&geolect_census_info> {
        census.map(|census| &census.info)
    }

    /// The share of the posts that is from each of the model's cells. A country or other wide place that
    /// mostly lies outside its cell is in none.
    fn geolect_census_surface(census: &geolect_census) -> Created<geolect_surface> {
        Ok(geolect_surface(census.census.surface()))
    }

    /// Writes each cell's share of the posts over its usual share, or NaN where no training post was. `out`
    /// has room for `capacity` numbers, and needs it for one a cell.
    unsafe fn geolect_census_relative(
        census: &geolect_census,
        out: *mut f64,
        capacity: usize,
    ) -> Checked<()> {
        let ratios = census.census.relative().into_iter();
        // SAFETY: the caller passes room for `capacity` numbers.
        copy_into(unsafe { room(out, capacity, "out") }?, ratios.map(|it| it.unwrap_or(f64::NAN)))
    }

    /// Writes to `shares` the part of the posts that is from each of `count` areas. Where areas overlap, a
    /// post counts in each. A named place counts whole in the area that holds its point, unless most of it lies
    /// outside that area. Unless `outside` is NULL, it gets what falls in none.
    unsafe fn geolect_census_count(
        census: &geolect_census,
        areas: *const Option<&geolect_area>,
        count: usize,
        shares: *mut geolect_share,
        outside: Option<&mut geolect_share>,
    ) -> Checked<()> {
        let census = &census.census;
        // SAFETY: the caller passes two separate arrays of `count`.
        let (areas, shares) =
            unsafe { (array(areas, count, "areas")?, room(shares, count, "shares")?) };
        let counts =
            census.count(&each(areas, "areas", |&area| Ok(required(area, "area")?.0.clone()))?);
        outside.into_iter().for_each(|outside| *outside = counts.outside.into());
        copy_into(shares, counts.areas.into_iter().map(Into::into))
    }

    /// The part of the posts that is from each country, state or place. `by` is a `geolect_count_by`. For a
    /// model with training posts, it fails if the library was built without the atlas.
    fn geolect_census_count_by(census: &geolect_census, by: u32) -> Created<geolect_breakdown> {
        let members = (0..).zip([CountBy::Country, CountBy::State, CountBy::Place]);
        let census = &census.census;
        let breakdown = census.count_by(member(members, by, "geolect_count_by")?)?;
        let (mut storage, counts) = (Box::<geolect_storage>::default(), breakdown.counts);
        let rows = breakdown.places.into_iter().zip(counts.areas);
        let (places, place_count) = storage.list(rows, |storage, (place, share)| {
            let [name, country] =
                [Some(place.name), place.country].map(|it| storage.text(it.unwrap_or_default()));
            geolect_counted_place {
                name,
                country,
                location: place.location.into(),
                share: share.into(),
            }
        });
        let (outside, too_large) = (counts.outside.into(), counts.too_large);
        Ok(geolect_breakdown { storage, places, place_count, outside, too_large })
    }

    /// Frees a breakdown.
    fn geolect_breakdown_free(breakdown: Box<geolect_breakdown>);

    /// Frees a census, with its info.
    fn geolect_census_free(census: Box<geolect_census>);
);

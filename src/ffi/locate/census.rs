use crate::{
    Census, Counter, Share,
    ffi::{boundary::*, memory::*, *},
};

/// Takes any number of posts in bounded memory, to estimate where they are from. While one thread adds to
/// it, no other may use it.
pub struct geolect_counter(Counter);

/// Where a set of posts is from. Uncertain posts count too, and those that say nothing are taken to be
/// spread like the others. It is immutable, so threads may share it.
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
    /// The posts that are not from elsewhere. Every share is a fraction of these.
    pub posts: u64,
    /// The posts that were left out, as they seem not to be from the model's region.
    pub elsewhere: u64,
    /// Of `posts`, those that say something of place. One that only may name a place counts in part.
    pub informative: f64,
    /// Largest first.
    pub places: *const geolect_place_share,
    /// The number of `places`.
    pub place_count: usize,
}

/// The estimated part of a set of posts that is from one area.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct geolect_share {
    /// The number of posts, which is seldom whole.
    pub posts: f64,
    /// That, as a fraction of the census's posts.
    pub share: f64,
    /// The true share is from here to `high` nine times in ten, for posts like the training posts.
    pub low: f64,
    /// The upper end of that interval.
    pub high: f64,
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
        let (posts, elsewhere, informative) =
            (census.posts(), census.elsewhere(), census.informative());
        let info =
            geolect_census_info { storage, posts, elsewhere, informative, places, place_count };
        Self { census, info }
    }
}

/// Starts a count. The counter keeps the model alive.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_grid_model_counter(
    model: Option<&geolect_grid_model>,
    threads: usize,
    out: Option<&mut *mut geolect_counter>,
    error: Option<&mut *mut geolect_error>,
) -> geolect_status {
    create(out, error, || Ok(geolect_counter(required(model, "model")?.model.counter(threads)?)))
}

/// Adds `count` posts. If one is invalid, none is added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn geolect_counter_add(
    counter: Option<&mut geolect_counter>,
    texts: *const geolect_text<'_>,
    count: usize,
    error: Option<&mut *mut geolect_error>,
) -> geolect_status {
    run(error, || {
        let counter = required(counter, "counter")?;
        // SAFETY: the caller passes `count` texts.
        let texts = each(unsafe { array(texts, count, "texts") }?, "texts", |it| it.get("text"))?;
        counter.0.add(&texts);
        Ok(())
    })
}

/// Estimates where the posts so far are from. It fails with `GEOLECT_ERROR_TOO_LITTLE_DATA` if each is
/// from elsewhere, or has no term or place that the model knows.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_counter_finish(
    counter: Option<&geolect_counter>,
    out: Option<&mut *mut geolect_census>,
    error: Option<&mut *mut geolect_error>,
) -> geolect_status {
    create(out, error, || Ok(required(counter, "counter")?.0.finish()?.into()))
}

/// Frees a counter.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_counter_free(counter: Option<Box<geolect_counter>>) {
    drop(counter);
}

/// What became of the posts. It lives as long as `census`.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_census_get_info(
    census: Option<&geolect_census>,
) -> Option<&geolect_census_info> {
    census.map(|census| &census.info)
}

/// The share of the posts that is from each of the model's cells.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_census_surface(
    census: Option<&geolect_census>,
    out: Option<&mut *mut geolect_surface>,
    error: Option<&mut *mut geolect_error>,
) -> geolect_status {
    create(out, error, || Ok(geolect_surface(required(census, "census")?.census.surface())))
}

/// Writes each cell's share of the posts over its usual share, or NaN where no training post was. `out`
/// has room for `capacity` numbers, and needs it for one a cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn geolect_census_relative(
    census: Option<&geolect_census>,
    out: *mut f64,
    capacity: usize,
    error: Option<&mut *mut geolect_error>,
) -> geolect_status {
    run(error, || {
        let ratios = required(census, "census")?.census.relative().into_iter();
        // SAFETY: the caller passes room for `capacity` numbers.
        copy_into(unsafe { room(out, capacity, "out") }?, ratios.map(|it| it.unwrap_or(f64::NAN)))
    })
}

/// Writes to `shares` the part of the posts that is from each of `count` areas. Where areas overlap, a
/// post counts in each. Unless `outside` is NULL, it gets what falls in none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn geolect_census_count(
    census: Option<&geolect_census>,
    areas: *const Option<&geolect_area>,
    count: usize,
    shares: *mut geolect_share,
    outside: Option<&mut geolect_share>,
    error: Option<&mut *mut geolect_error>,
) -> geolect_status {
    run(error, || {
        let census = &required(census, "census")?.census;
        // SAFETY: the caller passes two separate arrays of `count`.
        let (areas, shares) =
            unsafe { (array(areas, count, "areas")?, room(shares, count, "shares")?) };
        let counts =
            census.count(&each(areas, "areas", |&area| Ok(required(area, "area")?.0.clone()))?);
        outside.into_iter().for_each(|outside| *outside = counts.outside.into());
        copy_into(shares, counts.areas.into_iter().map(Into::into))
    })
}

/// Frees a census, with its info.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_census_free(census: Option<Box<geolect_census>>) {
    drop(census);
}

//! What a model says about itself.

use crate::{Dropped, GridModel, Method, ffi::*};

/// The training posts that were left out for one reason.
#[repr(C)]
pub struct geolect_dropped {
    /// The reason, for display, such as "retweeted".
    pub reason: geolect_text<'static>,
    /// The number of posts.
    pub posts: u64,
}

impl geolect_dropped {
    pub(super) fn list(storage: &mut geolect_storage, dropped: Dropped) -> (*const Self, usize) {
        storage.list(dropped.reasons(), |storage, (posts, reason)| Self {
            reason: storage.text(reason),
            posts,
        })
    }
}

/// One region of a model, which has its own cells, limit and radius.
#[repr(C)]
pub struct geolect_model_region {
    /// A box around its training posts.
    pub bounds: geolect_bounds,
    /// Those posts.
    pub posts: u64,
    /// Their authors.
    pub authors: u64,
    /// The number of its first cell among the model's.
    pub first_cell: usize,
    /// The number of its cells.
    pub cell_count: usize,
    /// The best answer for a post of which only its region is known.
    pub constant_guess: geolect_lat_lon,
    /// The largest expected error with which it places a post by default.
    pub max_error_km: f64,
}

/// How a model was trained, and how well it did. A record that belongs to its model.
#[repr(C)]
pub struct geolect_model_info {
    /// Private.
    storage: Box<geolect_storage>,
    /// A box around the training posts.
    pub region: geolect_bounds,
    /// The best answer for a post of which nothing is known: the middle of the training posts.
    pub constant_guess: geolect_lat_lon,
    /// The largest of the regions' limits. Wherever a limit is asked for, this very number stands
    /// for all the rules of `geolect_grid_model_locate`.
    pub default_max_error_km: f64,
    /// The posts that it learned from.
    pub posts: u64,
    /// Their authors, named or inferred.
    pub authors: u64,
    /// The terms that it knows.
    pub terms: u64,
    /// The posts that it was given and left out, for each reason that applied.
    pub dropped: *const geolect_dropped,
    /// The number of `dropped`.
    pub dropped_count: usize,
    /// The mean error on authors that it had not seen, among posts with a known term. It is NaN if
    /// there were too few authors to try. The radius then spans the whole region.
    pub held_out_mean_km: f64,
    /// The median error on the same posts, or NaN.
    pub held_out_median_km: f64,
    /// The constant guess's mean error on the same posts, or NaN.
    pub held_out_constant_mean_km: f64,
    /// The bigram method's settings, or NULL if the method is adaptive.
    pub bigram: *const geolect_bigram_settings,
    /// What `geolect_trainer_set_cells` set.
    pub max_cells: usize,
    /// What `geolect_trainer_set_bounds` set, or NULL.
    pub bounds: *const geolect_bounds,
    /// What `geolect_trainer_set_min_authors` set.
    pub min_authors: usize,
    /// What `geolect_trainer_set_max_size` set, or 0.
    pub max_size: usize,
    /// What `geolect_trainer_set_keep_rare_mentions` set.
    pub keep_rare_mentions: bool,
    /// Whether most posts came without an author. The held-out error and the radius may then be
    /// too hopeful for other people's posts.
    pub authors_inferred: bool,
    /// What `geolect_trainer_set_anonymous` set.
    pub anonymous: bool,
    /// The parts of the globe that it has a table for.
    pub regions: *const geolect_model_region,
    /// The number of `regions`.
    pub region_count: usize,
    /// The places that it knows by name.
    pub places: u64,
    /// Whether some are from the built-in atlas.
    pub atlas: bool,
}

impl geolect_model_info {
    pub(super) fn of(model: &GridModel) -> Self {
        let (info, settings) = (model.info(), model.info().settings);
        let mut storage = Box::<geolect_storage>::default();
        let (dropped, dropped_count) = geolect_dropped::list(&mut storage, info.dropped);
        let (regions, region_count) =
            storage.list(&info.regions, |_, region| geolect_model_region {
                bounds: region.bounds.into(),
                posts: region.posts,
                authors: region.authors,
                first_cell: region.cells.start,
                cell_count: region.cells.len(),
                constant_guess: region.constant_guess.into(),
                max_error_km: region.max_error_km,
            });
        Self {
            regions,
            region_count,
            anonymous: settings.anonymous,
            places: info.places,
            atlas: settings.atlas,
            region: info.region.into(),
            constant_guess: model.constant_guess().into(),
            default_max_error_km: model.default_max_error_km(),
            posts: info.posts,
            authors: info.authors,
            authors_inferred: info.authors_inferred,
            terms: info.terms,
            dropped,
            dropped_count,
            held_out_mean_km: info.held_out.map_or(f64::NAN, |error| error.mean_km),
            held_out_median_km: info.held_out.map_or(f64::NAN, |error| error.median_km),
            held_out_constant_mean_km: info.held_out.map_or(f64::NAN, |e| e.constant_mean_km),
            bigram: storage.one(match settings.method {
                Method::Adaptive => None,
                Method::Bigram(options) => Some(options.into()),
            }),
            max_cells: settings.cells,
            bounds: storage.one(settings.bounds.map(Into::into)),
            min_authors: settings.min_authors,
            max_size: settings.max_size.unwrap_or(0),
            keep_rare_mentions: settings.keep_rare_mentions,
            storage,
        }
    }
}

/// The terms that mark out one cell.
#[repr(C)]
pub struct geolect_cell_terms {
    /// Up to five, best first. Three or more authors used each word or pair in them.
    pub terms: *const geolect_text<'static>,
    /// The number of `terms`.
    pub term_count: usize,
}

/// Each cell's most local terms. A record, which you free with `geolect_local_terms_free`.
#[repr(C)]
pub struct geolect_local_terms {
    /// Private.
    storage: Box<geolect_storage>,
    /// In the order of the model's cells.
    pub cells: *const geolect_cell_terms,
    /// The number of `cells`.
    pub cell_count: usize,
}

exports!(
    /// How the model was trained, and how well it did. The record belongs to `model`.
    fn geolect_grid_model_info(model: Option<&geolect_grid_model>) -> Option<&geolect_model_info> {
        model.map(|handle| &handle.info)
    }

    /// Lists the terms that mark out each of the model's cells.
    fn geolect_grid_model_local_terms(model: &geolect_grid_model) -> Created<geolect_local_terms> {
        let by_cell = model.model.local_terms();
        let mut storage = Box::<geolect_storage>::default();
        let (cells, cell_count) = storage.list(by_cell, |storage, terms| {
            let (terms, term_count) = storage.list(terms, |storage, term| storage.text(term));
            geolect_cell_terms { terms, term_count }
        });
        Ok(geolect_local_terms { storage, cells, cell_count })
    }

    /// Frees a list of local terms.
    fn geolect_local_terms_free(terms: Box<geolect_local_terms>);
);

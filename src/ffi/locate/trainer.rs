use std::ffi::c_void;

use crate::{Corpus, GridModel, Method, Settings, Trainer, ffi::callback::Listener, ffi::*};

/// The options for training a `geolect_grid_model`. Training checks their ranges, and leaves them as
/// they are. While one thread sets one, no other may use the trainer.
#[derive(Default)]
pub struct geolect_trainer {
    settings: Settings,
    has_world: bool,
    threads: usize,
    listener: Listener,
}

impl geolect_trainer {
    fn get<'a>(&self) -> Trainer<'a> {
        let mut trainer = Trainer::default();
        trainer.job.settings = self.settings;
        trainer
            .world(self.has_world)
            .threads(self.threads)
            .on_progress(self.listener.into_callback())
    }
}

exports!(
    /// Trains a model. `trainer` may be NULL, for the defaults. `corpus` stays as it is, so it can be
    /// used again. The same posts and options give the same bytes on one machine.
    fn geolect_grid_model_train(
        corpus: &geolect_corpus,
        trainer: Option<&geolect_trainer>,
    ) -> Created<geolect_grid_model> {
        let trainer = trainer.map_or_else(GridModel::trainer, geolect_trainer::get);
        Ok(trainer.train_corpus(corpus.0.clone())?.into())
    }

    /// As `geolect_grid_model_train`, and also learns the names in `gazetteer`. `corpus` may then be small,
    /// or NULL. The model's region is the trainer's bounds, or else wherever the posts or places are.
    fn geolect_grid_model_train_with_gazetteer(
        corpus: Option<&geolect_corpus>,
        gazetteer: &geolect_gazetteer,
        trainer: Option<&geolect_trainer>,
    ) -> Created<geolect_grid_model> {
        let trainer = trainer.map_or_else(GridModel::trainer, geolect_trainer::get);
        let trainer = trainer.gazetteer(&gazetteer.0);
        Ok(trainer.train_corpus(corpus.map_or_else(Corpus::new, |corpus| corpus.0.clone()))?.into())
    }

    /// Makes a trainer with the default options.
    fn geolect_trainer_new() -> Box<geolect_trainer> {
        Box::default()
    }

    /// The most cells for the adaptive method, from 1 to 2,048. The default is 128.
    fn geolect_trainer_set_cells(trainer: &mut geolect_trainer, cells: usize) {
        trainer.settings.cells = cells;
    }

    /// Drops the posts outside `bounds`.
    fn geolect_trainer_set_bounds(
        trainer: &mut geolect_trainer,
        bounds: geolect_bounds,
    ) -> Checked<()> {
        trainer.settings.bounds = Some(bounds.get()?);
        Ok(())
    }

    /// Keeps only the terms that this many authors used. The default, 2, keeps anyone from probing a
    /// model for where one person wrote a phrase. The paper's method has 1.
    fn geolect_trainer_set_min_authors(trainer: &mut geolect_trainer, authors: usize) {
        trainer.settings.min_authors = authors;
    }

    /// Says that the posts without an author are by many people, who are then inferred. No mention is
    /// kept. Otherwise those posts count as one person's, and a corpus of them is refused with
    /// `GEOLECT_ERROR_TOO_LITTLE_DATA`.
    fn geolect_trainer_set_anonymous(trainer: &mut geolect_trainer, anonymous: bool) {
        trainer.settings.anonymous = anonymous;
    }

    /// Whether to copy the region's towns, and well-known names from beyond it, from the built-in atlas.
    /// That is the default, unless the library was built without one.
    fn geolect_trainer_set_atlas(trainer: &mut geolect_trainer, atlas: bool) {
        trainer.settings = trainer.get().atlas(atlas).job.settings;
    }

    /// Makes the whole globe the model's region, with every place of the built-in atlas beside those of the
    /// gazetteer. It needs the atlas and the adaptive method, and takes no bounds.
    fn geolect_trainer_set_world(trainer: &mut geolect_trainer, world: bool) {
        trainer.has_world = world;
    }

    /// Keeps mentions that fewer than three authors used. They point to one person's neighbourhood, so
    /// leave this off for a model that is shipped.
    fn geolect_trainer_set_keep_rare_mentions(trainer: &mut geolect_trainer, keep: bool) {
        trainer.settings.keep_rare_mentions = keep;
    }

    /// Keeps the model's file within `bytes`, by keeping the terms and places that are worth most. The
    /// default, 0, is 64 MB for the adaptive method, and no limit for the bigram method.
    fn geolect_trainer_set_max_size(trainer: &mut geolect_trainer, bytes: usize) {
        trainer.settings.max_size = (bytes > 0).then_some(bytes);
    }

    /// Chooses the bigram method, with a copy of `options`. NULL goes back to the adaptive method, which
    /// is the default and is more accurate.
    fn geolect_trainer_set_bigram(
        trainer: &mut geolect_trainer,
        options: Option<&geolect_bigram_options>,
    ) {
        trainer.settings.method =
            options.map_or(Method::Adaptive, |options| Method::Bigram(options.0));
    }

    /// The default, 0, is one thread for each core. The result is the same for any number.
    fn geolect_trainer_set_threads(trainer: &mut geolect_trainer, threads: usize) {
        trainer.threads = threads;
    }

    /// Has `callback` called with `context` as training goes on. NULL stops that.
    unsafe fn geolect_trainer_set_progress(
        trainer: &mut geolect_trainer,
        callback: geolect_progress_callback,
        context: *mut c_void,
    ) {
        trainer.listener = Listener { callback, context };
    }

    /// Checks the options as training does, so that you can fail before gathering a large corpus.
    fn geolect_trainer_check(trainer: &geolect_trainer) -> Checked<()> {
        Ok(trainer.get().check()?)
    }

    /// Frees a trainer.
    fn geolect_trainer_free(trainer: Box<geolect_trainer>);
);

//! The locator through C.

use std::path::Path;

use geolect::{Method, Post, ffi::*};

use super::c_path;
use crate::{
    Result,
    data::{ALPHA, DIAMETER},
};

pub struct Model(Box<geolect_grid_model>);

pub struct Smoother(Box<geolect_geo_smoother>);

impl Model {
    /// On one thread. The bigram method has the settings of [`crate::data::bigram`].
    pub fn train(posts: &[Post], method: &Method) -> Result<Self> {
        let mut trainer = geolect_trainer_new();
        geolect_trainer_set_threads(Some(&mut trainer), 1);
        if matches!(method, Method::Bigram(_)) {
            let mut options = geolect_bigram_options_new();
            geolect_bigram_options_set_alpha(Some(&mut options), ALPHA);
            geolect_bigram_options_set_diameter(Some(&mut options), DIAMETER);
            geolect_trainer_set_bigram(Some(&mut trainer), Some(&options));
        }
        let corpus = corpus(posts)?;
        make!(geolect_grid_model_train(Some(&*corpus), Some(&*trainer))).map(Self)
    }

    pub fn load(path: &Path) -> Result<Self> {
        let path = c_path(path)?;
        make!(geolect_grid_model_load(path.as_ptr())).map(Self)
    }

    pub fn save(&self, path: &Path) -> Result {
        let path = c_path(path)?;
        call!(geolect_grid_model_save(Some(&*self.0), path.as_ptr()))
    }

    /// With no limit on the expected error.
    #[inline]
    pub fn locate(&self, text: &str) -> Result<geolect_estimate> {
        let (model, mut estimate) = (Some(&*self.0), geolect_estimate::default());
        let (text, out) = (geolect_text::from(text), Some(&mut estimate));
        call!(geolect_grid_model_locate_within(model, text, f64::INFINITY, out))?;
        Ok(estimate)
    }

    /// On one thread, with no limit on the expected error.
    pub fn locate_batch(&self, texts: &[&str]) -> Result<Vec<geolect_estimate>> {
        let texts: Vec<geolect_text<'_>> = texts.iter().map(|&text| text.into()).collect();
        let mut estimates = vec![geolect_estimate::default(); texts.len()];
        let mut statuses = vec![geolect_status::GEOLECT_OK; texts.len()];
        call!(geolect_grid_model_locate_batch(
            Some(&*self.0),
            texts.as_ptr(),
            texts.len(),
            f64::INFINITY,
            1,
            estimates.as_mut_ptr(),
            statuses.as_mut_ptr()
        ))?;
        Ok(estimates)
    }

    pub fn posterior(&self, text: &str) -> Result<Box<geolect_surface>> {
        make!(geolect_grid_model_posterior(Some(&*self.0), geolect_text::from(text)))
    }

    /// On one thread.
    pub fn census(&self, texts: &[&str]) -> Result<Box<geolect_census>> {
        let texts: Vec<geolect_text<'_>> = texts.iter().map(|&text| text.into()).collect();
        let mut counter = make!(geolect_grid_model_counter(Some(&*self.0), 1))?;
        call!(geolect_counter_add(Some(&mut *counter), texts.as_ptr(), texts.len()))?;
        make!(geolect_counter_finish(Some(&*counter)))
    }

    pub fn count_by_state(&self, texts: &[&str]) -> Result<Box<geolect_breakdown>> {
        let by = geolect_count_by::GEOLECT_BY_STATE as u32;
        make!(geolect_census_count_by(Some(&*self.census(texts)?), by))
    }

    pub fn explain(&self, text: &str) -> Result<Box<geolect_explanation>> {
        make!(geolect_grid_model_explain(Some(&*self.0), geolect_text::from(text)))
    }

    pub fn evaluate(&self, posts: &[Post]) -> Result<Box<geolect_evaluation>> {
        let posts: Vec<geolect_post<'_>> = posts.iter().map(c_post).collect();
        make!(geolect_grid_model_evaluate(Some(&*self.0), posts.as_ptr(), posts.len()))
    }
}

impl Smoother {
    pub fn kernel(bandwidth_km: f64) -> Result<Self> {
        make!(geolect_geo_smoother_kernel(bandwidth_km)).map(Self)
    }

    pub fn rings(alpha: f64, diameter: usize) -> Result<Self> {
        make!(geolect_geo_smoother_rings(alpha, diameter)).map(Self)
    }

    pub fn smooth(&self, surface: &geolect_surface) -> Result<Box<geolect_surface>> {
        make!(geolect_geo_smoother_smooth(Some(&*self.0), Some(surface)))
    }
}

pub fn region(surface: &geolect_surface, level: f64) -> Result<Box<geolect_region>> {
    make!(geolect_surface_region(Some(surface), level))
}

pub fn outline(region: &geolect_region) -> Result<Box<geolect_outline>> {
    make!(geolect_region_outline(Some(region)))
}

/// On one thread.
pub fn tune(posts: &[Post]) -> Result<Box<geolect_tuning>> {
    let (corpus, mut tuner) = (corpus(posts)?, geolect_tuner_new());
    geolect_tuner_set_threads(Some(&mut tuner), 1);
    make!(geolect_grid_model_tune(Some(&*corpus), Some(&*tuner)))
}

fn corpus(posts: &[Post]) -> Result<Box<geolect_corpus>> {
    let mut corpus = geolect_corpus_new();
    for post in posts.iter().map(c_post) {
        call!(geolect_corpus_push(Some(&mut *corpus), Some(&post)))?;
    }
    Ok(corpus)
}

fn c_post(post: &Post) -> geolect_post<'_> {
    geolect_post {
        text: post.text.as_str().into(),
        location: post.location.into(),
        author: post.author.as_deref().unwrap_or_default().into(),
    }
}

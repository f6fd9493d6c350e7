//! The posts and places that a model is trained on.

use crate::{Corpus, Gazetteer, Place, Post, ffi::*};

/// A geotagged post.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct geolect_post<'a> {
    /// What was written, in any script.
    pub text: geolect_text<'a>,
    /// Where it was written.
    pub location: geolect_lat_lon,
    /// Anything that is the same for all of one person's posts, or empty. No model stores it.
    pub author: geolect_text<'a>,
}

impl geolect_post<'_> {
    pub(super) fn get(&self) -> Checked<Post> {
        Ok(Post {
            text: self.text.get("text")?.to_owned(),
            location: self.location.get()?,
            author: self.author.optional("author")?.map(str::to_owned),
        })
    }
}

/// Posts gathered for training. It keeps about four bytes a word, and no post's text. While one
/// thread adds to it, no other may use it.
pub struct geolect_corpus(pub(super) Corpus);

/// A place for a gazetteer. Only its name and location are needed: leave the rest as zeros.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct geolect_gazetteer_place<'a> {
    /// The name that answers show.
    pub name: geolect_text<'a>,
    /// Its centre, or a point on it.
    pub location: geolect_lat_lon,
    /// A `geolect_place_kind`.
    pub kind: u32,
    /// How many people live there.
    pub population: u64,
    /// Its radius. With 0, it is taken from the line, or from the kind and the population.
    pub extent_km: f64,
    /// Its other names, in any language.
    pub alternate_names: *const geolect_text<'a>,
    /// The number of `alternate_names`.
    pub alternate_name_count: usize,
    /// The course of a street. Add each segment as a place of the same name, and they become one.
    pub line: *const geolect_lat_lon,
    /// The number of positions in `line`.
    pub line_count: usize,
}

impl geolect_gazetteer_place<'_> {
    /// # Safety
    /// Its arrays have the lengths that it gives.
    unsafe fn get(&self) -> Checked<Place> {
        // SAFETY: the caller's promise.
        let (names, line) = unsafe {
            let names = array(self.alternate_names, self.alternate_name_count, "alternate_names")?;
            (names, array(self.line, self.line_count, "line")?)
        };
        Ok(Place {
            kind: geolect_place_kind::get(self.kind)?,
            population: self.population,
            extent_km: Some(self.extent_km),
            alternate_names: each(names, "alternate_names", |it| Ok(it.get("name")?.to_owned()))?,
            lines: vec![each(line, "line", geolect_lat_lon::get)?],
            ..Place::new(self.name.get("name")?, self.location.get()?)
        })
    }
}

/// Places for a model to learn the names of. While one thread adds to it, no other may use it.
pub struct geolect_gazetteer(pub(super) Gazetteer);

impl geolect_gazetteer {
    fn push(&mut self, place: &Place) -> Checked<()> {
        let nameless = || crate::Error::invalid("place", "it has no name of 1 to 250 bytes").into();
        self.0.push(place)?.then_some(()).ok_or_else(nameless)
    }
}

exports!(
    /// Makes an empty corpus.
    fn geolect_corpus_new() -> Box<geolect_corpus> {
        Box::new(geolect_corpus(Corpus::new()))
    }

    /// Adds a post. After a failure the corpus still holds the earlier ones.
    fn geolect_corpus_push(corpus: &mut geolect_corpus, post: &geolect_post<'_>) -> Checked<()> {
        let (text, author) = (post.text.get("text")?, post.author.optional("author")?);
        Ok(corpus.0.push(text, post.location.get()?, author)?)
    }

    /// The number of posts.
    fn geolect_corpus_count(corpus: Option<&geolect_corpus>) -> usize {
        corpus.map_or(0, |corpus| corpus.0.len())
    }

    /// Frees a corpus.
    fn geolect_corpus_free(corpus: Box<geolect_corpus>);

    /// Makes an empty gazetteer.
    fn geolect_gazetteer_new() -> Box<geolect_gazetteer> {
        Box::new(geolect_gazetteer(Gazetteer::new()))
    }

    /// Adds a place. Names that are blank or over 250 bytes are left out, and a place with no other is
    /// refused. After a failure the gazetteer still holds the earlier places.
    unsafe fn geolect_gazetteer_push(
        gazetteer: &mut geolect_gazetteer,
        place: &geolect_gazetteer_place<'_>,
    ) -> Checked<()> {
        // SAFETY: the caller passes the place's arrays.
        gazetteer.push(&unsafe { place.get() }?)
    }

    /// As `geolect_gazetteer_push`, with the name or ISO 3166 code of the place's country and of its state,
    /// and its number in GeoNames or 0. An empty country or state is taken from the place's location.
    unsafe fn geolect_gazetteer_push_with_details(
        gazetteer: &mut geolect_gazetteer,
        place: &geolect_gazetteer_place<'_>,
        country: geolect_text<'_>,
        state: geolect_text<'_>,
        geonames_id: u32,
    ) -> Checked<()> {
        // SAFETY: the caller passes the place's arrays.
        let mut place = unsafe { place.get() }?;
        place.country = country.optional("country")?.map(str::to_owned);
        place.state = state.optional("state")?.map(str::to_owned);
        place.geonames_id = Some(geonames_id).filter(|&id| id != 0);
        gazetteer.push(&place)
    }

    /// The number of places.
    fn geolect_gazetteer_count(gazetteer: Option<&geolect_gazetteer>) -> usize {
        gazetteer.map_or(0, |gazetteer| gazetteer.0.len())
    }

    /// Frees a gazetteer.
    fn geolect_gazetteer_free(gazetteer: Box<geolect_gazetteer>);
);

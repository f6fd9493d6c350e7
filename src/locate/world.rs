use std::sync::LazyLock;

use super::GridModel;
use crate::{Result, names::atlas::Atlas};

impl GridModel {
    /// The built-in model of the whole globe, made from the atlas and no posts. It needs the feature `atlas`.
    ///
    /// Its answer is the place that a text is about, which is often not where it was written.
    ///
    /// ```
    /// let world = geolect::GridModel::world();
    /// let text = "No power in Hoboken since last night";
    /// let place = world.locate(text)?.place.unwrap();
    /// assert_eq!((&*world.name_of(&place), &text[place.span()]), ("Hoboken", "Hoboken"));
    /// # Ok::<(), geolect::Unplaced>(())
    /// ```
    pub fn world() -> Self {
        static WORLD: LazyLock<Option<Result<GridModel>>> =
            LazyLock::new(|| Some(GridModel::open(Atlas::get()?.file.clone())));
        WORLD.iter().flatten().next().expect("the built-in atlas is a valid model").clone()
    }
}

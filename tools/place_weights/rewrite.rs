//! Puts other towns into real texts. The sets are mostly about a few countries and disasters, and
//! alone they would teach that small towns, lower case and "Paris, Texas" do not occur.

use geolect::maintenance::{Table, Town, towns};

use crate::sets::Text;

const COPIES: usize = 4;
/// A town is drawn by its fame to this power, since small towns are written about more for their size.
const FAME_POWER: f64 = 0.7;
/// Most of the texts are English, and so would be about such places.
const ANGLOPHONE: f64 = 8.0;
/// The golden ratio's fraction, whose multiples cover 0 to 1 evenly.
const STRIDE: f64 = 0.618_033_988_749_895;

pub struct Rewriter {
    towns: Vec<Town>,
    /// The weight of each town and all before it.
    weights: Vec<f64>,
    drawn: usize,
}

impl Rewriter {
    pub fn new() -> Self {
        let towns = towns();
        let weights = towns.iter().scan(0.0, |sum, town| {
            *sum += (FAME_POWER * f64::from(town.fame)).exp()
                * if town.is_anglophone { ANGLOPHONE } else { 1.0 };
            Some(*sum)
        });
        Self { weights: weights.collect(), towns, drawn: 0 }
    }

    /// Copies of the texts whose place has a name in Latin letters, each about some other town.
    pub fn rewrite(&mut self, texts: &[Text], world: &Table) -> Vec<Text> {
        let mut rewritten = Vec::new();
        for (text, truth) in texts.iter().filter_map(|text| Some((text, text.position()?))) {
            let candidates = world.candidates(&text.text);
            let right = candidates
                .iter()
                .filter(|named| named.position.distance_km(truth) <= text.within_km.unwrap_or(0.0));
            let Some(span) =
                right.clone().map(|named| named.span.clone()).max_by_key(|span| span.len())
            else {
                continue;
            };
            let name = &text.text[span.clone()];
            if name.is_ascii() && right.clone().all(|named| span.contains(&named.span.start)) {
                let is_tag = text.text[..span.start]
                    .rsplit(' ')
                    .next()
                    .is_some_and(|word| word.contains('#'));
                rewritten.extend((0..COPIES).map(|_| self.copy(&text.text, name, is_tag)));
            }
        }
        rewritten
    }

    /// One copy in three names the town's state or country too, and one in seven is in lower case.
    fn copy(&mut self, text: &str, old_name: &str, is_tag: bool) -> Text {
        self.drawn += 1;
        let at = (self.drawn as f64 * STRIDE).fract() * self.weights[self.weights.len() - 1];
        let town = &self.towns[self.weights.partition_point(|&sum| sum < at)];
        let name = match town.parents.get(self.drawn / 3 % town.parents.len().max(1)) {
            _ if is_tag => town.name.replace(' ', ""),
            Some(parent) if self.drawn.is_multiple_of(3) => format!("{}, {parent}", town.name),
            _ => town.name.into(),
        };
        let text = text.replace(old_name, &name);
        Text::about(
            if self.drawn.is_multiple_of(7) { text.to_lowercase() } else { text },
            town.position,
        )
    }
}

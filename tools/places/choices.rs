//! Fits the few dozen weights of the resolver, the confidence and the subject, each after the one before.

use std::collections::HashSet;

use geolect::{
    GridModel, LatLon, PlaceKind,
    maintenance::{
        Choices, ConfidenceFeatures, Features, PlaceWeights, Probe, ProbedMention, ProbedName,
        ProbedPlace, ReferentFeatures, SubjectFeatures,
    },
};

use crate::{
    Result,
    invent::Inventor,
    sets::{Class, Mark, Set, Sets, Text},
};

const PENALTY: f64 = 1.0;
const INVENTED: usize = 30_000;
/// The usual weight of a whole set.
const WEIGHT: f32 = 3000.0;
/// A town is the marked one if it lies this near.
const SAME_PLACE_KM: f64 = 30.0;

/// A set, and the model that its texts are put to.
struct Lesson<'a> {
    set: &'a Set,
    model: &'a GridModel,
    /// What its examples weigh in all. A small set weighs less.
    weight: f32,
}

/// What was found in one text.
struct Found<'a> {
    text: &'a Text,
    mentions: Vec<ProbedMention>,
    names: Vec<ProbedName>,
}

pub fn fit(
    world: &GridModel,
    sets: &Sets,
    inventor: &mut Inventor,
    weights: &mut PlaceWeights<'_>,
) -> Result<()> {
    let invented =
        Set { name: "invented".into(), texts: (0..INVENTED).map(|_| inventor.framed()).collect() };
    let placeless = Set {
        name: "invented, placeless".into(),
        texts: (0..INVENTED / 6).map(|_| inventor.placeless()).collect(),
    };
    let foreign = Set {
        name: "invented, foreign".into(),
        texts: (0..INVENTED / 6).map(|_| inventor.foreign()).collect(),
    };
    let has_only_people = |text: &&Text| {
        text.places.is_empty() && text.others.iter().all(|mark| mark.class == Class::Person)
    };
    let people = Set {
        name: "people".into(),
        texts: sets
            .spans
            .iter()
            .filter(has_only_people)
            .filter(|it| !it.others.is_empty())
            .cloned()
            .collect(),
    };
    let in_world = |set, weight| Lesson { set, model: world, weight };
    let regions =
        |weight| sets.regions.iter().map(move |(set, model)| Lesson { set, model, weight });

    // The recogniser is too sure of the texts that it was fitted to.
    let seen: HashSet<&str> = sets.spans.iter().map(|it| &*it.text).collect();
    let is_new = |set: &&Set| {
        2 * set.texts.iter().filter(|it| seen.contains(&*it.text)).count() < set.texts.len()
    };
    let mentions = || sets.mentions.iter().filter(is_new).map(|set| in_world(set, WEIGHT));

    // Few real texts have a town that the atlas lacks with its state, so the invented ones weigh more.
    let lessons = mentions()
        .chain(regions(WEIGHT))
        .chain([in_world(&invented, 4.0 * WEIGHT), in_world(&foreign, WEIGHT)]);
    weights.resolver = fit_step("resolver", lessons.collect(), weights, resolver_examples)?;

    let lessons =
        mentions().chain([&invented, &placeless, &foreign].map(|set| in_world(set, WEIGHT)));
    weights.confidence = fit_step("confidence", lessons.collect(), weights, confidence_examples)?;

    // The named sets were chosen to have a place, and most texts have none.
    let named = sets.named.iter().chain([&invented, &placeless, &people]).map(|set| {
        let has_subjects = set.texts.iter().any(|text| text.subject.is_some());
        in_world(set, if has_subjects { WEIGHT } else { 1.5 * WEIGHT })
    });
    weights.subject = fit_step(
        "subject",
        named.chain(regions(WEIGHT / 4.0)).collect(),
        weights,
        subject_examples,
    )?;
    Ok(())
}

/// Fits one step to all the lessons. For each real set, prints how often the choice is right with that
/// set in the fit, and with it left out.
fn fit_step<F: Features>(
    step: &str,
    lessons: Vec<Lesson<'_>>,
    weights: &PlaceWeights<'_>,
    add_examples: fn(&Found<'_>, &mut Choices<F>),
) -> Result<F> {
    let mut parts = Vec::new();
    for Lesson { set, model, .. } in &lessons {
        let (mut probe, mut choices) =
            (Probe::new(model, weights).ok_or("the model has no places")?, Choices::default());
        for text in &set.texts {
            let mentions = probe.mentions(&text.text);
            add_examples(&Found { text, mentions, names: probe.names() }, &mut choices);
        }
        parts.push(choices);
    }
    let fit_without = |left_out: Option<&str>| {
        let mut all = Choices::default();
        for (lesson, part) in
            lessons.iter().zip(&parts).filter(|it| Some(&*it.0.set.name) != left_out)
        {
            all.extend(part, lesson.weight / (part.len() as f32).max(WEIGHT));
        }
        all.fit(PENALTY)
    };
    let fitted = fit_without(None);
    eprintln!("{step:22}examples  right  left out");
    for (Lesson { set, .. }, part) in lessons.iter().zip(&parts) {
        let left_out = fit_without(Some(&set.name));
        eprintln!(
            "  {:20}{:8}{:7.3}{:10.3}",
            set.name,
            part.len(),
            part.share_right(&fitted),
            part.share_right(&left_out)
        );
    }
    Ok(fitted)
}

impl Mark {
    /// Whether `place` is as near as a judge asks. A post is asked to be within the place's own radius.
    fn accepts(&self, place: &ProbedPlace) -> bool {
        use PlaceKind::*;
        let km = self.position().map_or(f64::INFINITY, |at| at.distance_km(place.position));
        match self.within_km {
            0.0 => km <= f64::from(place.radius_km),
            // A mark for a river, a sea or a vague region may be anywhere on it.
            most if matches!(place.kind, Nature | InformalRegion | Continent) => {
                km <= most.max(2.0 * f64::from(place.extent_km))
            }
            most => km <= most,
        }
    }

    /// 3 if `place` is the very one that is marked, 2 if it is a town there, 1 if it is near enough, or 0.
    fn fit(&self, place: &ProbedPlace) -> u8 {
        let is_there = |at: LatLon| at.distance_km(place.position) <= SAME_PLACE_KM;
        match self.accepts(place) {
            _ if self.number == Some(place.number)
                || self.geonames_id == Some(place.geonames_id) =>
            {
                3
            }
            true if place.kind == PlaceKind::Town
                && self.position().is_some_and(is_there)
                && self.within_km == 161.0 =>
            {
                2
            }
            accepts => accepts.into(),
        }
    }

    /// Which of `places` fit best.
    fn right<'a>(&self, places: impl Iterator<Item = &'a ProbedPlace> + Clone) -> Vec<bool> {
        let best = places.clone().map(|place| self.fit(place)).fold(1, u8::max);
        places.map(|place| self.fit(place) == best).collect()
    }
}

impl Found<'_> {
    fn mark_of(&self, mention: &ProbedMention) -> Option<&Mark> {
        self.text.places.iter().find(|mark| mark.overlaps(&mention.span))
    }

    /// Where "Paris, Texas" is one mark, its position says nothing of Texas.
    fn is_second(&self, mention: &ProbedMention) -> bool {
        let mut earlier =
            self.mentions.iter().filter(|other| other.span.start < mention.span.start);
        self.mark_of(mention).is_some_and(|mark| earlier.any(|other| mark.overlaps(&other.span)))
    }

    fn best(&self, name: usize) -> &ProbedPlace {
        &self.names[name].referents[self.names[name].best].0
    }
}

fn resolver_examples(found: &Found<'_>, choices: &mut Choices<ReferentFeatures>) {
    for (at, name) in found.names.iter().enumerate() {
        let mut marks = found
            .mentions
            .iter()
            .filter(|it| it.name == at && !found.is_second(it))
            .filter_map(|it| found.mark_of(it));
        let marked = marks.find(|mark| mark.lat.is_some());
        let Some(mark) = marked.or(found.text.subject.as_ref()) else { continue };
        let right = mark.right(name.referents.iter().map(|reading| &reading.0));
        // A post from elsewhere does not say what a name in it means.
        if marked.is_some() || (found.text.places.is_empty() && right.contains(&true)) {
            choices.push(
                name.referents.iter().map(|reading| reading.1).zip(right),
                name.unknown,
                1.0,
            );
        }
    }
}

fn confidence_examples(found: &Found<'_>, choices: &mut Choices<ConfidenceFeatures>) {
    for mention in found.mentions.iter().filter(|it| !found.is_second(it)) {
        let mark = found.mark_of(mention);
        if mark.is_none_or(|mark| mark.lat.is_some() && !mark.adjective) {
            let is_right = mark.is_some_and(|mark| mark.accepts(found.best(mention.name)));
            choices.push([(mention.features, is_right)], Default::default(), 1.0);
        }
    }
}

fn subject_examples(found: &Found<'_>, choices: &mut Choices<SubjectFeatures>) {
    let names = found.names.iter().enumerate();
    let (features, places): (Vec<_>, Vec<_>) =
        names.filter_map(|(at, name)| Some((name.subject?, found.best(at)))).unzip();
    let right = found
        .text
        .subject
        .as_ref()
        .map_or(vec![false; places.len()], |mark| mark.right(places.into_iter()));
    choices.push(features.into_iter().zip(right), Default::default(), 1.0);
}

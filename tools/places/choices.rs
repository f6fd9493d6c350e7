//! Fits the few dozen weights of the resolver, the confidence and the subject, each after the one before.

use std::collections::HashSet;

use geolect::{
    GridModel, LatLon, PlaceKind,
    maintenance::{
        Choices, ConfidenceFeatures, Features, PlaceWeights, Probe, ProbedMention, ProbedName,
        ProbedPlace, ReadingFeatures, SubjectFeatures,
    },
};

use crate::{
    Result,
    invent::Inventor,
    sets::{Mark, Set, Sets, Text},
};

const PENALTY: f64 = 1.0;
const INVENTED: usize = 12_000;
/// However large a set is, its examples weigh no more than this many in all.
const MOST_WEIGHT: f32 = 3000.0;
/// A town is the marked one if it lies this near.
const SAME_PLACE_KM: f64 = 30.0;

/// A set, and the model that its texts are put to.
struct Lesson<'a> {
    set: &'a Set,
    model: &'a GridModel,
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
    let in_world = |set| Lesson { set, model: world };
    let [mentions, named] = [&sets.mentions, &sets.named]
        .map(|real| real.iter().chain([&invented, &placeless]).map(in_world));
    let regions = sets.regions.iter().map(|(set, model)| Lesson { set, model });

    // The recogniser is too sure of the texts that it was fitted to.
    let seen: HashSet<&str> = sets.spans.iter().map(|it| &*it.text).collect();
    let is_new = |Lesson { set, .. }: &Lesson<'_>| {
        2 * set.texts.iter().filter(|it| seen.contains(&*it.text)).count() < set.texts.len()
    };

    weights.resolver = fit_step(
        "resolver",
        mentions.clone().chain(regions.clone()).collect(),
        weights,
        resolver_examples,
    )?;
    weights.confidence =
        fit_step("confidence", mentions.filter(is_new).collect(), weights, confidence_examples)?;
    weights.subject =
        fit_step("subject", named.chain(regions).collect(), weights, subject_examples)?;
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
    for Lesson { set, model } in &lessons {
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
            all.extend(
                part,
                (MOST_WEIGHT / part.len() as f32).min(1.0)
                    * if lesson.set.name == "placeless" {
                        std::env::var("PL").map_or(1.0, |v| v.parse().unwrap())
                    } else {
                        1.0
                    },
            );
        }
        all.fit(PENALTY)
    };
    let fitted = fit_without(None);
    eprintln!("{step:22}examples  right  left out");
    for (Lesson { set, .. }, part) in lessons.iter().zip(&parts) {
        let left_out =
            if std::env::var("QUICK").is_ok() { fitted } else { fit_without(Some(&set.name)) };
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
        let km = self.position().map_or(f64::INFINITY, |at| at.distance_km(place.position));
        match self.within_km {
            0.0 => km <= f64::from(place.radius_km),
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
                && self.within_km <= 161.0 =>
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

    fn best(&self, name: usize) -> &ProbedPlace {
        &self.names[name].readings[self.names[name].best].0
    }
}

fn resolver_examples(found: &Found<'_>, choices: &mut Choices<ReadingFeatures>) {
    for (at, name) in found.names.iter().enumerate() {
        let mut marks =
            found.mentions.iter().filter(|it| it.name == at).filter_map(|it| found.mark_of(it));
        let marked = marks.find(|mark| mark.lat.is_some());
        let Some(mark) = marked.or(found.text.subject.as_ref()) else { continue };
        let right = mark.right(name.readings.iter().map(|reading| &reading.0));
        // A post from elsewhere does not say what a name in it means.
        if marked.is_some() || (found.text.places.is_empty() && right.contains(&true)) {
            choices.push(
                name.readings.iter().map(|reading| reading.1).zip(right),
                name.unknown,
                1.0,
            );
        }
    }
}

fn confidence_examples(found: &Found<'_>, choices: &mut Choices<ConfidenceFeatures>) {
    for mention in &found.mentions {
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

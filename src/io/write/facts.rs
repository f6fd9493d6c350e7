//! What `eval`, `explain` and `inspect` say, each as one JSON object. A figure that is unknown is null.
//!
//! ```
//! let world = geolect::GridModel::world();
//! let json = geolect::io::facts::explanation(&world, "No power in Hoboken");
//! assert!(json.contains(r#""place": "Hoboken""#));
//! ```

use serde_json::{Value, json};

use crate::{
    Bounds, ErrorDistribution, Evaluation, Figures, GridModel, Method, NamedPlace, Settings,
    Status, TagTranslator, TranslationEvaluation, Unplaced, format_version_of,
};

/// A locator's settings, regions, sizes and held-out error.
pub fn locator(model: &GridModel) -> String {
    let info = model.info();
    let regions = info.regions.iter().map(|region| {
        json!({
            "bounds": bbox(region.bounds),
            "posts": region.posts,
            "authors": region.authors,
            "cells": region.cells.len(),
            "max_error_km": region.max_error_km,
        })
    });
    written(json!({
        "kind": "locator",
        "format_version": format_version_of(model.as_bytes()).ok(),
        "bytes": model.as_bytes().len(),
        "settings": (!info.regions.is_empty()).then(|| settings(&info.settings)),
        "bounds": bbox(info.region),
        "places": info.places,
        "posts": info.posts,
        "authors": info.authors,
        "authors_inferred": info.authors_inferred,
        "dropped": info.dropped,
        "cells": info.regions.last().map_or(0, |last| last.cells.end),
        "terms": info.terms,
        "regions": regions.collect::<Value>(),
        "held_out": info.held_out,
    }))
}

/// What a translator was mined from, and what it holds.
pub fn translator(translator: &TagTranslator) -> String {
    let info = translator.info();
    written(json!({
        "kind": "translator",
        "format_version": format_version_of(translator.as_bytes()).ok(),
        "bytes": translator.as_bytes().len(),
        "photos": info.photos,
        "located_photos": info.located_photos,
        "owners": info.owners,
        "language": info.language.as_ref().map(ToString::to_string),
        "tags": info.tags,
        "pairs": info.pairs,
        "regions": info.regions,
        "gazetteer_entries": info.gazetteer_entries,
    }))
}

/// The errors of the placed posts, of all posts, and of the constant guess.
pub fn evaluation(evaluation: &Evaluation) -> String {
    let distances_km = evaluation.distances_km();
    let errors = |errors: &ErrorDistribution, in_radius: Option<f64>| {
        let within = |&km: &f64| json!({ "km": km, "share": errors.share_within(km) });
        json!({
            "posts": errors.posts(),
            "mean_km": errors.mean_km(),
            "median_km": errors.median_km(),
            "within": distances_km.iter().map(within).collect::<Value>(),
            "share_in_radius": in_radius,
        })
    };
    written(json!({
        "posts": evaluation.all().posts(),
        "outside_region": evaluation.outside(),
        "share_placed": evaluation.share_placed(),
        "share_in_region": evaluation.region_coverage(),
        "placed": evaluation.placed().map(|it| errors(it, evaluation.placed_radius_coverage())),
        "all": errors(evaluation.all(), evaluation.radius_coverage()),
        "constant": errors(evaluation.constant(), None),
    }))
}

/// The precision, recall, F1 and mean reciprocal rank of each method of translating.
pub fn translation_evaluation(evaluation: &TranslationEvaluation) -> String {
    let methods = evaluation.methods.iter().map(|row| {
        let Figures { answered, precision, recall, f1, mrr } = row.figures;
        json!({
            "group": row.group,
            "method": row.label,
            "answered": answered,
            "precision": precision,
            "recall": recall,
            "f1": f1,
            "mrr": mrr,
        })
    });
    written(json!({
        "names": evaluation.answers.len(),
        "answerable": evaluation.answerable,
        "methods": methods.collect::<Value>(),
    }))
}

/// A post's estimate, even one that is too uncertain, and the places and terms behind it.
pub fn explanation(model: &GridModel, text: &str) -> String {
    let explanation = model.explain(text);
    let estimate = match explanation.answer {
        Ok(estimate) | Err(Unplaced::TooUncertain(estimate)) => Some(estimate),
        Err(_) => None,
    };
    let places = explanation.places.iter().map(|evidence| {
        let (place, details) = (&evidence.place, model.details(&evidence.place));
        json!({
            "name": details.name,
            "written": text.get(place.span()),
            "kind": place.kind.name(),
            "country": details.country,
            "state": details.state,
            "geonames_id": details.geonames_id,
            "lat": place.location.lat(),
            "lon": place.location.lon(),
            "outside_region": evidence.is_outside,
            "about": evidence.about,
            "share": evidence.share,
        })
    });
    let terms = explanation.terms.iter().map(|term| {
        json!({
            "term": term.text,
            "kind": term.kind.to_string(),
            "lift": term.lift,
            "peak_lat": term.peak.lat(),
            "peak_lon": term.peak.lon(),
        })
    });
    written(json!({
        "status": Status::of(&explanation.answer).as_str(),
        "place": NamedPlace::of(&explanation.answer).map(|place| model.name_of(&place)),
        "lat": estimate.map(|it| it.location.lat()),
        "lon": estimate.map(|it| it.location.lon()),
        "expected_error_km": estimate.map(|it| it.expected_error_km),
        "radius_km": estimate.map(|it| it.radius_km),
        "places": places.collect::<Value>(),
        "terms": terms.collect::<Value>(),
    }))
}

fn settings(settings: &Settings) -> Value {
    let bigram = match settings.method {
        Method::Adaptive => None,
        Method::Bigram(options) => {
            let mut bigram = json!(options);
            bigram["language_model"] = options.language_model.to_string().into();
            Some(bigram)
        }
    };
    json!({
        "method": if bigram.is_some() { "bigram" } else { "adaptive" },
        "cells": bigram.is_none().then_some(settings.cells),
        "bigram": bigram,
        "bounds": settings.bounds.map(bbox),
        "min_authors": settings.min_authors,
        "keep_rare_mentions": settings.keep_rare_mentions,
        "max_size": settings.max_size,
        "anonymous": settings.anonymous,
        "atlas": settings.atlas,
    })
}

/// In GeoJSON's order.
fn bbox(bounds: Bounds) -> [f64; 4] {
    [bounds.west(), bounds.south(), bounds.east(), bounds.north()]
}

fn written(facts: Value) -> String {
    format!("{facts:#}\n")
}

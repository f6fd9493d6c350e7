use std::path::PathBuf;

use clap::Args;
use geolect::{GridModel, NamedPlace, PlaceEvidence, Status, TermEvidence, Unplaced, io::facts};

use crate::{
    facts::{Facts, FormatArgs, km},
    failure::Result,
    model,
    output::print,
};

/// Show a post's estimate, and the places and terms behind it
///
/// A place's `about` is the probability that the post is about it, and its share is its part in the
/// answer. A term's lift is how many times likelier it makes the answer's cell; below 1, it favours
/// somewhere else. Its peak is the centre of the cell that it favours most.
#[derive(Args)]
#[command(after_help = "Example:\n  geolect explain city.geolect \"stuck on the bridge again\"")]
pub struct ExplainCommand {
    /// A model from `geolect train`, or `world` for the built-in one
    model: PathBuf,
    /// The post
    #[arg(allow_hyphen_values = true)]
    text: String,
    #[command(flatten)]
    format: FormatArgs,
}

impl ExplainCommand {
    pub fn run(self) -> Result {
        let model = model::locator(&self.model)?;
        print(self.format.choose(self.shown(&model), facts::explanation(&model, &self.text)))
    }

    fn shown(&self, model: &GridModel) -> String {
        let explanation = model.explain(&self.text);
        let (mut facts, status) = (Facts::default(), Status::of(&explanation.answer).as_str());
        let message = explanation.answer.err().map(|it| it.to_string()).unwrap_or_default();
        let reason = message.find(": ").map_or("", |colon| &message[colon..]);
        facts.add("status", format_args!("{status}{reason}"));
        let (estimate, label) = match explanation.answer {
            Err(Unplaced::TooUncertain(guess)) => (Some(guess), "best guess"),
            answer => (answer.ok(), "position"),
        };
        if let Some(place) = NamedPlace::of(&explanation.answer) {
            facts.add("place", model.name_of(&place));
        }
        if let Some(estimate) = estimate {
            facts
                .add(label, estimate.location)
                .add("expected error", km(estimate.expected_error_km))
                .add("90% radius", km(estimate.radius_km));
        }

        let mut shown = facts.to_string();
        if !explanation.places.is_empty() {
            shown += "\n   about  share  position               kind           place\n";
            shown.extend(explanation.places.iter().map(|place| self.place_line(model, place)));
        }
        if estimate.is_some() && !explanation.terms.is_empty() {
            shown += "\n    lift  peak                   kind    term\n";
            shown.extend(explanation.terms.iter().map(term_line));
        }
        shown
    }

    fn place_line(&self, model: &GridModel, evidence: &PlaceEvidence) -> String {
        let PlaceEvidence { place, about, share, .. } = evidence;
        let (name, written) = (model.name_of(place), &self.text[place.span()]);
        let written = if name == written { String::new() } else { format!(", as {written:?}") };
        let outside = if evidence.is_outside { " (outside the region)" } else { "" };
        let (position, kind) = (place.location.to_string(), place.kind);
        format!("{about:8.2}  {share:5.2}  {position:21}  {kind:13}  {name}{written}{outside}\n")
    }
}

/// The term comes last, as its width on a terminal depends on its script.
fn term_line(term: &TermEvidence) -> String {
    format!("{:8.2}  {:21}  {:6}  {}\n", term.lift, term.peak.to_string(), term.kind, term.text)
}

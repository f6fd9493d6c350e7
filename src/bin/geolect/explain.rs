use std::path::PathBuf;

use clap::Args;
use geolect::{Status, TermEvidence, Unplaced};

use crate::{
    facts::{Facts, km},
    failure::Result,
    model,
    output::print,
};

/// Show a post's estimate, and the terms behind it
///
/// A term's lift is how many times likelier it makes the answer's cell; below 1, it speaks for
/// somewhere else. Its peak is the centre of the cell that it favours most.
#[derive(Args)]
#[command(after_help = "Example:\n  geolect explain city.geolect \"stuck on the bridge again\"")]
pub struct Explain {
    /// A model from `geolect train`, or `world` for the built-in one
    model: PathBuf,
    /// The post
    #[arg(allow_hyphen_values = true)]
    text: String,
}

impl Explain {
    pub fn run(self) -> Result {
        let model = model::locator(&self.model)?;
        let explanation = model.explain(&self.text);
        let mut facts = Facts::default();
        let (estimate, label) = match explanation.answer {
            Ok(estimate) => {
                facts.add("status", Status::Ok.as_str());
                (estimate, "position")
            }
            Err(unplaced) => {
                let (status, message) =
                    (Status::of(&explanation.answer).as_str(), unplaced.to_string());
                let reason = message.split_once(": ").map_or(&*message, |(_, reason)| reason);
                facts.add("status", format_args!("{status}: {reason}"));
                let Unplaced::TooUncertain(guess) = unplaced else { return print(facts) };
                (guess, "best guess")
            }
        };
        facts
            .add(label, estimate.location)
            .add("expected error", km(estimate.expected_error_km))
            .add("90% radius", km(estimate.radius_km));
        let terms: String = explanation.terms.iter().map(line).collect();
        print(format_args!("{facts}\n{:>8}  {:21}  {:6}  term\n{terms}", "lift", "peak", "kind"))
    }
}

/// The term comes last, as its width on a terminal depends on its script.
fn line(term: &TermEvidence) -> String {
    format!("{:8.2}  {:21}  {:6}  {}\n", term.lift, term.peak.to_string(), term.kind, term.text)
}

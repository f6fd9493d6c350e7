//! Where the model does well.

use geolect::{
    Evaluation, GridModel,
    io::{SvgOptions, figures::words},
};
use maud::{Markup, PreEscaped, html};

use crate::{failure::Result, outlines};

pub fn section(model: &GridModel, evaluation: &Evaluation) -> Result<Markup> {
    let mut options = SvgOptions::default();
    options.outlines = outlines::built_in()?;
    Ok(html! {
        h2 { "Where the errors are" }
        p {
            "Each cell is coloured by the median error of all the posts that were really written \
             there."
            @if evaluation.outside() > 0 {
                " Posts from outside the model’s region are not shown: "
                (words::count(evaluation.outside())) "."
            }
        }
        figure { (PreEscaped(evaluation.to_svg(model, &options)?)) }
    })
}

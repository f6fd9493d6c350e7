//! `--report`: one HTML page that needs no script, no font and no network.

mod chart;
mod locator;
mod page;
mod translator;
mod tuning;

use std::path::{Path, PathBuf};

use clap::Args;

pub use self::{locator::locator, translator::translator, tuning::tuning};
use crate::{
    failure::{Failure, Result},
    output::{Output, Paths},
};

#[derive(Args)]
pub struct ReportArgs {
    /// Also write a page with tables and charts, which works offline
    #[arg(long, value_name = "FILE.html", value_parser = html_path)]
    report: Option<PathBuf>,
}

/// The page's file, if one was asked for.
pub struct Report(Option<Output>);

impl ReportArgs {
    /// Refuses to be the command's `other` output too.
    pub fn check_is_not(&self, other: Option<&Path>) -> Result {
        let absolute = |path: Option<&Path>| std::path::absolute(path?).ok();
        if self.report.is_some() && absolute(self.report.as_deref()) == absolute(other) {
            return Err(Failure::Usage("--report and -o name the same file".into()));
        }
        Ok(())
    }

    /// Call it before the work, with all the files that the command reads.
    pub fn create(&self, inputs: impl Paths) -> Result<Report> {
        let output = self.report.as_deref().map(|path| Output::create(Some(path), inputs));
        Ok(Report(output.transpose()?))
    }
}

impl Report {
    pub fn save(self, page: impl FnOnce() -> Result<String>) -> Result {
        self.0.map_or(Ok(()), |output| output.save(page()?))
    }
}

/// If `--report` is typed without a name, it takes the next argument, and would overwrite those posts.
fn html_path(value: &str) -> Result<PathBuf, &'static str> {
    let is_html = [".html", ".htm"].iter().any(|end| value.to_lowercase().ends_with(end));
    is_html.then(|| value.into()).ok_or("the page's name must end in .html")
}

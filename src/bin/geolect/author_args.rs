//! The options about authors that `train` and `tune` share.

use clap::Args;
use geolect::Settings;

#[derive(Args)]
pub struct AuthorArgs {
    /// Keep only terms that this many authors used. With 1, a model can be probed for where one
    /// person wrote a phrase
    #[arg(long, value_name = "N", default_value_t = Settings::default().min_authors)]
    pub min_authors: usize,
    /// The posts that have no author are by many people
    #[arg(long)]
    pub anonymous: bool,
}

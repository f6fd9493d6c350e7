//! A progress bar on standard error, where that is a terminal.

use std::{
    io::{self, IsTerminal},
    ops::ControlFlow,
    time::{Duration, Instant},
};

use geolect::{Progress, io::Reader};
use indicatif::{ProgressBar, ProgressStyle};

/// Work that ends sooner shows no bar.
const DELAY: Duration = Duration::from_millis(200);

/// It starts no thread, and is cleared when dropped.
pub struct Bar {
    /// `None` where nothing is to be shown.
    started: Option<Instant>,
    counts_bytes: bool,
    shown: Option<ProgressBar>,
}

impl Bar {
    /// For a library job: pass `|progress| bar.show(progress)` to its `on_progress`.
    pub fn new() -> Self {
        let started = io::stderr().is_terminal().then(Instant::now);
        Self { started, counts_bytes: false, shown: None }
    }

    /// Shows the reader's progress, until its input ends.
    pub fn attach(reader: Reader) -> Reader {
        let mut bar = Self::new();
        bar.counts_bytes = true;
        reader.on_progress(move |progress| bar.show(progress))
    }

    pub fn show(&mut self, progress: Progress) -> ControlFlow<()> {
        self.update(progress.stage, progress.total, progress.done);
        ControlFlow::Continue(())
    }

    /// The items, shown as the steps of a stage while they are taken.
    pub fn along<'a, T>(
        &mut self,
        stage: &'static str,
        items: &'a [T],
    ) -> impl Iterator<Item = &'a T> {
        items.iter().zip(0..).map(move |(item, done)| {
            self.update(stage, items.len() as u64, done);
            item
        })
    }

    /// `steps` is 0 if their number is not known.
    fn update(&mut self, stage: &'static str, steps: u64, done: u64) {
        if self.started.is_none_or(|started| started.elapsed() < DELAY) {
            return;
        }
        // Dropping the last stage's bar clears it.
        self.shown.take_if(|bar| bar.message() != stage || bar.length() != Some(steps));
        let template = match (steps, self.counts_bytes) {
            (0, true) => "{msg} {decimal_bytes}",
            (0, false) => "{msg}…",
            _ => "{msg} [{wide_bar}] {percent:>3}%, {eta} left",
        };
        let start = || {
            let style = ProgressStyle::with_template(template).expect("it is valid");
            ProgressBar::new(steps).with_style(style.progress_chars("=> ")).with_message(stage)
        };
        self.shown.get_or_insert_with(start).set_position(done);
    }
}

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
    /// The bar, with its stage's name and number of steps, which is 0 if that is not known.
    shown: Option<(ProgressBar, (&'static str, u64))>,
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
        self.update((progress.stage, progress.total), progress.done);
        ControlFlow::Continue(())
    }

    /// The items, shown as the steps of a stage while they are taken.
    pub fn along<'a, T>(
        &mut self,
        stage: &'static str,
        items: &'a [T],
    ) -> impl Iterator<Item = &'a T> {
        items.iter().zip(0..).map(move |(item, done)| {
            self.update((stage, items.len() as u64), done);
            item
        })
    }

    fn update(&mut self, stage: (&'static str, u64), done: u64) {
        match &self.shown {
            Some((bar, shown)) if *shown == stage => bar.set_position(done),
            _ if self.started.is_some_and(|started| started.elapsed() > DELAY) => {
                self.start(stage, done)
            }
            _ => {}
        }
    }

    fn start(&mut self, (name, steps): (&'static str, u64), done: u64) {
        let template = match (steps, self.counts_bytes) {
            (0, true) => "{msg} {decimal_bytes}",
            (0, false) => "{msg}…",
            _ => "{msg} [{wide_bar}] {percent:>3}%, {eta} left",
        };
        // Dropping the last bar clears it.
        self.shown = None;
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(steps)
            .with_style(style.progress_chars("=> "))
            .with_message(name)
            .with_position(done);
        bar.tick();
        self.shown = Some((bar, (name, steps)));
    }
}

//! Long work without the GIL, which shows its progress and hears Ctrl-C.

use std::{
    ops::ControlFlow,
    sync::{Arc, Mutex, OnceLock},
    time::{Duration, Instant},
};

use geolect::{Error, Progress};
use pyo3::prelude::*;

use crate::errors::exception;

/// Taking the GIL from a busy thread costs 5 ms, so it is not taken more often than this.
const PERIOD: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub struct Watch(Arc<State>);

struct State {
    on_progress: Py<PyAny>,
    last_report: Mutex<Option<(&'static str, Instant)>>,
    /// The library knows only that it was cancelled. This is why.
    raised: OnceLock<PyErr>,
}

impl Watch {
    /// `on_progress` takes a stage, its finished steps and all its steps.
    pub fn run<T: Send>(
        on_progress: Bound<'_, PyAny>,
        work: impl FnOnce(&Self) -> geolect::Result<T> + Send,
    ) -> PyResult<T> {
        let (py, on_progress) = (on_progress.py(), on_progress.unbind());
        let (last_report, raised) = Default::default();
        let watch = Self(Arc::new(State { on_progress, last_report, raised }));
        let outcome = py.detach(|| work(&watch));
        match watch.0.raised.get() {
            Some(raised) => Err(raised.clone_ref(py)),
            None => outcome.map_err(exception),
        }
    }

    /// Calls into Python. An exception cancels the work, and [`Self::run`] then raises it.
    pub fn attach<T>(&self, call: impl FnOnce(Python<'_>) -> PyResult<T>) -> geolect::Result<T> {
        self.check()?;
        Python::attach(call).map_err(|raised| {
            self.0.raised.get_or_init(|| raised);
            Error::Cancelled
        })
    }

    pub fn report(&self, stage: &'static str, done: u64, total: u64) -> geolect::Result<()> {
        if !self.is_due(stage) {
            return self.check();
        }
        self.attach(|py| {
            py.check_signals()?;
            self.0.on_progress.call1(py, (stage, done, total)).map(drop)
        })
    }

    /// For the library's `on_progress`.
    pub fn callback(&self) -> impl FnMut(Progress) -> ControlFlow<()> + Send + 'static {
        let watch = self.clone();
        move |Progress { stage, done, total, .. }| match watch.report(stage, done, total) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    }

    /// The items, reported as the steps of a stage. They end early if the work is cancelled.
    pub fn along<'a, T>(&self, stage: &'static str, items: &'a [T]) -> impl Iterator<Item = &'a T> {
        let go_on =
            move |(item, done)| self.report(stage, done, items.len() as u64).ok().and(Some(item));
        items.iter().zip(0..).map_while(go_on)
    }

    fn check(&self) -> geolect::Result<()> {
        self.0.raised.get().map_or(Ok(()), |_| Err(Error::Cancelled))
    }

    fn is_due(&self, stage: &'static str) -> bool {
        let Ok(mut last) = self.0.last_report.lock() else { return true };
        let is_due = last.is_none_or(|(last, at)| last != stage || at.elapsed() >= PERIOD);
        if is_due {
            *last = Some((stage, Instant::now()));
        }
        is_due
    }
}

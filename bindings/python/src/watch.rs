//! Long work without the GIL, which shows its progress and hears Ctrl-C.
//!
//! The work runs on a thread of its own, and the caller's thread waits for it. So Ctrl-C is heard
//! however long the library goes without reporting. Only the caller's thread runs Python's code.

use std::{
    ops::ControlFlow,
    panic::resume_unwind,
    sync::{
        Arc, Mutex,
        mpsc::{self, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use geolect::{Error, Progress};
use pyo3::prelude::*;

use crate::errors::exception;

/// Taking the GIL from a busy thread costs 5 ms, so it is not taken more often than this.
const PERIOD: Duration = Duration::from_millis(100);

/// What the work asks of the caller's thread.
enum Request {
    Call(Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>),
    Join,
}

#[derive(Clone)]
pub struct Watch {
    requests: Sender<Request>,
    on_progress: Arc<Py<PyAny>>,
    last_report: Arc<Mutex<Option<(&'static str, Instant)>>>,
}

impl Watch {
    /// `on_progress` takes a stage, its finished steps and all its steps.
    ///
    /// After an exception this returns at once, and the work stops at its next report. That is why
    /// it must own what it uses. A model is cheap to clone.
    pub fn run<T: Send + 'static>(
        on_progress: Bound<'_, PyAny>,
        work: impl FnOnce(&Self) -> geolect::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (py, (requests, waiting)) = (on_progress.py(), mpsc::channel());
        let on_progress = Arc::new(on_progress.unbind());
        let watch = Self { requests, on_progress, last_report: Arc::default() };
        let worker = thread::Builder::new().spawn(move || {
            let outcome = work(&watch);
            watch.requests.send(Request::Join).ok();
            outcome
        })?;
        py.detach(move || {
            loop {
                match waiting.recv_timeout(PERIOD) {
                    Ok(Request::Call(call)) => Python::attach(call)?,
                    Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
                    Ok(Request::Join) | Err(RecvTimeoutError::Disconnected) => break,
                }
            }
            worker.join().unwrap_or_else(|panic| resume_unwind(panic)).map_err(exception)
        })
    }

    /// The same, for work that has no progress to report.
    pub fn wait<T: Send + 'static>(
        py: Python<'_>,
        work: impl FnOnce() -> geolect::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        Self::run(py.None().into_bound(py), |_| work())
    }

    /// Calls into Python. An exception cancels the work, and [`Self::run`] raises it.
    pub fn attach<T: Send + 'static>(
        &self,
        call: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> geolect::Result<T> {
        let (reply, answer) = mpsc::channel();
        let call = move |py: Python<'_>| {
            py.check_signals()?;
            reply.send(call(py)?).ok();
            Ok(())
        };
        self.requests.send(Request::Call(Box::new(call))).map_err(|_| Error::Cancelled)?;
        answer.recv().map_err(|_| Error::Cancelled)
    }

    pub fn report(&self, stage: &'static str, done: u64, total: u64) -> geolect::Result<()> {
        if !self.is_due(stage) {
            return Ok(());
        }
        let on_progress = self.on_progress.clone();
        self.attach(move |py| on_progress.call1(py, (stage, done, total)).map(drop))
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

    fn is_due(&self, stage: &'static str) -> bool {
        let Ok(mut last) = self.last_report.lock() else { return true };
        let is_due = last.is_none_or(|(last, at)| last != stage || at.elapsed() >= PERIOD);
        if is_due {
            *last = Some((stage, Instant::now()));
        }
        is_due
    }
}

use std::{ffi::c_void, ops::ControlFlow};

use super::{geolect_storage, geolect_text};
use crate::Progress;

/// How far a long job has come. It is valid until the callback returns.
#[repr(C)]
pub struct geolect_progress {
    /// What is being done, for display. The wording may change between releases.
    pub stage: geolect_text<'static>,
    /// The steps of this stage that are finished.
    pub done: u64,
    /// All the steps of this stage, or 0 where that is not known.
    pub total: u64,
}

/// Called from time to time on the thread that started a job. Return true to go on, or false to end
/// the job with `GEOLECT_ERROR_CANCELLED`.
pub type geolect_progress_callback =
    Option<unsafe extern "C" fn(context: *mut c_void, progress: *const geolect_progress) -> bool>;

/// A callback with its context, or none.
#[derive(Clone, Copy, Default)]
pub(super) struct Listener {
    pub callback: geolect_progress_callback,
    pub context: *mut c_void,
}

impl Listener {
    pub fn into_callback(self) -> impl FnMut(Progress) -> ControlFlow<()> {
        move |Progress { stage, done, total }| {
            let mut storage = geolect_storage::default();
            let progress = geolect_progress { stage: storage.text(stage), done, total };
            // SAFETY: whoever set the callback promised that it can be called with its context.
            let goes_on = self.callback.is_none_or(|call| unsafe { call(self.context, &progress) });
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        }
    }
}

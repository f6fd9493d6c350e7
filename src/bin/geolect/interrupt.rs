//! Holds an interrupt back while a file has its temporary name, so that none is left behind.

use std::{
    ffi::c_int,
    io,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
};

use signal_hook::{consts, flag, low_level::emulate_default_handler};

const SIGNALS: &[c_int] = &[
    consts::SIGINT,
    consts::SIGTERM,
    #[cfg(unix)]
    consts::SIGHUP,
];

/// Runs `work` to its end. A signal that comes meanwhile then has its usual effect.
pub fn deferred(work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    // The handlers stay, since removing one would leave its signal ignored.
    static FLAGS: LazyLock<(Arc<AtomicUsize>, Arc<AtomicBool>)> = LazyLock::new(|| {
        let (caught, is_idle) = (Arc::<AtomicUsize>::default(), Arc::<AtomicBool>::default());
        for &signal in SIGNALS {
            // Where a signal cannot be caught, the file is still saved.
            let _ = flag::register_conditional_default(signal, is_idle.clone())
                .and_then(|_| flag::register_usize(signal, caught.clone(), signal as usize));
        }
        (caught, is_idle)
    });
    let (caught, is_idle) = &*FLAGS;
    is_idle.store(false, SeqCst);
    let outcome = work();
    is_idle.store(true, SeqCst);
    match caught.load(SeqCst) {
        0 => outcome,
        signal => emulate_default_handler(signal as c_int).and(outcome),
    }
}

//! Threads, where the `parallel` feature allows them.

use std::ops::Range;
#[cfg(feature = "parallel")]
use std::sync::{Arc, Mutex, PoisonError};

use crate::{Error, Result};

/// Far above the cores of any one machine.
const MAX_THREADS: usize = 1024;

/// Runs jobs and returns their results in order, so that no result depends on the thread count.
pub(crate) struct Workers {
    #[cfg(feature = "parallel")]
    pool: Option<Arc<rayon::ThreadPool>>,
}

impl Workers {
    /// With 0, one thread for each core. With 1, all work runs on the caller's thread.
    pub fn new(threads: usize) -> Result<Self> {
        Error::check_limit("threads", threads, MAX_THREADS)?;
        Ok(Self {
            #[cfg(feature = "parallel")]
            pool: (threads != 1).then(|| shared_pool(threads)).transpose()?,
        })
    }

    pub fn map<T: Send, R: Send>(
        &self,
        jobs: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> R + Send + Sync,
    ) -> Vec<R> {
        #[cfg(feature = "parallel")]
        if let Some(pool) = &self.pool {
            // Only the worker that has a job's number locks its slot.
            let slots: Vec<_> = jobs.into_iter().map(|job| Mutex::new((Some(job), None))).collect();
            for_each(pool, slots.len(), &|index| {
                if let Ok(mut slot) = slots[index].lock() {
                    slot.1 = slot.0.take().map(&work);
                }
            });
            return slots.into_iter().filter_map(|slot| slot.into_inner().ok()?.1).collect();
        }
        jobs.into_iter().map(work).collect()
    }

    /// As [`Self::map`], for long work. `report` is called after every few jobs, and may cancel the rest.
    pub fn map_reporting<T: Send, R: Send>(
        &self,
        jobs: impl IntoIterator<Item = T>,
        report: &mut dyn FnMut() -> Result<()>,
        work: impl Fn(T) -> R + Send + Sync,
    ) -> Result<Vec<R>> {
        const JOBS_PER_THREAD: usize = 8;
        let (mut jobs, mut results) = (jobs.into_iter().peekable(), Vec::new());
        while jobs.peek().is_some() {
            report()?;
            results.extend(self.map(jobs.by_ref().take(JOBS_PER_THREAD * self.threads()), &work));
        }
        Ok(results)
    }

    fn threads(&self) -> usize {
        #[cfg(feature = "parallel")]
        if let Some(pool) = &self.pool {
            return pool.current_num_threads();
        }
        1
    }

    pub fn join<A: Send, B: Send>(
        &self,
        a: impl FnOnce() -> A + Send,
        b: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        #[cfg(feature = "parallel")]
        if let Some(pool) = &self.pool {
            return pool.join(a, b);
        }
        (a(), b())
    }

    /// Equal items must be interchangeable, since their order may depend on the threads.
    pub fn sort<T: Ord + Send>(&self, items: &mut [T]) {
        #[cfg(feature = "parallel")]
        if let Some(pool) = &self.pool {
            return pool.install(|| rayon::slice::ParallelSliceMut::par_sort_unstable(items));
        }
        items.sort_unstable();
    }

    /// Runs `work` on a worker. Calls to [`Self::map`] within it then skip the hand-over from the
    /// caller's thread, which matters when each is short.
    pub fn enter<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        #[cfg(feature = "parallel")]
        if let Some(pool) = &self.pool {
            return pool.install(work);
        }
        work()
    }
}

/// The last pool is kept for the next call, since starting threads takes longer than a small batch.
#[cfg(feature = "parallel")]
fn shared_pool(threads: usize) -> Result<Arc<rayon::ThreadPool>> {
    static LAST: Mutex<Option<(u32, usize, Arc<rayon::ThreadPool>)>> = Mutex::new(None);
    let process = if cfg!(unix) { std::process::id() } else { 0 };
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    // A forked child, such as Python's multiprocessing makes, has its parent's pool but not the threads.
    std::mem::forget(last.take_if(|last| last.0 != process));
    if let Some((.., pool)) = last.as_ref().filter(|last| last.1 == threads) {
        return Ok(pool.clone());
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = Arc::new(pool.map_err(|error| Error::Threads(error.to_string()))?);
    Ok(last.insert((process, threads, pool)).2.clone())
}

/// Not generic, so that rayon's code is compiled once and not for each kind of job.
#[cfg(feature = "parallel")]
fn for_each(pool: &rayon::ThreadPool, jobs: usize, work: &(dyn Fn(usize) + Sync)) {
    use rayon::prelude::*;
    pool.install(|| (0..jobs).into_par_iter().with_max_len(1).for_each(work));
}

/// Cuts `0..len` into consecutive ranges of `size`, as jobs for [`Workers::map`].
pub(crate) fn ranges(len: usize, size: usize) -> impl Iterator<Item = Range<usize>> {
    (0..len).step_by(size).map(move |start| start..len.min(start + size))
}

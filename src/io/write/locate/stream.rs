//! Streams posts through any number of threads, in order and in constant memory.
//!
//! Each thread in turn takes the rows that have arrived, locates them on its own, and writes them
//! when the thread before it passes the output on. So no row waits for later input, and a thread
//! that fails ends the others by never passing it.

use std::{
    io::Write,
    mem,
    sync::{
        Mutex,
        mpsc::{Receiver, sync_channel},
    },
    thread,
};

use super::{Job, Written, run::PostRun};
use crate::{
    Result,
    io::{Reader, Row},
};

/// About a millisecond's work, which dwarfs the hand-over between threads.
const MAX_RUN_ROWS: usize = 2048;

type Baton<'a> = (&'a mut (dyn Write + Send), Written);

struct Feed<'a> {
    reader: &'a mut Reader,
    /// Brings the output once all the rows taken so far are written.
    turn: Receiver<Baton<'a>>,
    has_ended: bool,
}

pub(super) fn answer_all<'a>(
    job: &Job<'_>,
    reader: &'a mut Reader,
    output: &'a mut (dyn Write + Send),
) -> Result<Written> {
    let (first, turn) = sync_channel(1);
    let _ = first.send((output, Written::default()));
    let feed = Mutex::new(Feed { reader, turn, has_ended: false });

    thread::scope(|scope| {
        // The rows get done with as many threads as the system will start.
        let start = |_| thread::Builder::new().spawn_scoped(scope, || work(job, &feed)).ok();
        let helpers: Vec<_> = (1..job.threads).map_while(start).collect();
        let own = work(job, &feed);
        let joined = helpers.into_iter().map(|helper| helper.join().expect("a thread panicked"));
        joined.fold(own, Result::and)
    })?;
    let turn = feed.into_inner().expect("a thread panicked").turn;
    Ok(turn.recv().expect("with no failure, the last run passed the output on").1)
}

fn work(job: &Job<'_>, feed: &Mutex<Feed<'_>>) -> Result<()> {
    let mut run = PostRun::default();
    loop {
        let (pass_on, next_turn) = sync_channel(1);
        let (turn, filled) = match feed.lock() {
            Ok(mut feed) if !feed.has_ended => {
                (mem::replace(&mut feed.turn, next_turn), feed.fill(&mut run, job))
            }
            _ => return Ok(()),
        };
        run.answer(job);
        let Ok((output, mut written)) = turn.recv() else { return Ok(()) };
        run.write(job, output, &mut written)?;
        filled?;
        let _ = pass_on.send((output, written));
    }
}

impl Feed<'_> {
    /// Waits for one row, and takes those that came with it.
    fn fill(&mut self, run: &mut PostRun, job: &Job<'_>) -> Result<()> {
        let push = |run: &mut PostRun, row: Row<'_>| {
            run.push(row.id, row.number, row.text, |out| job.format.carry(&row, out));
        };
        run.clear();
        self.has_ended = true;
        let Some(first) = self.reader.next_row()? else { return Ok(()) };
        push(run, first);
        while run.len() < MAX_RUN_ROWS
            && let Some(row) = self.reader.next_ready_row()?
        {
            push(run, row);
        }
        self.has_ended = false;
        Ok(())
    }
}

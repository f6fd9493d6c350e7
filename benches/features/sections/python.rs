//! The Python package that `python3` has installed, against Rust and fastText's Python `predict`.

use std::{fs, process::Stdio};

use super::MANY_POSTS;
use crate::{
    Bench, Result,
    command::run as run_command,
    fasttext::{self, FastText},
    table::{self, count, ratio, time},
    timing::{each, used},
};

pub fn run(bench: &Bench) -> Result {
    let has = |modules| run_command(bench.command("python3", "-c").arg(modules)).is_ok();
    if !has("import geolect, pandas, polars") {
        table::note("`python3` lacks geolect, pandas or polars, so Python is not timed.");
        return Ok(());
    }
    let (model, texts) = (bench.default_locator()?, bench.queries(MANY_POSTS));
    bench.write_texts("many.csv", &texts)?;
    fs::write(bench.path("timed.py"), include_str!("python.py"))?;
    let mut python = bench.command("python3", &format!("timed.py {} {}", model.file, bench.rounds));
    if let Some(peer) = FastText::prepare(bench)?.filter(|_| has("import fasttext")) {
        peer.train()?;
        peer.write_texts("many.txt", &texts)?;
        python.arg(fasttext::MODEL);
    }

    let limit_km = model.rust.default_max_error_km();
    let [one_thread, all_threads, singly] = bench.race([
        &|| used(model.rust.locate_batch(&texts, limit_km, 1)),
        &|| used(model.rust.locate_batch(&texts, limit_km, 0)),
        &|| each(&texts, |text| Ok(model.rust.locate(text))),
    ])?;
    let printed = python.stdout(Stdio::piped()).stderr(Stdio::inherit()).output()?.stdout;
    let seconds = str::from_utf8(&printed)?.split_whitespace().map(str::parse);
    let seconds: Vec<f64> = seconds.collect::<std::result::Result<_, _>>()?;
    let [pandas_alone, pandas, polars, strings, ref peer @ ..] = seconds[..] else {
        return Err("the Python program failed".into());
    };

    let columns =
        ["Column", "Python", "Rust's batch", "Times as long", "Times as fast as fastText"];
    table::start(&format!("Locating {} from Python", count(texts.len(), "posts")), &columns);
    for (column, ours, rust) in [
        ("pandas, one thread", pandas_alone, one_thread),
        ("pandas", pandas, all_threads),
        ("Polars", polars, all_threads),
    ] {
        let lead = peer.first().map_or(table::ABSENT.into(), |theirs| ratio(theirs / ours));
        table::row(&[column, &time(ours), &time(rust), &ratio(ours / rust), &lead]);
    }
    let [strings, singly] = [strings, singly].map(|all| time(all / texts.len() as f64));
    table::note(&format!("One string takes {strings} from Python, and {singly} from Rust."));
    Ok(())
}

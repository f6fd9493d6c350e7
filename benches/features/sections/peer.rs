//! Side by side with fastText, on one thread each.

use geolect::GridModel;

use super::{
    MANY_POSTS,
    locate::{through_c, through_command, through_rust},
};
use crate::{
    Bench, Result, data,
    fasttext::{self, FastText},
    table::{self, count, megabytes, ratio, time},
    timing::{race, used},
};

pub fn run(bench: &Bench) -> Result {
    match FastText::prepare(bench)? {
        Some(peer) => against_fasttext(bench, &peer)?,
        None => table::note("`fasttext` is not on the path, so the comparison with it is skipped."),
    }
    let [training, search] = bench.race([
        &|| used(GridModel::trainer().method(data::bigram()).threads(1).train(&bench.training)),
        &|| used(GridModel::tuner().threads(1).tune(&bench.training)),
    ])?;
    let (times, search, training) = (ratio(search / training), time(search), time(training));
    table::note(&format!(
        "`tune` takes {search}, which is {times} one bigram training ({training})."
    ));
    Ok(())
}

fn against_fasttext(bench: &Bench, peer: &FastText<'_>) -> Result {
    let (model, bigram) = (bench.default_locator()?, bench.bigram_locator()?);
    let texts = bench.queries(MANY_POSTS);
    for (name, texts) in [("one", &texts[..1]), ("many", &texts)] {
        bench.write_texts(&format!("{name}.csv"), texts)?;
        peer.write_texts(&format!("{name}.txt"), texts)?;
    }

    // fastText's training is too slow to repeat, so each side gets one try.
    let train = || bench.geolect("train train.csv -o trained.geolect --threads 1");
    let [training, their_training] = race(1, [&train, &|| peer.train()])?;
    let with_places =
        bench.has_gazetteer.then_some("train train.csv --gazetteer places.csv -o mapped.geolect");
    with_places.map_or(Ok(()), |arguments| bench.geolect(arguments))?;
    let with_places = with_places.map(|_| "locate mapped.geolect many.csv --threads 1");
    let [first, their_first, many, their_many, rust, c, batch, c_batch, mapped, bigram_rust] =
        bench.race([
            &|| through_command(bench, &model, "one.csv"),
            &|| peer.predict("one.txt"),
            &|| through_command(bench, &model, "many.csv"),
            &|| peer.predict("many.txt"),
            &|| through_rust(&model, &texts),
            &|| through_c(&model, &texts),
            &|| used(model.rust.locate_batch(&texts, f64::INFINITY, 1)),
            &|| used(model.c.locate_batch(&texts)),
            &|| with_places.map_or(Ok(()), |arguments| bench.geolect(arguments)),
            &|| through_rust(&bigram, &texts),
        ])?;

    let per_post = |seconds: f64| seconds / texts.len() as f64;
    let their_post = per_post(their_many - their_first);
    table::start("Against fastText", &["Measure", "geolect", "fastText", "Times as fast"]);
    for (measure, ours, theirs) in [
        ("One post through Rust", per_post(rust), their_post),
        ("One post through C", per_post(c), their_post),
        ("A batch through Rust, for each post", per_post(batch), their_post),
        ("A batch through C, for each post", per_post(c_batch), their_post),
        (&count(texts.len(), "posts through the command"), many, their_many),
        ("Training", training, their_training),
        ("First answer from a new process", first, their_first),
        ("One post with the bigram method", per_post(bigram_rust), their_post),
    ]
    .into_iter()
    .chain(with_places.map(|_| ("The command, with the gazetteer", mapped, their_many)))
    {
        table::row(&[measure, &time(ours), &time(theirs), &ratio(theirs / ours)]);
    }

    // A post with no known term costs less, so a ratio means little without this share.
    let placed = texts.iter().filter(|text| model.rust.locate_within(text, f64::INFINITY).is_ok());
    table::note(&format!(
        "geolect placed {:.1}% of the posts. Its model is {}, and fastText's {}. \
         A post through C takes {} its time through Rust.",
        100.0 * placed.count() as f64 / texts.len() as f64,
        megabytes(bench.bytes(&model.file)?),
        megabytes(bench.bytes(fasttext::MODEL)?),
        ratio(c / rust),
    ));
    Ok(())
}

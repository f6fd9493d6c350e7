//! The locator's main calls under criterion, which tells whether a change has moved them.
//!
//! ```sh
//! cargo bench -p geolect-tools --features library
//! ```

#[path = "../benches/common/mod.rs"]
mod common;

use std::{hint::black_box, sync::Arc};

use common::{
    posts::{self, LONG, SHORT},
    spelling::Script,
};
use criterion::{BenchmarkId, Criterion, Throughput};
use geolect::{GridModel, Post};

const TRAINING_POSTS: usize = 20_000;
/// Enough different posts that the processor cannot learn them by heart.
const QUERIES: usize = 10_000;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    locate(&mut criterion);
    train_and_load(&mut criterion);
    criterion.final_summary();
}

fn locate(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("locate");
    for script in Script::ALL {
        let model = train(&corpus(script));
        for words in [SHORT, LONG] {
            let posts: Vec<Post> = posts::generate(script, words, 2).take(QUERIES).collect();
            let mut texts = posts.iter().map(|post| post.text.as_str()).cycle();
            group.bench_function(BenchmarkId::new(format!("{script:?}"), words), |timer| {
                timer.iter(|| texts.next().map(|text| model.locate(black_box(text))));
            });
        }
    }
}

fn train_and_load(criterion: &mut Criterion) {
    let posts = corpus(Script::Latin);
    let bytes: Arc<[u8]> = train(&posts).as_bytes().into();
    criterion.bench_function("load", |timer| {
        timer.iter(|| GridModel::from_bytes(bytes.clone()).expect("the model is whole"));
    });
    criterion
        .benchmark_group("train")
        .sample_size(10)
        .throughput(Throughput::Elements(TRAINING_POSTS as u64))
        .bench_function("Latin", |timer| timer.iter(|| train(&posts)));
}

fn corpus(script: Script) -> Vec<Post> {
    posts::generate(script, SHORT, 1).take(TRAINING_POSTS).collect()
}

fn train(posts: &[Post]) -> GridModel {
    GridModel::trainer().threads(1).train(posts).expect("there are enough posts")
}

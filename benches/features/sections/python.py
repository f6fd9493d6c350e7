"""Prints the seconds of each job's best round, for python.rs: python.py MODEL ROUNDS [PEER]."""

import sys
import timeit
from collections.abc import Callable
from pathlib import Path

import pandas
import polars
import pyarrow.csv

import geolect

model, rounds = geolect.GridModel.load(sys.argv[1]), int(sys.argv[2])
posts = pyarrow.csv.read_csv("many.csv", None, pyarrow.csv.ParseOptions(newlines_in_values=True))
texts = posts["text"].to_pylist()
in_pandas, in_polars = pandas.Series(texts), polars.Series(texts)


def one_by_one() -> None:
    for text in texts:
        model.locate(text)


jobs: list[Callable[[], object]] = [
    lambda: model.locate(in_pandas, threads=1),
    lambda: model.locate(in_pandas),
    lambda: model.locate(in_polars),
    one_by_one,
]
if len(sys.argv) > 3:
    import fasttext

    peer, lines = fasttext.load_model(sys.argv[3]), Path("many.txt").read_text("utf-8").split("\n")
    jobs.append(lambda: peer.predict(lines[:-1]))

# Jobs take turns, so that a slow spell hits them all.
turns = [[timeit.timeit(job, number=1) for job in jobs] for _ in range(rounds)]
print(*map(min, zip(*turns, strict=True)))

"""Release 0.1.0's answers to the circles' trials: `python -m benchmarks.release_1 FOLDER`.

FOLDER is where that release is installed, as by `pip install --no-deps --target FOLDER`. Its own
command answers, and `benchmarks.circles` reads the stored answers.
"""

import json
import os
import subprocess
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

import numpy as np

from authorcli.runtime.arrays import Floats, Ints
from authorcli.style.profiles import window_edges
from authorcli.syntax.parse import Parse
from benchmarks.circle_trials import LENGTHS, Draw, trials_among
from recipes.circles import FAMILY_OF, Circle
from recipes.data import PROJECT

_ANSWERS = PROJECT / "release-1"


def main() -> None:
    _ANSWERS.mkdir(exist_ok=True)
    for words in LENGTHS:
        for name in (each for each in FAMILY_OF if each.startswith("en")):
            if stored_ratios(name, words) is None:
                circle = Circle.read(name)
                draw = Draw.of(circle, words)
                ratios = _answers(circle, draw, sys.argv[1]) if draw else []
                _path(name, words).write_text(json.dumps(ratios))


def stored_ratios(name: str, words: tuple[int, int]) -> Floats | None:
    path = _path(name, words)
    return np.array(json.loads(path.read_text())) if path.exists() else None


def _path(name: str, words: tuple[int, int]) -> Path:
    return _ANSWERS / f"{name}-{words[0]}-{words[1]}.json"


def _answers(circle: Circle, draw: Draw, release: str) -> list[float]:
    with tempfile.TemporaryDirectory() as scratch:
        for number, (first, second) in enumerate(trials_among(len(draw.pairs))):
            (problem := Path(scratch, "problems", f"{number:04}")).mkdir(parents=True)
            ours, theirs = draw.pairs[first], draw.pairs[second]
            known, unknown = (circle.writers[each.writer].parse for each in (ours, theirs))
            (problem / "known01.txt").write_text(_text(known, ours.known))
            (problem / "unknown.txt").write_text(_text(unknown, theirs.questioned))
        rows = (
            {"author": str(number), "text": circle.writers[number].parse.excerpt(*ends).text}
            for number in draw.others
            for ends in pairwise(np.unique([0, *circle.writers[number].work_ends]).tolist())
        )
        Path(scratch, "others.jsonl").write_text("\n".join(map(json.dumps, rows)))
        options = ["--pan", "problems", "--reference", "others.jsonl", "--json", "--jobs", "1"]
        done = subprocess.run(
            [sys.executable, "-P", "-m", "authorcli", "verify", *options, "--language", "en"],
            cwd=scratch,
            env=os.environ | {"PYTHONPATH": release},
            stdout=subprocess.PIPE,
            check=True,
        )
    return [json.loads(line)["log10_lr"] for line in done.stdout.splitlines()]


def _text(parse: Parse, windows: Ints) -> str:
    edges = window_edges(len(parse))
    runs = np.split(windows, np.flatnonzero(np.diff(windows) > 1) + 1)
    return "\n".join(parse.excerpt(edges[run[0]], edges[run[-1] + 1]).text for run in runs).replace(
        "\n", "\n\n"
    )


if __name__ == "__main__":
    main()

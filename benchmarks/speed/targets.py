"""Each command against a floor or a peer."""

import filecmp
import os
import shutil
from pathlib import Path

from distributed import LocalCluster

from benchmarks.common import heading, row
from benchmarks.speed import inputs
from benchmarks.speed.inputs import CCAT50_PROJECT, FOLDER, first_words, rows, source, written
from benchmarks.speed.measure import Command, authorcli, cost, floor, medians, python

_BASELINE = """
import gzip, json, sys
from benchmarks.baseline import baseline_answers
rows = list(map(json.loads, gzip.open(sys.argv[1])))
baseline_answers([each["text"] for each in rows], [each["author"] for each in rows], ["One."])
"""


def train() -> None:
    shutil.rmtree(CCAT50_PROJECT, ignore_errors=True)
    spent = cost(authorcli("train", source("ccat50", "train"), "--project", CCAT50_PROJECT))
    _heading()
    row("`train`, from raw text", f"{spent.seconds:.0f}", "", "", "")


def linear() -> None:
    corpus = source("ccat50", "train")
    command = authorcli("train", corpus, "--method", "linear", "--project", FOLDER / "linear")
    cost(command)  # Stores the parses.
    ours, theirs = medians([command, python(_BASELINE, corpus)], 3)
    _heading()
    _compare("`train --method linear`", ours.seconds, "scikit-learn", theirs.seconds)


def start() -> None:
    completing = {
        "bash": ["COMP_WORDS=authorcli train --me", "COMP_CWORD=2"],
        "zsh": ["_TYPER_COMPLETE_ARGS=authorcli train --me"],
    }
    commands = {"`--help`": authorcli("--help"), "`train --help`": authorcli("train", "--help")} | {
        f"Completion in {shell}": [
            "env",
            f"_AUTHORCLI_COMPLETE=complete_{shell}",
            *words,
            *authorcli(),
        ]
        for shell, words in completing.items()
    }
    bare, *costs = medians([python("import typer, rich"), *commands.values()], 21)
    _heading()
    for name, each in zip(commands, costs, strict=True):
        _compare(name, each.seconds, "`import typer, rich`", bare.seconds)


def cold() -> None:
    """Set BITIG to that program's path to include it."""
    test = rows("ccat50", "test", 20)
    known = written("known.txt", first_words(test[10:], 1000))
    text = written("questioned.txt", first_words(test, 1000))
    both = written("both.txt", f"{known.read_text('utf-8')}\n\n{text.read_text('utf-8')}")
    commands = [
        authorcli("attribute", text, "--project", inputs.ccat50_project()),
        floor(text),
        authorcli("verify", known, text),
        floor(both),
        *([_bitig(os.environ["BITIG"], text)] if "BITIG" in os.environ else []),
    ]
    attribute, one, verify, two, *peer = medians(commands, 9, inputs.forget_parses)
    _heading()
    _compare("`attribute`, 1,000 words", attribute.seconds, "The floor", one.seconds)
    for each in peer:
        _compare("The same", attribute.seconds, "`bitig delta`", each.seconds)
    _compare("`verify`, 1,000 and 1,000", verify.seconds, "The floor", two.seconds)


def batch() -> None:
    test = inputs.table("test", rows("ccat50", "test"))
    ours = cost(authorcli("attribute", test, "--project", inputs.ccat50_project()))
    bare = cost(["env", "OMP_NUM_THREADS=1", *floor(test)])
    _heading()
    _compare("`attribute`, 2,500 texts: CPU", ours.cpu_seconds, "The floor", bare.cpu_seconds)
    _compare("The same on the clock", ours.seconds, "The floor", bare.seconds)


def jobs() -> None:
    texts, outputs = inputs.table("part", rows("ccat50", "test", 1000)), ("one", "two")
    one, two = (
        cost(authorcli("parse", texts, "--jobs", count), FOLDER / name).seconds
        for count, name in enumerate(outputs, 1)
    )
    is_same = filecmp.cmp(FOLDER / outputs[0], FOLDER / outputs[1], shallow=False)
    _heading()
    _compare("`parse`, 1,000 texts", two, f"One job, {'same' if is_same else 'OTHER'} output", one)


def cluster() -> None:
    """Two Dask workers on loopback. Their time is not in the command's own."""
    held, scratch = rows("ccat50", "test", step=2), FOLDER / "scratch"
    texts, millions = inputs.table("half", held), sum(len(e["text"].split()) for e in held) / 1e6
    shutil.rmtree(scratch, ignore_errors=True)
    commands = {
        "`attribute`": ("attribute", texts, "--project", inputs.ccat50_project()),
        "`train --parse-only`": ("train", texts, "--parse-only", "--project", scratch),
    }
    heading("Per million words", "Seconds with two workers", "CPU seconds of the command itself")
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as workers:
        for name, arguments in commands.items():
            spent = cost(authorcli(*arguments, "--scheduler", workers.scheduler_address))
            row(name, f"{spent.seconds / millions:.0f}", f"{spent.cpu_seconds / millions:.1f}")


def _bitig(program: str, text: Path) -> Command:
    """It keeps no model, so its job includes reading the corpus."""
    known = rows("ccat50", "train")
    lines = ["filename\tauthor\trole", "q.txt\tunknown\ttest"]
    for number, each in enumerate(known):
        written(f"bitig/{number}.txt", each["text"])
        lines.append(f"{number}.txt\t{each['author']}\ttrain")
    shutil.copy(text, FOLDER / "bitig" / "q.txt")
    labels = written("bitig.tsv", "\n".join(lines))
    return [program, "delta", FOLDER / "bitig", "--metadata", labels, "--test-filter", "role=test"]


def _heading() -> None:
    heading("Command", "Seconds", "Beside", "Its seconds", "Ratio")


def _compare(name: str, ours: float, other: str, theirs: float) -> None:
    ratio = f"{ours / theirs:.2f}× the time" if ours > theirs else f"{theirs / ours:.2f}× as fast"
    row(name, f"{ours:.3g}", other, f"{theirs:.3g}", ratio)

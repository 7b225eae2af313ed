"""What the benchmarks share: the data, default training, and Markdown tables."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from authorcli.commands.evaluate import try_split
from authorcli.evidence.corpus import read_labelled
from authorcli.evidence.datasets import Split, read_pair
from authorcli.evidence.documents import Document
from authorcli.inference.attribution.metrics import Outcome
from authorcli.inference.attribution.training import TrainingChoices
from authorcli.project.context import Context
from authorcli.records import Estimate
from authorcli.runtime.choices import TreeParser
from authorcli.settings import Settings
from recipes.data import DATA, PROJECT


def official_split(name: str) -> Split:
    folder = DATA / "attribution" / name
    return read_pair(name, folder / "train.jsonl.gz", folder / "test.jsonl.gz")


def table_of(name: str, part: str) -> list[Document]:
    return read_labelled(DATA / "attribution" / name / f"{part}.jsonl.gz").documents


def run(
    split: Split,
    method: str = "ensemble",
    config: dict[str, Any] | None = None,
    parser: TreeParser = "builtin",
) -> Outcome:
    recipe = TrainingChoices(
        method, "default", Settings.resolve(config=config), False, parser, "cpu", 0
    )
    return try_split(split, recipe, Context(PROJECT, jobs=1), screened=False)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def points(share: float | None) -> str:
    return "-" if share is None else f"{100 * share:.1f}"


def interval(estimate: Estimate) -> str:
    return f"{points(estimate.value)} ({points(estimate.low)}–{points(estimate.high)})"


def chosen(arguments: Sequence[str], everything: Sequence[str]) -> list[str]:
    if unknown := set(arguments) - set(everything):
        raise SystemExit(f"Unknown: {', '.join(unknown)}. Choose from {', '.join(everything)}.")
    return list(arguments or everything)


@contextmanager
def cpu_seconds() -> Iterator[list[int]]:
    """On exit the list holds this process's CPU time for the block."""
    spent: list[int] = []
    start = time.process_time()
    yield spent
    spent.append(round(time.process_time() - start))

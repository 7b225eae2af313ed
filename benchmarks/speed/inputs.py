"""The texts and the model that the commands are timed on, kept between runs."""

import gzip
import json
import shutil
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

from benchmarks.speed.measure import authorcli, cost
from recipes.data import DATA, PROJECT

FOLDER = PROJECT / "speed"
CCAT50_PROJECT = FOLDER / "ccat50"


def source(name: str, part: str) -> Path:
    return DATA.resolve() / "attribution" / name / f"{part}.jsonl.gz"


def rows(name: str, part: str, count: int | None = None, step: int = 1) -> list[dict[str, Any]]:
    with gzip.open(source(name, part)) as lines:
        return list(map(json.loads, islice(islice(lines, 0, None, step), count)))


def table(name: str, held: Iterable[dict[str, Any]]) -> Path:
    return written(f"{name}.jsonl", "".join(json.dumps(each) + "\n" for each in held))


def written(name: str, text: str) -> Path:
    (FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
    (FOLDER / name).write_text(text, encoding="utf-8")
    return FOLDER / name


def first_words(texts: Iterable[dict[str, Any]], count: int) -> str:
    return " ".join("\n\n".join(each["text"] for each in texts).split(" ")[:count])


def ccat50_project() -> Path:
    """With the default model, and no stored parse."""
    if not list(CCAT50_PROJECT.glob("models/*")):
        cost(authorcli("train", source("ccat50", "train"), "--project", CCAT50_PROJECT))
    forget_parses()
    return CCAT50_PROJECT


def forget_parses() -> None:
    shutil.rmtree(CCAT50_PROJECT / "parses", ignore_errors=True)

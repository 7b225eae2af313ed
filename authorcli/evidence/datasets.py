"""Labelled data for evaluation: train/test pairs and PAN 2018–19 collections."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from authorcli.errors import AuthorcliError
from authorcli.evidence.corpus import Corpus, read_corpus, read_labelled
from authorcli.evidence.documents import DEFAULT_READING, Document, Reading
from authorcli.evidence.files import content_suffix, read_bytes
from authorcli.evidence.folders import entries
from authorcli.evidence.limits import MAX_TEXT_BYTES
from authorcli.evidence.sources import Labelled, name_of, read_texts
from authorcli.records import Notice

PAN_OUTSIDER = "<UNK>"
_TABLE_SUFFIXES = (".jsonl", ".ndjson", ".csv", ".tsv", ".xlsx", ".ods", ".mbox", ".zip")
_PAN_INDEX = "collection-info.json"


@dataclass(frozen=True)
class Split:
    id: str
    train: Corpus
    test: list[Document]
    """A text whose author is missing, or is no candidate, is an outsider's."""
    has_truth: bool = True
    warnings: tuple[Notice, ...] = ()


def find_pair(folder: Path) -> tuple[Path, Path] | None:
    """A folder's `train` and `test`, as subfolders or tables."""
    held = entries(folder) if folder.is_dir() else []
    named = {
        each.name.lower().partition(".")[0]: each
        for each in held
        if each.is_dir() or content_suffix(each) in _TABLE_SUFFIXES
    }
    return (named["train"], named["test"]) if {"train", "test"} <= named.keys() else None


def read_pair(
    name: str, train: Labelled, test: Labelled, reading: Reading = DEFAULT_READING
) -> Split:
    corpus, held_out = read_corpus(train, reading), read_labelled(test, reading)
    if not set(held_out.authors) & set(corpus.authors):
        raise AuthorcliError(
            f"{name_of(test)} has no test text by a candidate; check the authors' names."
        )
    return Split(name, corpus, held_out.documents, warnings=held_out.warnings)


def is_collection(folder: Path) -> bool:
    return (folder / _PAN_INDEX).is_file()


def read_collection(folder: Path, reading: Reading = DEFAULT_READING) -> Iterator[Split]:
    """A test text's id is its file's name, as PAN's answer files need."""
    try:
        for entry in _read_json(folder / _PAN_INDEX):
            yield _read_problem(folder / Path(entry["problem-name"]).name, reading)
    except (KeyError, TypeError, ValueError, RecursionError) as error:
        raise AuthorcliError(
            f"{folder} is not a whole PAN collection ({error!r}); unpack it again."
        ) from error


def _read_problem(folder: Path, reading: Reading) -> Split:
    info = _read_json(folder / "problem-info.json")
    names = [Path(candidate["author-name"]).name for candidate in info["candidate-authors"]]
    known = [
        replace(each, author=name) for name in names for each in read_texts(folder / name, reading)
    ]
    answers = folder / "ground-truth.json"
    rows = _read_json(answers)["ground_truth"] if answers.is_file() else []
    truth = {row["unknown-text"]: row["true-author"] for row in rows}
    test = []
    for each in read_texts(folder / Path(info["unknown-folder"]).name, reading):
        name = Path(each.id).name
        test.append(replace(each, id=name, author=truth[name] if truth else None))
    return Split(folder.name, Corpus(known), test, has_truth=bool(truth))


def _read_json(path: Path) -> Any:
    return json.loads(read_bytes(str(path), MAX_TEXT_BYTES))

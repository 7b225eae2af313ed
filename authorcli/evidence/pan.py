"""Verification problems and answers, in PAN's formats of 2013–15 (folders) and 2020–23 (JSONL)."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from authorcli.errors import AuthorcliError, some_of
from authorcli.evidence.documents import DEFAULT_READING, Document, Reading
from authorcli.evidence.files import File, Source, content_suffix, read_text
from authorcli.evidence.folders import entries
from authorcli.evidence.formulas import Formulas
from authorcli.evidence.sources import read_file, require_all
from authorcli.evidence.tables import json_rows, read_cell
from authorcli.records import Failure

_ANSWERS = {"Y": True, "N": False}


@dataclass(frozen=True)
class Problem:
    id: str
    known: list[Document]
    unknown: Document

    def without_repeated_blocks(self) -> "Problem":
        blocks = Formulas.of(self.known)
        return Problem(
            self.id, blocks.removed_from_all(self.known), blocks.removed_from(self.unknown)
        )


def documents_of(problems: Sequence[Problem]) -> list[Document]:
    """The distinct texts: PAN's problems share many."""
    return list(
        {each.text: each for one in problems for each in (*one.known, one.unknown)}.values()
    )


def holds_problems(source: Source) -> bool:
    path = Path(source)
    if _pairs_file(path):
        return True
    folders = [each for each in entries(path) if each.is_dir()] if path.is_dir() else []
    return any(_named(each, "unknown") and _named(each, "known") for each in folders)


def read_problems(source: Source, reading: Reading = DEFAULT_READING) -> list[Problem | Failure]:
    if pairs := _pairs_file(Path(source)):
        return [_read_pair(f"{pairs}:{line}", row, reading) for line, row in _rows(pairs)]
    folders = [each for each in entries(Path(source)) if each.is_dir()]
    if not holds_problems(source):
        raise AuthorcliError(
            f"{source} holds no PAN problems; give the folder that holds pairs.jsonl, or whose "
            "subfolders each hold known01.txt and unknown.txt."
        )
    return [_read_problem(folder, reading) for folder in folders]


def truth_file(source: Source) -> Path:
    if not (pairs := _pairs_file(Path(source))):
        return Path(source) / "truth.txt"
    beside = pairs.with_name(f"{pairs.stem}-truth.jsonl")
    return beside if beside.exists() else pairs.with_name("truth.jsonl")


def read_truth(source: Source) -> dict[str, bool]:
    """Whether each problem's texts share an author."""
    truth = {}
    for place, problem, answer in _labelled_lines(truth_file(source), "same"):
        value = _ANSWERS.get(answer.upper()) if isinstance(answer, str) else answer
        if value not in (True, False):
            raise AuthorcliError(f"{place} is no answer; give a problem Y or N, or true or false.")
        truth[problem] = bool(value)
    return truth


def read_answers(path: Source) -> dict[str, float]:
    answers = {}
    for place, problem, answer in _labelled_lines(Path(path), "value"):
        try:
            answers[problem] = float(answer)
        except (TypeError, ValueError):
            answers[problem] = math.nan
        if not 0 <= answers[problem] <= 1:
            raise AuthorcliError(f"{place} is no answer; give a problem a number from 0 to 1.")
    return answers


def answers_file(source: Source, answers: Mapping[str, float]) -> tuple[str, str]:
    """The name and content that PAN expects for problems in the source's format."""
    if _pairs_file(Path(source)):
        rows = (json.dumps({"id": name, "value": value}) for name, value in answers.items())
        return "answers.jsonl", "".join(f"{row}\n" for row in rows)
    return "answers.txt", "".join(f"{name} {value!r}\n" for name, value in answers.items())


def _labelled_lines(path: Path, key: str) -> Iterator[tuple[str, str, Any]]:
    """Each line's place, problem and value."""
    if content_suffix(path) == ".jsonl":
        for line, row in _rows(path):
            fields = row if isinstance(row, dict) else {}
            yield f"{path}:{line}", str(fields.get("id")), fields.get(key)
        return
    for number, text in enumerate(read_text(str(path)).splitlines(), 1):
        if words := text.strip().rsplit(maxsplit=1):
            yield f"{path}:{number}", words[0], words[1] if words[1:] else None


def _rows(path: Path) -> Iterator[tuple[int, dict[str, Any] | str]]:
    return json_rows(File.at(str(path)).lines())


def _pairs_file(path: Path) -> Path | None:
    if path.is_dir():
        return path / "pairs.jsonl" if (path / "pairs.jsonl").is_file() else None
    has_truth = path.with_name(f"{path.stem}-truth.jsonl").is_file() if path.name else False
    return path if path.name == "pairs.jsonl" or has_truth else None


def _read_pair(place: str, row: dict[str, Any] | str, reading: Reading) -> Problem | Failure:
    match row:
        case {"id": identifier, "pair": [str(first), str(second)]}:
            try:
                known, unknown = (
                    read_cell(place, text, reading).require_words() for text in (first, second)
                )
            except AuthorcliError as error:
                return Failure(str(identifier), str(error))
            return Problem(str(identifier), [known], unknown)
    return Failure(place, f"{place} is not a PAN problem; it needs an 'id' and a 'pair' of texts.")


def _named(folder: Path, prefix: str) -> list[str]:
    return [str(each) for each in entries(folder) if each.name.lower().startswith(prefix)]


def _read_problem(folder: Path, reading: Reading) -> Problem | Failure:
    try:
        known, unknown = _named(folder, "known"), _named(folder, "unknown")
        if not known or len(unknown) != 1:
            raise AuthorcliError(
                f"{folder} is not a PAN problem; it needs known01.txt and one unknown.txt."
            )
        texts = [read_file(each, reading) for each in known]
        return Problem(folder.name, texts, read_file(unknown[0], reading))
    except AuthorcliError as error:
        return Failure(folder.name, str(error))


def labelled_problems(
    cases: Source, reading: Reading = DEFAULT_READING
) -> tuple[list[Problem], dict[str, bool]]:
    problems: list[Problem] = require_all(read_problems(cases, reading))
    truth = read_truth(cases)
    if unanswered := [each.id for each in problems if each.id not in truth]:
        raise AuthorcliError(
            f"{truth_file(cases)} has no answer for {some_of(unanswered)}; add one for each."
        )
    return problems, truth

"""Verification problems in the layout of PAN 2013–15."""

from dataclasses import dataclass
from pathlib import Path

from authorcli.errors import AuthorcliError
from authorcli.reading.documents import Document
from authorcli.reading.files import entries, read_text
from authorcli.reading.sources import Source, read_file
from authorcli.records import Failure

_ANSWERS = {"Y": True, "N": False}


@dataclass(frozen=True)
class Problem:
    id: str
    known: list[Document]
    unknown: Document


def read_problems(source: Source) -> list[Problem | Failure]:
    folders = [each for each in entries(Path(source)) if each.is_dir()]
    if not any(_named(folder, "unknown") for folder in folders):
        raise AuthorcliError(
            f"{source} holds no PAN problems; give the folder whose subfolders each hold "
            "known01.txt and unknown.txt."
        )
    return [_read_problem(folder) for folder in folders]


def read_truth(source: Source) -> dict[str, bool]:
    """Whether each problem's texts share an author, from lines such as `EN001 Y`."""
    name = str(Path(source) / "truth.txt")
    truth = {}
    for number, line in enumerate(read_text(name)[0].removeprefix("\ufeff").splitlines(), 1):
        match line.rsplit(maxsplit=1):
            case []:
                pass
            case [problem, answer] if answer.upper() in _ANSWERS:
                truth[problem.strip()] = _ANSWERS[answer.upper()]
            case _:
                raise AuthorcliError(f"{name}:{number} is no answer; write a problem, then Y or N.")
    return truth


def _named(folder: Path, prefix: str) -> list[str]:
    return [str(each) for each in entries(folder) if each.name.lower().startswith(prefix)]


def _read_problem(folder: Path) -> Problem | Failure:
    try:
        known, unknown = _named(folder, "known"), _named(folder, "unknown")
        if not known or len(unknown) != 1:
            raise AuthorcliError(
                f"{folder} is not a PAN problem; it needs known01.txt and one unknown.txt."
            )
        return Problem(folder.name, list(map(read_file, known)), read_file(unknown[0]))
    except AuthorcliError as error:
        return Failure(folder.name, str(error))

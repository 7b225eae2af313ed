"""Each kind of plugin is put through the real workflows. A failed check raises its reason."""

import random
from pathlib import Path

from authorcli.conformance.writers import imaginary_writers
from authorcli.errors import AuthorcliError
from authorcli.plugins import BrokenPluginError
from authorcli.reading.formats.catalogue import extract_from
from authorcli.reading.given import Text
from authorcli.reading.sources import require_all
from authorcli.workflows.attribute import attribute
from authorcli.workflows.context import Options
from authorcli.workflows.export import export
from authorcli.workflows.train import train
from authorcli.workflows.verify import verify

_BRIEF_TRAINING = {"syntax_cnn": {"max_epochs": 2}}
_LEAST_RIGHT = 0.75
_ODD_TEXTS = [Text("Word"), Text("so " * 300), Text("Ünïcödé ✓ 字 " * 40)]


def check_attributor(name: str, scratch: Path) -> None:
    writers, options = imaginary_writers(3, 9), _options(scratch)
    known = {writer: texts[:5] for writer, texts in writers.items()}
    first, second = (train(known, method=name, config=_BRIEF_TRAINING, **options) for _ in "12")
    _require(first.model == second.model, "give the same model for the same seed")
    unseen = {text: writer for writer, texts in writers.items() for text in texts[5:]}
    answers = require_all(attribute([*unseen, *_ODD_TEXTS], **options))
    right = [a.ranking[0].author == w for a, w in zip(answers, unseen.values(), strict=False)]
    _require(sum(right) >= _LEAST_RIGHT * len(right), "rank the true author first")
    export(scratch / "model.onnx", project=scratch / "project")
    backwards = require_all(attribute([*unseen][::-1], model=scratch / "model.onnx", **options))
    _require(
        backwards[::-1] == answers[: len(unseen)], "answer alike when exported, and in any order"
    )


def check_verifier(name: str, scratch: Path) -> None:
    (_, own), (_, rival), *others = imaginary_writers(12, 6).items()
    reference = {writer: texts[:3] for writer, texts in others}

    def scores(unknown: list[Text]) -> list[float]:
        found = verify(own[:2], unknown, reference=reference, method=name, **_options(scratch))
        return [each.scores.get(name, each.log10_lr or 0) for each in require_all(found)]

    unknown = [*own[2:], *rival[2:]]
    found = scores([*unknown, *_ODD_TEXTS])[: len(unknown)]
    right = [same > different for same in found[:4] for different in found[4:]]
    _require(sum(right) >= _LEAST_RIGHT * len(right), "score one author above two")
    _require(scores(unknown[::-1])[::-1] == found, "answer alike every time, and in any order")


def check_reader(name: str, scratch: Path) -> None:
    """No file of its format is at hand, so this shows only how it takes others."""

    def read(content: bytes) -> object:
        try:
            return extract_from(str(scratch / f"absent.{name}"), content, name).text
        except BrokenPluginError:
            raise
        except AuthorcliError:
            return ""

    for content in (b"", b"Plain words.", random.Random(0).randbytes(5000)):
        _require(isinstance(text := read(content), str), "return text as a str")
        _require(read(content) == text, "read the same bytes alike every time")


def _options(scratch: Path) -> Options:
    return {"project": scratch / "project", "language": "en"}


def _require(holds: bool, duty: str) -> None:
    if not holds:
        raise AuthorcliError(f"It does not {duty}.")

"""Each kind of plugin is put through the real commands. A failed check raises its reason."""

import random
from pathlib import Path

from authorcli.commands.attribute import attribute
from authorcli.commands.export import export
from authorcli.commands.plugins.imaginary_writers import imaginary_writers
from authorcli.commands.train import train
from authorcli.commands.verify import verify
from authorcli.errors import AuthorcliError
from authorcli.evidence.formats.catalogue import extract_from
from authorcli.evidence.sources import Text, require_all
from authorcli.plugins import BrokenPluginError
from authorcli.project.context import Context, Options
from authorcli.style.representation import representation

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


def check_representation(name: str, scratch: Path) -> None:
    """A view need not tell these writers apart, since it may count what they have in common."""
    view, options, writers = representation(name), _options(scratch), imaginary_writers(10, 3)
    context = Context(**options)
    parser = context.parser(context.find_pipeline("en"), "builtin" if view.needs_trees else None)
    (known, *unknown), *_ = writers.values()
    parses = list(parser(each.text.strip() for each in (known, *unknown, *_ODD_TEXTS)))
    forwards, backwards = (
        [(bag.hashes.tolist(), bag.counts.tolist()) for bag in map(view.bag, order)]
        for order in (parses, parses[::-1])
    )
    _require(forwards == backwards[::-1], "give the same features every time, and in any order")
    _require(forwards[0] != forwards[1], "give different features for different texts")
    train(writers, method="linear", config={"linear": {"views": ["masked", name]}}, **options)
    require_all(attribute(_ODD_TEXTS, **options))
    reference = dict(list(writers.items())[1:])
    config = {"fusion": {"members": [name]}}
    found = require_all(verify(known, unknown, reference=reference, config=config, **options))
    _require(all(name in each.scores for each in found), "give verification a score")


def check_reader(name: str, scratch: Path) -> None:
    """There is no file of its format to test with, so only its handling of other bytes is."""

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

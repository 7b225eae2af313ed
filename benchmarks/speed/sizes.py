"""Time and memory as the input grows."""

import shutil
from pathlib import Path

from benchmarks.common import heading, row
from benchmarks.speed import inputs
from benchmarks.speed.inputs import FOLDER, first_words, rows, source, table, written
from benchmarks.speed.measure import Command, Cost, authorcli, cost, python
from recipes.data import PROJECT

_SECOND_CALL = """
import authorcli, sys, time
name, *paths = sys.argv[1:]
options = {"model": paths.pop()} if name == "attribute" else {}
for _ in range(1 + (len(open(paths[-1], "rb").read()) < 100_000)):
    start = time.perf_counter()
    list(getattr(authorcli, name)(*paths, **options))
print(time.perf_counter() - start)
"""
_PARTS, _TEXTS_PER_PART = 20, 5


def everyday() -> None:
    """Python's figure leaves out importing authorcli and, for the short texts, the first call."""
    reviews, novels = rows("imdb62", "test", 30), rows("novels", "all", 10)
    texts = [
        written(f"{name}.txt", first_words(held, words))
        for name, held, words in (
            ("tweet", reviews, 30),
            ("letter", reviews, 500),
            ("novel", novels, 100_000),
        )
    ]
    texts.append(table("tenth", rows("imdb62", "test", step=10)))
    known, model = written("known.txt", first_words(reviews[10:], 2000)), FOLDER / "model.onnx"
    cost(authorcli("export", model, "--project", inputs.ccat50_project()))
    heading("Command / Python, s", "30 words", "500 words", "100,000 words", "620 reviews")
    for name in ("inspect", "parse", "attribute", "verify"):
        cells = []
        for text in texts:
            paths, own = [known] * (name == "verify") + [text], [model] * (name == "attribute")
            command = cost(authorcli(name, *paths, *["--model"] * len(own), *own))
            cost(python(_SECOND_CALL, name, *paths, *own), FOLDER / "seconds")
            cells.append(f"{command.seconds:.2f} / {float((FOLDER / 'seconds').read_text()):.2f}")
        row(f"`{name}`", *cells)


def others() -> None:
    model, scratch, corpus = inputs.ccat50_project(), FOLDER / "scratch", source("ccat10", "train")
    shutil.rmtree(scratch, ignore_errors=True)
    listings = ("models", "runs", "plugins", "doctor")
    commands = {
        "`export`, the ccat50 model": ("export", FOLDER / "model.onnx", "--project", model),
        **{f"`{each}`": (each, "--project", model) for each in listings},
        "`calibrate`, ccat10 from raw text": ("calibrate", corpus, "--project", scratch),
        "`evaluate --method linear`, its five folds": (
            "evaluate", corpus, "--method", "linear", "--project", scratch,
        ),
        "`clean`": ("clean", "--project", scratch),
    }  # fmt: skip
    heading("Command", "Seconds")
    for name, arguments in commands.items():
        row(name, f"{cost(authorcli(*arguments)).seconds:.1f}")


def growth() -> None:
    project, scratch = inputs.ccat50_project(), FOLDER / "scratch"
    reviews, novels = rows("imdb62", "test"), rows("novels", "all", 10)
    known = written("known.txt", first_words(reviews, 2000))
    messages = [{"text": first_words([each], 30)} for each in rows("imdb62", "train", 20_000)]

    def commands(times: int) -> dict[str, Command]:
        text = written("long.txt", first_words(novels, 40_000 * times))
        batch = table("messages", messages[: 2000 * times])
        corpus = table("corpus", reviews[:: 20 // times])
        return {
            "`attribute`: 2,000 messages of 30 words": authorcli(
                "attribute", batch, "--project", project
            ),
            "`attribute`: one text of 40,000 words": authorcli(
                "attribute", text, "--project", project
            ),
            "`verify`: the same text": authorcli("verify", known, text),
            "`train --method linear`: 310 reviews": authorcli(
                "train", corpus, "--method", "linear", "--project", scratch
            ),
        }

    def costs(times: int) -> dict[str, Cost]:
        inputs.forget_parses()
        shutil.rmtree(scratch, ignore_errors=True)
        return {name: cost(each) for name, each in commands(times).items()}

    small, large = costs(1), costs(10)
    heading("Command", "Seconds", "For ten times as much", "Ratio", "GiB", "For ten times as much")
    for name, (one, ten) in zip(
        small, zip(small.values(), large.values(), strict=True), strict=True
    ):
        times = (f"{one.seconds:.1f}", f"{ten.seconds:.1f}", f"{ten.seconds / one.seconds:.1f}")
        row(name, *times, f"{one.gibibytes:.1f}", f"{ten.gibibytes:.1f}")


def large() -> None:
    """No corpus here has 1,000 writers, so each of blogs50's is made into twenty."""
    by_author: dict[str, list[str]] = {}
    for each in rows("blogs50", "train"):
        by_author.setdefault(each["author"], []).append(each["text"])
    divided = (
        {"author": f"{author}/{number % _PARTS}", "text": text}
        for author, own in by_author.items()
        for number, text in enumerate(own[: _PARTS * _TEXTS_PER_PART])
    )
    corpora: dict[str, Path] = {
        "1,000 authors of five posts": table("divided", divided),
        "imdb62: 55,800 reviews": source("imdb62", "train"),
    }
    heading("`train`, from stored parses", "Seconds", "CPU seconds", "GiB")
    for name, corpus in corpora.items():
        cost(authorcli("train", corpus, "--parse-only", "--project", PROJECT))
        spent = cost(authorcli("train", corpus, "--project", PROJECT))
        row(name, f"{spent.seconds:.0f}", f"{spent.cpu_seconds:.0f}", f"{spent.gibibytes:.1f}")

"""What parse quality buys in attribution: `python -m benchmarks.syntax_value [SET...]`."""

import sys
from typing import Any

from authorcli.inference.attribution.metrics import measure
from authorcli.methods.linear.settings import LinearSettings
from authorcli.runtime.choices import TreeParser
from authorcli.style.representation import representation
from benchmarks.common import chosen, heading, official_split, points, row, run
from benchmarks.novels import unseen_works

_NO_SYNTAX = {
    "linear": {
        "views": [each for each in LinearSettings().views if not representation(each).needs_syntax]
    },
    "syntax_cnn": {"syntax": {"enabled": False}},
}
_PATHS_ALONE = {"syntax_cnn": {t: {"enabled": False} for t in ("characters", "words", "masked")}}
_PARSERS: tuple[TreeParser, ...] = ("dependencies", "builtin")


def main(names: list[str]) -> None:
    heading("Set", "Method", "No syntax", "Dependency paths", "Constituency paths")
    for name in names:
        split = unseen_works() if name == "novels" else official_split(name)

        def accuracy(method: str, config: Any, parser: TreeParser) -> str:
            outcome = run(split, method, config, parser)  # noqa: B023 - called within the loop
            return points(measure("", outcome, 0).accuracy.value)

        plain = accuracy("ensemble", _NO_SYNTAX, "dependencies")
        row(name, "ensemble", plain, *(accuracy("ensemble", None, each) for each in _PARSERS))
        row(name, "paths alone", "-", *(accuracy("syntax-cnn", _PATHS_ALONE, e) for e in _PARSERS))


if __name__ == "__main__":
    main(chosen(sys.argv[1:], ("ccat10", "ebg", "novels")))

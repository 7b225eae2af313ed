"""Our LambdaG beside the `lambdag` package: `python -m benchmarks.lambdag`."""

import time

import numpy as np
from lambdag import LambdaGMethod

from authorcli.evidence.pan import labelled_problems
from authorcli.methods.lambdag.scorer import LambdaG
from authorcli.project.context import Context
from authorcli.settings import Settings
from authorcli.style.sentences import Sentences, posnoise
from authorcli.syntax.parse import Parse, join
from benchmarks.common import heading, row
from recipes.data import PROJECT, unpacked

_PROBLEMS = 30


def main() -> None:
    heading(
        "Language",
        "Problems",
        "Correlation",
        "Mean gap / deviation",
        "Theirs, s",
        "Ours, s",
        "Ratio",
    )
    for language in ("en", "el"):
        _compare(language)


def _compare(language: str) -> None:
    """Both get the same masked sentences; each draws its own samples of the reference."""
    context, settings = Context(PROJECT, language), Settings.resolve("paper").lambdag
    parser = context.parser(context.find_pipeline(language))
    with unpacked("verification", f"pan15_{language}") as folder:
        train, test = (labelled_problems(folder / each)[0] for each in ("train", "test"))
    reference = join(list(parser(sorted({each.unknown.text for each in train}))))
    pairs = [
        (join(list(parser([one.text for one in each.known]))), next(parser([each.unknown.text])))
        for each in test[:_PROBLEMS]
    ]

    def as_tuples(parse: Parse) -> list[tuple[str, ...]]:
        words = posnoise(parse, language)
        return [tuple(words[each.start : each.stop]) for each in parse.sentences()]

    def as_arrays(parse: Parse) -> Sentences:
        return Sentences.of(parse, parse.sentence_starts, language)

    start, pool = time.process_time(), as_tuples(reference)
    peer = LambdaGMethod(
        "tokens", settings.order, "kneser_ney", False, True, settings.samples, random_seed=0
    )
    theirs = np.array([peer._lambdag_score(*map(as_tuples, pair), pool) for pair in pairs])
    middle, verifier = time.process_time(), LambdaG(as_arrays(reference), settings, 0)
    ours = np.array([verifier.score(*map(as_arrays, pair)) for pair in pairs])
    slow, fast = middle - start, time.process_time() - middle
    gap = np.abs(ours - theirs).mean() / theirs.std()
    figures = (f"{np.corrcoef(ours, theirs)[0, 1]:.4f}", f"{gap:.3f}", f"{slow:.1f}", f"{fast:.2f}")
    row(language, len(pairs), *figures, f"{slow / fast:.0f}×")


if __name__ == "__main__":
    main()

"""The built-in parser: `python -m benchmarks.parser [accuracy|speed]`."""

import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from threadpoolctl import threadpool_limits

from authorcli.runtime.progress import Progress
from authorcli.runtime.workers import Workers
from authorcli.syntax.benepar_models import BeneparModel, find_benepar
from authorcli.syntax.constituency import shipped_parser
from authorcli.syntax.parse import Parse, Span
from authorcli.syntax.parsing import Parser
from authorcli.syntax.pipelines import find_pipeline
from benchmarks.common import chosen, heading, points, row, table_of
from recipes.treebank import Sentence, bracket_f1, parse_sentences, read_treebank, unpunctuated

_LONG_SENTENCE = 50
_TIMED_CHARACTERS = 50_000


def spans_of(sentence: Parse) -> list[Span]:
    assert sentence.trees
    spans: list[Span] = []
    unfinished: list[tuple[int, str]] = []
    steps = zip([*sentence.trees.chains, ""], [*sentence.trees.shared.tolist(), 0], strict=True)
    for word, (chain, shared) in enumerate(steps):
        spans += [Span(start, word, label) for start, label in unfinished[shared:]]
        unfinished[shared:] = [(word, label) for label in chain.split()[shared:]]
    return spans


def accuracy() -> None:
    masc, craft, gum = (read_treebank(name, "test") for name in ("masc", "craft", "gum"))
    whole_gum = [*read_treebank("gum", "train"), *read_treebank("gum", "dev"), *gum]
    heading("Test", "Sentences", "F1", "Without NML")
    for name, gold in {
        "MASC": masc,
        f"MASC, over {_LONG_SENTENCE} words": [e for e in masc if len(e.words) > _LONG_SENTENCE],
        "MASC in lower case, without punctuation": unpunctuated(masc),
        "CRAFT": craft,
        "GUM": gum,
        "GUM, all three splits": whole_gum,
    }.items():
        _score(name, gold)


def _score(name: str, gold: Sequence[Sentence]) -> None:
    predicted = [spans_of(each) for each in parse_sentences(gold, shipped_parser())]
    scores = (bracket_f1(gold, predicted, unscored) for unscored in ((), ("NML", "NX")))
    row(name, len(gold), *map(points, scores))


def speed() -> None:
    """Raw text to trees on one thread, after loading. Untrained weights take the same time."""
    from benchmarks.benepar_model import build_model

    novels = table_of("novels", "all")[:10]
    texts = {
        "News": [each.text for each in table_of("ccat10", "test")[::30]],
        "Novels": [each.text[20_000 : 20_000 + _TIMED_CHARACTERS // 10].strip() for each in novels],
    }
    heading("Text", "Tokens", "Built-in, tokens/s", "benepar, tokens/s", "Ratio")
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        weights = str(build_model(Path(folder), full_size=True))
        benepar = find_benepar(weights, "en", "cpu", True, Progress())
        for name, sample in texts.items():
            (tokens, ours), (_, theirs) = (_time(m, sample) for m in (shipped_parser(), benepar))
            row(name, tokens, round(tokens / ours), round(tokens / theirs), f"{theirs / ours:.1f}×")


def _time(model: bytes | BeneparModel, texts: list[str]) -> tuple[int, float]:
    parser = Parser(find_pipeline("en"), True, model, workers=Workers(1))
    next(parser(["This loads the models."]))
    start = time.process_time()
    return sum(map(len, parser(texts))), time.process_time() - start


if __name__ == "__main__":
    for _name in chosen(sys.argv[1:], ("accuracy", "speed")):
        {"accuracy": accuracy, "speed": speed}[_name]()

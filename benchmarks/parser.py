"""The built-in parser's labelled bracket F1: `python -m benchmarks.parser`."""

from authorcli.syntax.constituency import shipped_parser
from authorcli.syntax.parse import Parse
from authorcli.syntax.trees import Span
from benchmarks.common import heading, points, row
from models.recipes.treebank import bracket_f1, parse_sentences, read_treebank


def spans_of(sentence: Parse) -> list[Span]:
    assert sentence.trees
    spans: list[Span] = []
    unfinished: list[tuple[int, str]] = []
    steps = zip([*sentence.trees.chains, ""], [*sentence.trees.shared.tolist(), 0], strict=True)
    for word, (chain, shared) in enumerate(steps):
        spans += [Span(start, word, label) for start, label in unfinished[shared:]]
        unfinished[shared:] = [(word, label) for label in chain.split()[shared:]]
    return spans


def main() -> None:
    heading("Test split", "Sentences", "F1")
    for name in ("masc", "craft", "gum"):
        gold = read_treebank(name, "test")
        predicted = [spans_of(each) for each in parse_sentences(gold, shipped_parser())]
        row(name, len(gold), points(bracket_f1(gold, predicted)))


if __name__ == "__main__":
    main()

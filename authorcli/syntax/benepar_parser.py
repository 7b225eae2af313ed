"""Constituency trees from benepar, shielded from the input that crashes it."""

import unicodedata
import warnings
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import benepar
import torch
from benepar.integrations.nltk_plugin import guess_language
from benepar.parse_chart import ChartParser
from transformers import PreTrainedTokenizerBase

from authorcli.errors import AuthorcliError
from authorcli.runtime.workers import padded_batches
from authorcli.syntax.benepar_models import BeneparModel
from authorcli.syntax.constituency import FRAGMENT
from authorcli.syntax.parse import Parse, Span, Trees, trees_from_spans

# benepar refuses 512 subwords, and its chart's memory grows with the square of the words.
_MOST_SUBWORDS, _MOST_WORDS, _LONGEST_WORD = 400, 150, 24
_BATCH_WORDS = 500
_CLAUSE_ENDS = frozenset(";:,")
_UNREADABLE = "*"


class BeneparParser:
    def __init__(self, model: BeneparModel) -> None:
        if model.device == "cuda" and not torch.cuda.is_available():
            raise AuthorcliError("torch has no CUDA device here; use --device cpu.")
        self._parser = _load(model)
        self._parser.to("cuda" if model.device != "cpu" and torch.cuda.is_available() else "cpu")
        language = guess_language(self._parser.config["label_vocab"])
        if language not in (None, model.language):
            raise AuthorcliError(
                f"{model.folder} parses '{language}' but the text is in '{model.language}'; name "
                "another with --parser-model."
            )
        self._tokenizer = getattr(self._parser.retokenizer, "tokenizer", None)
        self._readable = lru_cache(1 << 16)(self._readable_form)

    def __call__(self, parse: Parse) -> Trees:
        words, sizes = zip(*map(self._readable, parse.words), strict=True)
        parts, spans = [], []
        for sentence in parse.sentences():
            cut = list(_parts(sentence, words, sizes))
            parts += cut
            spans += [Span(sentence.start, sentence.stop, FRAGMENT)] * (len(cut) > 1)
        ends = (parse.offsets + list(map(len, parse.words))).tolist()
        spaced = [end == len(parse.text) or parse.text[end].isspace() for end in ends]
        for batch in padded_batches(parts, len, _BATCH_WORDS):
            inputs = [
                benepar.InputSentence(
                    words=(own := list(words[each.start : each.stop])),
                    space_after=[*spaced[each.start : each.stop - 1], False],
                    escaped_words=own,
                )
                for each in batch
            ]
            # torch-struct warns of its own use of torch.
            with warnings.catch_warnings(action="ignore"):
                charts = self._parser.parse(inputs, return_compressed=True)
            labels, tags = self._parser.decoder.label_from_index, self._parser.tag_from_index
            for part, sentence, chart in zip(batch, inputs, charts, strict=True):
                spans += _spans(chart.to_tree(sentence.pos(), labels, tags), part)
        return trees_from_spans(spans, len(parse))

    def _readable_form(self, word: str) -> tuple[str, int]:
        """A form that the tokenizer will not drop, and the most subwords that it can take."""
        plain = unicodedata.normalize("NFKC", word)
        form = "".join(c for c in plain if unicodedata.category(c)[0] not in "CZ")[:_LONGEST_WORD]
        if not self._tokenizer:
            return form or _UNREADABLE, 1
        pieces = self._tokenizer(form, add_special_tokens=False, return_offsets_mapping=True)
        offsets = pieces["offset_mapping"]
        if (
            not any(stop > start for start, stop in offsets)
            or unicodedata.category(form[0])[0] == "M"
        ):
            return _UNREADABLE, 2
        return form, len(offsets) + 1


class _ChartParser(ChartParser):  # type: ignore[misc]
    def load_state_dict(self, weights: dict[str, torch.Tensor]) -> None:
        """Older transformers saved position numbers that newer ones no longer have a place for."""
        wanted = self.state_dict()
        kept = {k: v for k, v in weights.items() if k in wanted or not k.endswith("position_ids")}
        super().load_state_dict(kept)


def _load(model: BeneparModel) -> Any:
    restore_special_tokens_method()
    try:
        return _ChartParser.from_trained(str(model.folder))
    # torch, transformers and tokenizers share no base class for their errors.
    except Exception as error:
        cause = str(error).partition("\n")[0]
        raise AuthorcliError(
            f"benepar cannot load {model.folder} ({cause}); download the model again."
        ) from error


def restore_special_tokens_method() -> None:
    """benepar calls a tokenizer method that transformers 5 dropped.

    It makes its tokenizer itself, so the method can only be added to their base class.
    """

    def with_special_tokens(tokenizer: Any, ids: list[int]) -> list[int]:
        marked = tokenizer("a", return_special_tokens_mask=True)
        ordinary = [at for at, special in enumerate(marked["special_tokens_mask"]) if not special]
        return [*marked["input_ids"][: ordinary[0]], *ids, *marked["input_ids"][ordinary[-1] + 1 :]]

    name = "build_inputs_with_special_tokens"
    if not hasattr(PreTrainedTokenizerBase, name):
        setattr(PreTrainedTokenizerBase, name, with_special_tokens)


def _parts(sentence: range, words: tuple[str, ...], sizes: tuple[int, ...]) -> Iterator[range]:
    """An overlong sentence is cut after its last clause that fits."""
    start = clause_end = sentence.start
    spent = 0
    for word in sentence:
        while spent + sizes[word] > _MOST_SUBWORDS or word - start >= _MOST_WORDS:
            stop = clause_end if clause_end > start else word
            yield range(start, stop)
            start, spent = stop, sum(sizes[stop:word])
        spent += sizes[word]
        if words[word] in _CLAUSE_ENDS:
            clause_end = word + 1
    yield range(start, sentence.stop)


def _spans(tree: Any, part: range) -> list[Span]:
    chains: dict[tuple[int, int], list[str]] = {}

    def visit(node: Any, start: int) -> int:
        if isinstance(node[0], str):
            return start + 1
        stop = start
        for child in node:
            stop = visit(child, stop)
        if node.label() != "TOP":
            chains.setdefault((start, stop), []).insert(0, node.label())
        return stop

    visit(tree, part.start)
    chains.setdefault((part.start, part.stop), [FRAGMENT])
    return [Span(*ends, " ".join(labels)) for ends, labels in chains.items()]

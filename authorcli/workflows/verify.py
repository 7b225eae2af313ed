"""`authorcli verify`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import Unpack

from authorcli.batching import batches
from authorcli.checks.names import name_words
from authorcli.choices import Preset, VerificationMethod
from authorcli.errors import AuthorcliError
from authorcli.reading.corpus import read_known, read_reference_texts
from authorcli.reading.pan import Problem, read_problems
from authorcli.reading.sources import Source, read_batch
from authorcli.records import Failure, Verification
from authorcli.settings import Config
from authorcli.workflows.context import WINDOW_CHARACTERS, Context, Options, parse_stream
from authorcli.workflows.judge import Judge
from authorcli.workflows.problems import documents_of
from authorcli.workflows.screening import name_notice, screen, without_names
from authorcli.workflows.verifiers import Verifier


def verify(
    known: Source,
    unknown: Source | Iterable[Source],
    *,
    reference: Source | None = None,
    explain: bool = False,
    method: VerificationMethod = "fusion",
    preset: Preset = "default",
    config: Config = None,
    seed: int = 0,
    **options: Unpack[Options],
) -> Iterator[Verification | Failure]:
    """Weigh the evidence that the known texts' author wrote each unknown text."""
    context, verifier = Context(**options), Verifier(method, preset, config, seed)
    corpus, unknown_texts = read_known(known, context.reading), read_batch(unknown, context.reading)
    language = context.language_of(corpus.documents)
    judge = judges(verifier, context, reference)(language)
    parses = context.parse_all(judge.parser, corpus.documents)
    names, warnings = frozenset[str](), corpus.warnings
    if not verifier.is_threshold_rule:
        screened = screen(corpus.documents, parses, language, context)
        parses, names = screened.parses or parses, name_words(corpus.authors)
        warnings += screened.warnings
    for item in parse_stream(judge.parser, unknown_texts):
        if isinstance(item, Failure):
            yield item
            continue
        document, parse = item
        result = judge.answer(document.id, parses, document, without_names(parse, names), explain)
        yield replace(result, warnings=(*result.warnings, *name_notice(parse, names), *warnings))


def verify_pan(
    folder: Source,
    *,
    reference: Source | None = None,
    method: VerificationMethod = "fusion",
    preset: Preset = "default",
    config: Config = None,
    seed: int = 0,
    **options: Unpack[Options],
) -> Iterator[Verification | Failure]:
    """Answer every problem of a PAN folder, each on its own."""
    context = Context(**options)
    judge_for = judges(Verifier(method, preset, config, seed), context, reference)
    yield from answer_problems(read_problems(folder, context.reading), judge_for, context)


def judges(
    verifier: Verifier, context: Context, reference: Source | None
) -> Callable[[str], Judge]:
    """A judge for each language, made when first needed."""
    if reference and verifier.is_threshold_rule:
        raise AuthorcliError("The ISG paper's rule uses no reference; drop one of the two options.")
    corpus = read_reference_texts(reference, context.reading) if reference else None
    return cache(lambda language: Judge(language, verifier, context, corpus))


def answer_problems(
    items: Sequence[Problem | Failure], judge_for: Callable[[str], Judge], context: Context
) -> Iterator[Verification | Failure]:
    def language_of(item: Problem | Failure) -> str | None:
        return None if isinstance(item, Failure) else context.language_of(item.known)

    for language, run in groupby(items, language_of):
        for batch in batches(run, _size, WINDOW_CHARACTERS):
            yield from (each for each in batch if isinstance(each, Failure))
            if language:
                problems = [each for each in batch if isinstance(each, Problem)]
                yield from _answers(problems, judge_for(language))


def _answers(problems: list[Problem], judge: Judge) -> Iterator[Verification]:
    texts = [each.text for each in documents_of(problems)]
    parses = dict(zip(texts, judge.parser(texts), strict=True))
    for each in problems:
        known = [parses[one.text] for one in each.known]
        yield judge.answer(each.id, known, each.unknown, parses[each.unknown.text])


def _size(item: Problem | Failure) -> int:
    return 0 if isinstance(item, Failure) else sum(len(d.text) for d in (*item.known, item.unknown))

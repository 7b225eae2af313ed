"""`authorcli verify`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain, groupby
from typing import Unpack

from authorcli.batching import batches
from authorcli.calibration.verification import FUSION, calibration_key
from authorcli.checks.formulas import Formulas
from authorcli.checks.names import name_words
from authorcli.choices import Preset
from authorcli.errors import AuthorcliError
from authorcli.parallel.workers import TASK_CHARACTERS
from authorcli.reading.corpus import read_known, read_labelled
from authorcli.reading.documents import Document
from authorcli.reading.given import Labelled, Source, Texts
from authorcli.reading.pan import Problem, documents_of, read_problems
from authorcli.reading.writers import Names
from authorcli.records import Failure, Notice, Verification
from authorcli.settings import Config
from authorcli.syntax.parse import Parse
from authorcli.workflows.context import Context, Options
from authorcli.workflows.judge import Judge
from authorcli.workflows.questioned import Questioned
from authorcli.workflows.screening import name_notice, screen, without_names
from authorcli.workflows.streams import answer_each, listed
from authorcli.workflows.verifiers import Verifier

_CHARACTERS_KEPT_HERE = 4_000_000


def iter_verify(
    known: Texts,
    unknown: Texts,
    *,
    author: Names = None,
    questioned_author: Names = None,
    pool: bool = False,
    reference: Labelled | None = None,
    explain: bool = False,
    method: str = FUSION,
    preset: Preset = "default",
    config: Config = None,
    seed: int = 0,
    **options: Unpack[Options],
) -> Iterator[Verification | Failure]:
    """Weigh the evidence that the known texts' author wrote each unknown text."""
    context, verifier = Context(**options), Verifier(method, preset, config, seed)
    corpus = read_known(known, context.reading, author)
    questioned = Questioned(unknown, context.reading, questioned_author, pool)
    language = context.language_of(corpus.documents)
    judge = judges(verifier, context, reference)(language)
    parse_all, documents = partial(context.parse_all, judge.parser), corpus.documents
    names, warnings, formulas = frozenset[str](), corpus.warnings, Formulas()
    if verifier.is_threshold_rule:
        parses = parse_all(documents)
    else:
        screened = screen(documents, parse_all, language, context)
        documents, parses, formulas = screened.documents, screened.parses, screened.formulas
        names, warnings = name_words(corpus.authors), warnings + screened.warnings
    ids = {parse: each.id for parse, each in zip(parses, documents, strict=True)}
    answer = partial(_answer, judge, ids, names, warnings, explain)
    return answer_each(judge.parser, answer, questioned.without(formulas), judge.can_travel)


verify = listed(iter_verify)


def verify_pan(
    folder: Source,
    *,
    reference: Labelled | None = None,
    method: str = FUSION,
    preset: Preset = "default",
    config: Config = None,
    seed: int = 0,
    **options: Unpack[Options],
) -> Iterator[Verification | Failure]:
    """Answer every problem of a PAN folder, each on its own."""
    context = Context(**options)
    judge_for = judges(Verifier(method, preset, config, seed), context, reference)
    return answer_problems(read_problems(folder, context.reading), judge_for, context)


def judges(
    verifier: Verifier, context: Context, reference: Labelled | None
) -> Callable[[str], Judge]:
    """A judge for each language, made when first needed."""
    if reference and verifier.is_threshold_rule:
        raise AuthorcliError("The ISG paper's rule uses no reference; drop one of the two options.")
    corpus = read_labelled(reference, context.reading, needs_authors=False) if reference else None

    @cache
    def judge_for(language: str) -> Judge:
        key = calibration_key(verifier.method, verifier.preset, language)
        stored = None if corpus else context.directory.calibration(key)
        return Judge(language, verifier, context, corpus, stored)

    return judge_for


def answer_problems(
    items: Sequence[Problem | Failure], judge_for: Callable[[str], Judge], context: Context
) -> Iterator[Verification | Failure]:
    language = None

    def language_of(item: Problem | Failure) -> str | None:
        """A failure takes its neighbour's, and so does not interrupt the workers."""
        nonlocal language
        language = language if isinstance(item, Failure) else context.language_of(item.known)
        return language

    for code, run in groupby(items, language_of):
        if not code:
            yield from (each for each in run if isinstance(each, Failure))
            continue
        judge = judge_for(code)
        tasks = batches(run, _size, TASK_CHARACTERS if judge.can_travel else _CHARACTERS_KEPT_HERE)
        job = partial(_answer_problems, judge)
        answers = (
            context.workers.map(job, tasks, _total_size) if judge.can_travel else map(job, tasks)
        )
        yield from chain.from_iterable(answers)


def _answer(
    judge: Judge,
    known: dict[Parse, str],
    names: frozenset[str],
    caveats: tuple[Notice, ...],
    explain: bool,
    document: Document,
    parse: Parse,
) -> Verification:
    result = judge.answer(document.id, known, document, without_names(parse, names), explain)
    warnings = (*result.warnings, *name_notice(parse, names), *document.warnings, *caveats)
    return replace(result, warnings=warnings)


def _answer_problems(judge: Judge, items: list[Problem | Failure]) -> list[Verification | Failure]:
    texts = [each.text for each in documents_of([i for i in items if isinstance(i, Problem)])]
    parses = dict(zip(texts, judge.parser(texts), strict=True))

    def answer(problem: Problem) -> Verification:
        known = {parses[each.text]: each.id for each in problem.known}
        return judge.answer(problem.id, known, problem.unknown, parses[problem.unknown.text])

    return [each if isinstance(each, Failure) else answer(each) for each in items]


def _size(item: Problem | Failure) -> int:
    return 0 if isinstance(item, Failure) else sum(len(d.text) for d in (*item.known, item.unknown))


def _total_size(items: list[Problem | Failure]) -> int:
    return sum(map(_size, items))

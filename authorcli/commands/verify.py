"""`authorcli verify`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain, groupby
from typing import Unpack

from authorcli.errors import AuthorcliError
from authorcli.evidence.corpus import Corpus, read_known, read_labelled
from authorcli.evidence.documents import Document
from authorcli.evidence.files import Source
from authorcli.evidence.formulas import Formulas
from authorcli.evidence.normalise import NORMALISATION_VERSION
from authorcli.evidence.pan import Problem, documents_of, read_problems
from authorcli.evidence.sources import Labelled, Texts
from authorcli.evidence.writers import Names, OtherTexts
from authorcli.inference.verification.calibration import StoredCalibration, calibration_key
from authorcli.inference.verification.cautions import NOT_USED
from authorcli.inference.verification.choice import VerifierChoice, analysis_of
from authorcli.inference.verification.fusion import FUSION, FusedMethods
from authorcli.inference.verification.reference import (
    FEWEST_WRITERS,
    WRITER_CHARACTERS,
    Reference,
    enough_writers,
    parse_writers,
)
from authorcli.inference.verification.verifier import Verifier
from authorcli.inference.verification.weighing import OtherWriters
from authorcli.project.calibration_file import shipped_threshold
from authorcli.project.context import Context, Options
from authorcli.records import Failure, Notice, Verification
from authorcli.runtime.choices import Preset
from authorcli.runtime.workers import TASK_CHARACTERS, batches
from authorcli.settings import Config
from authorcli.style.checks.screening import screen
from authorcli.style.checks.set_aside import name_notice, name_words, without_names
from authorcli.syntax.parse import Parse
from authorcli.syntax.parsing import Parser, answer_each, listed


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
    choice = VerifierChoice(method, preset, config, seed)
    context = as_calibrated(Context(**options), choice, reference)
    others = OtherTexts(WRITER_CHARACTERS)
    corpus = read_known(known, context.reading, author, others)
    questioned = context.questioned(unknown, questioned_author, pool)
    language = context.language_of(corpus.documents)
    verifier = verifiers(choice, context, reference, others.documents)(language)
    parse_all, documents = verifier.parser.parse_all, corpus.documents
    names, warnings, formulas = frozenset[str](), corpus.warnings, Formulas()
    if choice.is_threshold_rule:
        parses = parse_all(documents)
    else:
        screened = screen(documents, parse_all, language, context.reading)
        documents, parses, formulas = screened.documents, screened.parses, screened.formulas
        names, warnings = name_words(corpus.authors), warnings + screened.warnings
    texts = dict(zip(parses, documents, strict=True))
    answer = partial(_answer, verifier, texts, names, warnings, explain)
    return answer_each(verifier.parser, answer, questioned(formulas), can_travel=True)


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
    choice = VerifierChoice(method, preset, config, seed)
    context = as_calibrated(Context(**options), choice, reference)
    verifier_for = verifiers(choice, context, reference)
    return answer_problems(read_problems(folder, context.reading), verifier_for, context)


def as_calibrated(context: Context, choice: VerifierChoice, reference: Labelled | None) -> Context:
    """Texts must be read as those of the project's calibration were, or they all look unusual."""
    if reference:
        return context
    project, prefix = context.directory, calibration_key(choice.method, choice.preset, "")
    stored = (project.calibration(k) for k in project.index().calibrations if k.startswith(prefix))
    is_older = any(
        each.calibration.normalisation < NORMALISATION_VERSION for each in stored if each
    )
    return replace(context, keep_edition=is_older)


def verifiers(
    choice: VerifierChoice,
    context: Context,
    reference: Labelled | None = None,
    others: Sequence[Document] = (),
    calibration: Callable[[str], StoredCalibration | None] | None = None,
) -> Callable[[str], Verifier]:
    """A verifier for each language, made when first needed.

    Its population is the reference, else the project's calibration, else the case's `others`.
    """
    if reference and choice.is_threshold_rule:
        raise AuthorcliError("The paper's rule uses no reference; drop one of the two options.")
    corpus = read_labelled(reference, context.reading, needs_authors=False) if reference else None

    @cache
    def verifier_for(language: str) -> Verifier:
        key = calibration_key(choice.method, choice.preset, language)
        stored = None if corpus else (calibration or context.directory.calibration)(key)
        settings = choice.settings(stored.calibration.settings if stored else None)
        methods, parser = context.verification(choice, settings, language)
        verifier = partial(Verifier, choice, methods, settings.verdict, parser, context.reading)
        if corpus:
            return verifier(_given(corpus, language, parser, context), None, corpus.warnings)
        usable, shipped = (
            each if each and _holds(each, methods, analysis_of(parser, context.reading)) else None
            for each in (stored, shipped_threshold(key))
        )
        caveats = (NOT_USED,) * bool(stored and not usable)
        if choice.is_threshold_rule:
            return verifier(None, usable or shipped, caveats)
        if usable:
            refinement = usable.calibration.refinement
            return verifier(OtherWriters("project", usable.id, usable.writers, refinement))
        return verifier(_of_the_case(others, language, parser, context), None, caveats)

    return verifier_for


def _holds(stored: StoredCalibration, methods: FusedMethods, analysis: str) -> bool:
    """A plugin that compares texts cannot use the writers of format 1, which kept none."""
    needs_texts = any(methods.member(each).similarity for each in methods.members)
    has_texts = not isinstance(stored.writers, Reference)
    return stored.calibration.holds_for(methods, analysis) and (has_texts or not needs_texts)


def _given(corpus: Corpus, language: str, parser: Parser, context: Context) -> OtherWriters:
    if (found := context.language_of(corpus.documents)) != language:
        raise AuthorcliError(
            f"The reference is in '{found}' but the known texts are in '{language}'; "
            "give a reference in their language."
        )
    writers = enough_writers("The reference", parse_writers(corpus.documents, parser))
    return OtherWriters("reference", f"reference-{corpus.sha256[:12]}", writers)


def _of_the_case(
    others: Sequence[Document], language: str, parser: Parser, context: Context
) -> OtherWriters | None:
    if len({each.author for each in others}) < FEWEST_WRITERS:
        return None
    writers = {
        name: text
        for name, text in parse_writers(others, parser).items()
        if not context.reading.foreign_text(Document(name, text.text, ""), language)
    }
    return (
        OtherWriters("case", f"case-{Corpus([*others]).sha256[:12]}", writers) if writers else None
    )


def answer_problems(
    items: Sequence[Problem | Failure], verifier_for: Callable[[str], Verifier], context: Context
) -> Iterator[Verification | Failure]:
    language = None

    def language_of(item: Problem | Failure) -> str | None:
        """An unreadable problem takes the last language, so that it does not split a batch."""
        nonlocal language
        language = language if isinstance(item, Failure) else context.language_of(item.known)
        return language

    for code, run in groupby(items, language_of):
        if not code:
            yield from (each for each in run if isinstance(each, Failure))
            continue
        job, tasks = (
            partial(_answer_problems, verifier_for(code)),
            batches(run, _size, TASK_CHARACTERS),
        )
        answers = context.workers.map(job, tasks, lambda task: sum(map(_size, task)))
        yield from chain.from_iterable(answers)


def _answer(
    verifier: Verifier,
    known: dict[Parse, Document],
    names: frozenset[str],
    caveats: tuple[Notice, ...],
    explain: bool,
    document: Document,
    parse: Parse,
) -> Verification:
    result = verifier.answer(document.id, known, document, without_names(parse, names), explain)
    warnings = (*result.warnings, *name_notice(parse, names), *document.warnings, *caveats)
    return replace(result, warnings=warnings)


def _answer_problems(
    verifier: Verifier, items: list[Problem | Failure]
) -> list[Verification | Failure]:
    if not verifier.choice.is_threshold_rule:
        items = [i.without_repeated_blocks() if isinstance(i, Problem) else i for i in items]
    texts = [each.text for each in documents_of([i for i in items if isinstance(i, Problem)])]
    parses = dict(zip(texts, verifier.parser(texts), strict=True))

    def answer(problem: Problem) -> Verification:
        known = {parses[each.text]: each for each in problem.known}
        return verifier.answer(problem.id, known, problem.unknown, parses[problem.unknown.text])

    return [each if isinstance(each, Failure) else answer(each) for each in items]


def _size(item: Problem | Failure) -> int:
    return 0 if isinstance(item, Failure) else sum(len(d.text) for d in (*item.known, item.unknown))

"""`authorcli attribute`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Unpack

from authorcli.errors import AuthorcliError
from authorcli.evidence.corpus import read_labelled
from authorcli.evidence.documents import Document
from authorcli.evidence.files import Source
from authorcli.evidence.gathering import gathered
from authorcli.evidence.normalise import NORMALISATION_VERSION
from authorcli.evidence.sources import Text, Texts, read_batch, require_all
from authorcli.evidence.writers import Names
from authorcli.inference.attribution.system import AttributionSystem, Model
from authorcli.inference.explanation.attribution import AttributionExplainer
from authorcli.inference.explanation.passages import rolling_windows
from authorcli.project.context import Context, Options, model_parser
from authorcli.project.model_file import LoadedModel, load_model
from authorcli.records import Attribution, Failure, Notice
from authorcli.runtime.arrays import Array
from authorcli.runtime.choices import Device
from authorcli.settings import Config
from authorcli.syntax.parse import Parse
from authorcli.syntax.parsing import answer_each, listed

_NO_KNOWN_TEXTS = Notice(
    "checks-skipped",
    "The model is away from its project, so the text was not checked for passages of the known "
    "texts.",
)
_MAX_REFERENCE_TEXTS = 300


def iter_attribute(
    texts: Texts,
    *,
    model: Source | None = None,
    author: Names = None,
    pool: bool = False,
    closed_set: bool = False,
    reference: Source | None = None,
    explain: bool = False,
    rolling: int | None = None,
    config: Config = None,
    device: Device = "auto",
    **options: Unpack[Options],
) -> Iterator[Attribution | Failure]:
    """Rank the candidates for each text. `rolling` also answers for windows of that many words."""
    if closed_set and reference:
        raise AuthorcliError(
            "--reference describes outsiders, whom --closed-set rules out; drop one."
        )
    loaded, context = _load(model, device, Context(**options))
    documents = context.questioned(texts, author, pool)(loaded.formulas)
    stored = context.directory.known_texts(loaded.id)
    others = _reference_texts(reference, loaded, context) if reference else []
    parser = model_parser(loaded, context, device)
    outsiders = parser.parse_all(others[:: len(others) // _MAX_REFERENCE_TEXTS + 1])
    system = AttributionSystem(
        loaded,
        context.reading,
        closed_set,
        outsiders,
        config,
        stored.index(loaded.card.authors) if stored else None,
    )
    explainer = None
    if explain:
        known = stored.documents() if stored else ()
        explainer = AttributionExplainer(loaded, parser, known, outsiders)
    answer = partial(_answer, system, explainer, rolling, (_NO_KNOWN_TEXTS,) * (not stored))
    return answer_each(parser, answer, documents, can_travel=not (explain or loaded.is_on_gpu))


attribute = listed(iter_attribute)


def model_inputs(
    text: Source | Text, *, model: Source | None = None, **options: Unpack[Options]
) -> list[dict[str, Array]]:
    """The ONNX graph's inputs for each piece of one text, which is not put through the checks."""
    loaded, context = _load(model, "cpu", Context(**options))
    documents = require_all(read_batch(text, context.reading))
    if len(documents) != 1:
        raise AuthorcliError(f"{text} holds {len(documents)} texts; give one.")
    (parse,) = model_parser(loaded, context, "cpu")([documents[0].text])
    return loaded.scorer.inputs(parse)


def _load(model: Source | None, device: Device, context: Context) -> tuple[LoadedModel, Context]:
    """The model, and the context that reads texts as its own were read."""
    path = Path(model) if model else context.directory.model_path()
    loaded = load_model(path, device)
    if context.keep_typography and not loaded.card.keep_typography:
        raise AuthorcliError("The model was trained without --keep-typography; train it with that.")
    is_older = loaded.card.normalisation < NORMALISATION_VERSION
    return loaded, replace(
        context, keep_typography=loaded.card.keep_typography, keep_edition=is_older
    )


def _reference_texts(reference: Source, model: Model, context: Context) -> list[Document]:
    documents = read_labelled(reference, context.reading, needs_authors=False).documents
    return gathered(list(map(model.formulas.removed_from, documents)))


def _answer(
    system: AttributionSystem,
    explainer: AttributionExplainer | None,
    rolling: int | None,
    caveats: tuple[Notice, ...],
    document: Document,
    parse: Parse,
) -> Attribution:
    result = system.answer(document, parse)
    windows = rolling_windows(len(parse), rolling) if rolling else []
    return replace(
        result,
        warnings=result.warnings + caveats,
        explanation=explainer.explain(result, system.evidence(parse).parse) if explainer else None,
        rolling=tuple(system.window(document, parse, each) for each in windows),
    )

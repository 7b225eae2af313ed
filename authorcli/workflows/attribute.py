"""`authorcli attribute`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from authorcli.choices import Device
from authorcli.errors import AuthorcliError
from authorcli.explanation.stretches import rolling_windows
from authorcli.project.model_file import read_model_file, unpack
from authorcli.reading.sources import Source, read_batch, read_texts
from authorcli.records import Attribution, Failure, Notice
from authorcli.settings import Config
from authorcli.workflows.attributor import Attributor
from authorcli.workflows.context import Context, Options, parse_stream
from authorcli.workflows.explain_attribution import AttributionExplainer

_NO_KNOWN_TEXTS = Notice(
    "checks-skipped",
    "The model is away from its project, so the text was not checked for passages of the known "
    "texts.",
)


def attribute(
    texts: Source | Iterable[Source],
    *,
    model: Source | None = None,
    closed_set: bool = False,
    reference: Source | None = None,
    explain: bool = False,
    rolling: int | None = None,
    config: Config = None,
    device: Device = "auto",
    **options: Unpack[Options],
) -> Iterator[Attribution | Failure]:
    """Rank the candidates for each text. `rolling` also answers for windows of that many words."""
    context = Context(**options)
    if closed_set and reference:
        raise AuthorcliError(
            "--reference describes outsiders, whom --closed-set rules out; drop one."
        )
    path = Path(model) if model else context.directory.model_path()
    loaded = unpack(read_model_file(path), str(path), device, context.jobs or 0)
    if context.keep_typography and not loaded.card.keep_typography:
        raise AuthorcliError("The model was trained without --keep-typography; train it with that.")
    context = replace(context, keep_typography=loaded.card.keep_typography)
    documents, stored = read_batch(texts, context.reading), context.directory.known_texts(loaded.id)
    others = read_texts(reference, context.reading) if reference else []
    attributor = Attributor(
        loaded, context, closed_set, others, config, stored.index() if stored else None, device
    )
    known = stored.documents() if stored and explain else ()
    explainer = AttributionExplainer(loaded, attributor.parser, known, attributor.reference)

    def answers() -> Iterator[Attribution | Failure]:
        for item in parse_stream(attributor.parser, documents):
            if isinstance(item, Failure):
                yield item
                continue
            (document, parse), result = item, attributor.answer(*item)
            if not stored:
                result = replace(result, warnings=(*result.warnings, _NO_KNOWN_TEXTS))
            if explain:
                evidence = attributor.evidence(parse).parse
                result = replace(result, explanation=explainer.explain(result, evidence))
            if rolling:
                windows = rolling_windows(len(parse), rolling)
                result = replace(
                    result, rolling=tuple(attributor.window(document, parse, w) for w in windows)
                )
            yield result

    return answers()

"""`authorcli train`."""

from typing import Unpack

from authorcli.choices import AttributionMethod, Device, Preset, TreeParser
from authorcli.project.model_file import model_id, signature
from authorcli.reading.corpus import read_corpus
from authorcli.reading.sources import Source
from authorcli.records import Training
from authorcli.settings import Config, Settings
from authorcli.workflows.context import Context, Options
from authorcli.workflows.fitting import Recipe, default_method, fit_model


def train(
    corpus: Source,
    *,
    method: AttributionMethod | None = None,
    preset: Preset = "default",
    config: Config = None,
    topic_blind: bool = False,
    parser: TreeParser = "builtin",
    device: Device = "auto",
    seed: int = 0,
    **options: Unpack[Options],
) -> Training:
    """Learn the candidates in a corpus, and make the result the project's model."""
    context, settings = Context(**options), Settings.resolve(preset, config)
    recipe = Recipe(
        method or default_method(preset), preset, settings, topic_blind, parser, device, seed
    )
    texts = read_corpus(corpus, context.reading)
    language = context.language_of(texts.documents)
    pipeline = context.pipeline_if_any(language)
    project = context.directory
    project.create()
    fitted = fit_model(texts, language, pipeline, recipe, context)
    identifier, card = model_id(fitted.content), fitted.card
    project.add_model(identifier, fitted.content, card, fitted.known.documents, fitted.passages())
    return Training(
        model=identifier,
        project=str(project.path),
        method=card.method,
        language=language,
        authors=card.authors,
        documents=card.documents,
        held_out=card.held_out,
        warnings=fitted.warnings,
        signature=signature(identifier, card),
    )

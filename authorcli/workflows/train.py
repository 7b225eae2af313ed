"""`authorcli train`."""

from contextlib import suppress
from typing import Unpack

from authorcli.choices import Device, Preset, TreeParser
from authorcli.errors import AuthorcliError
from authorcli.hashing import sha256
from authorcli.project.checkpoints import StoredCheckpoints
from authorcli.project.cleaning import delete
from authorcli.project.model_file import model_id, signature
from authorcli.reading.corpus import Corpus, read_corpus
from authorcli.reading.given import Labelled
from authorcli.records import StoredParses, Training
from authorcli.settings import Config, Settings
from authorcli.syntax.parsing import Parser
from authorcli.version import VERSION
from authorcli.workflows.context import Context, Options
from authorcli.workflows.fitting import Recipe, default_method, fit_model
from authorcli.workflows.screening import prepare


def train(
    corpus: Labelled,
    *,
    method: str | None = None,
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
    texts, language, analyser = _prepare(corpus, recipe, context)
    project = context.directory
    steps = project.checkpoints / _fingerprint(texts, language, analyser, recipe)
    fitted = fit_model(texts, language, analyser, recipe, context, StoredCheckpoints(steps))
    identifier, card = model_id(fitted.content), fitted.card
    project.add_model(identifier, fitted.content, card, fitted.known.documents, fitted.passages())
    with suppress(OSError):
        delete(steps)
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


def store_parses(
    corpus: Labelled,
    *,
    parser: TreeParser = "builtin",
    device: Device = "auto",
    **options: Unpack[Options],
) -> StoredParses:
    """Keep in the project all that any method needs for training on a machine without spaCy."""
    context = Context(**options)
    recipe = Recipe("ensemble", "default", Settings(), False, parser, device, 0)
    texts, language, analyser = _prepare(corpus, recipe, context)
    documents = prepare(texts.documents, language, context)[0]
    words = sum(map(len, context.parse_each(analyser, documents)))
    if not analyser.has_stored(each.text for each in documents):
        raise AuthorcliError(
            f"The parses could not all be kept in {context.directory.path}; check its "
            "permissions and free space."
        )
    return StoredParses(str(context.directory.path), len(texts.documents), words, analyser.identity)


def _prepare(corpus: Labelled, recipe: Recipe, context: Context) -> tuple[Corpus, str, Parser]:
    """The project is made only once the corpus has proved readable."""
    texts = read_corpus(corpus, context.reading)
    language = context.language_of(texts.documents)
    pipeline = context.pipeline_if_any(language)
    context.directory.create()
    return texts, language, recipe.parser_for(pipeline, context)


def _fingerprint(corpus: Corpus, language: str, parser: Parser, recipe: Recipe) -> str:
    """Of everything that a checkpoint depends on. The device may change."""
    texts = [(each.author, each.work, sha256(each.text)) for each in corpus.documents]
    choices = (recipe.method, recipe.settings, recipe.topic_blind, recipe.seed)
    return sha256(ascii((VERSION, texts, language, parser.identity, parser.tree_source, choices)))[
        :12
    ]

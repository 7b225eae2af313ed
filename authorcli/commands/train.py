"""`authorcli train`."""

from contextlib import suppress
from typing import Unpack

from authorcli.errors import AuthorcliError
from authorcli.evidence.corpus import Corpus, read_corpus
from authorcli.evidence.sources import Labelled
from authorcli.inference.attribution.system import signature
from authorcli.inference.attribution.training import TrainingChoices, default_method, fit_model
from authorcli.project.checkpoints import StoredCheckpoints
from authorcli.project.cleaning import delete
from authorcli.project.context import Context, Options
from authorcli.project.model_file import model_id, pack
from authorcli.records import StoredParses, Training
from authorcli.runtime.choices import Device, Preset, TreeParser
from authorcli.runtime.hashing import sha256
from authorcli.runtime.version import VERSION
from authorcli.settings import Config, Settings
from authorcli.style.checks.screening import prepare
from authorcli.syntax.parsing import Parser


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
    choices = TrainingChoices(
        method or default_method(preset), preset, settings, topic_blind, parser, device, seed
    )
    texts, language, analyser = _prepare(corpus, choices, context)
    project = context.directory
    steps = project.checkpoints / _fingerprint(texts, language, analyser, choices)
    fitted = fit_model(
        texts, language, analyser, choices, context.reading, StoredCheckpoints(steps)
    )
    identifier, card = model_id(content := pack(fitted)), fitted.card
    project.add_model(identifier, content, card, fitted.known.documents, fitted.passages())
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
    choices = TrainingChoices("ensemble", "default", Settings(), False, parser, device, 0)
    texts, language, analyser = _prepare(corpus, choices, context)
    documents = prepare(texts.documents, language, context.reading)[0]
    words = sum(map(len, analyser.parse_each(documents)))
    if not analyser.has_stored(each.text for each in documents):
        raise AuthorcliError(
            f"The parses could not all be kept in {context.directory.path}; check its "
            "permissions and free space."
        )
    return StoredParses(str(context.directory.path), len(texts.documents), words, analyser.identity)


def _prepare(
    corpus: Labelled, choices: TrainingChoices, context: Context
) -> tuple[Corpus, str, Parser]:
    """The project is made only once the corpus is read and its pipeline is found."""
    texts = read_corpus(corpus, context.reading)
    language = context.language_of(texts.documents)
    pipeline = context.pipeline_if_any(language)
    context.directory.create()
    return texts, language, context.training_parser(choices, pipeline)


def _fingerprint(corpus: Corpus, language: str, parser: Parser, choices: TrainingChoices) -> str:
    """A hash of all that a checkpoint depends on. Training may resume on another device."""
    texts = [(each.author, each.work, sha256(each.text)) for each in corpus.documents]
    chosen = (choices.method, choices.settings, choices.topic_blind, choices.seed)
    return sha256(ascii((VERSION, texts, language, parser.identity, parser.tree_source, chosen)))[
        :12
    ]

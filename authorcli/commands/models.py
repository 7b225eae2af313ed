"""`authorcli models`."""

from datetime import UTC, datetime

from authorcli.errors import AuthorcliError
from authorcli.evidence.files import Source
from authorcli.inference.attribution.system import Card
from authorcli.project.cleaning import delete, size_of
from authorcli.project.directory import CARD, Project, read_yaml_record
from authorcli.project.model_file import load_model
from authorcli.records import Failure, Freed, StoredModel


def list_models(*, project: Source | None = None) -> list[StoredModel | Failure]:
    """Oldest first."""
    directory = Project.existing(project)
    listed: list[StoredModel | Failure] = []
    for identifier in directory.model_ids():
        try:
            listed.append(_describe(directory, identifier))
        except AuthorcliError as error:
            listed.append(Failure(identifier, str(error)))
    return listed


def use_model(prefix: str, *, project: Source | None = None) -> StoredModel:
    """Make the model whose id starts with `prefix` the one that answers."""
    directory = Project.existing(project)
    identifier = directory.only("model", prefix, directory.model_ids())
    load_model(directory.model_path(identifier))
    directory.use_model(identifier)
    return _describe(directory, identifier)


def remove_model(prefix: str, *, project: Source | None = None) -> Freed:
    """Delete a model and its copy of the known texts. No other takes the current one's place."""
    directory = Project.existing(project)
    folder = directory.models / (
        identifier := directory.only("model", prefix, directory.model_ids())
    )
    size = size_of(folder)
    directory.stop_using(identifier)
    delete(folder)
    return Freed(f"model {identifier}", size)


def _describe(directory: Project, identifier: str) -> StoredModel:
    folder = directory.models / identifier
    card = read_yaml_record(folder / CARD, Card)
    return StoredModel(
        id=identifier,
        is_current=identifier == directory.index().model,
        time=datetime.fromtimestamp((folder / CARD).stat().st_mtime, UTC).isoformat("T", "seconds"),
        method=card.method,
        language=card.language,
        authors=len(card.authors),
        documents=card.documents,
        accuracy=card.held_out.accuracy,
        bytes=size_of(folder),
    )

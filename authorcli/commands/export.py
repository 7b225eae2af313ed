"""`authorcli export`."""

from pathlib import Path

from authorcli.errors import AuthorcliError
from authorcli.evidence.files import Source
from authorcli.project.directory import Project
from authorcli.project.model_file import model_id, read_model_file
from authorcli.records import Export
from authorcli.runtime.hashing import sha256
from authorcli.runtime.storage import write_atomically


def export(destination: Source, *, project: Source | None = None) -> Export:
    """Write the project's model as one self-contained ONNX file."""
    content = read_model_file(Project.locate(project).model_path())
    path = Path(destination)
    if path.exists() and not _is_replaceable(path):
        raise AuthorcliError(f"{path} exists and is not an authorcli model; choose another name.")
    try:
        write_atomically(path, content)
    except OSError as error:
        raise AuthorcliError(
            f"{path} cannot be written ({error.strerror}); choose another place."
        ) from error
    return Export(model_id(content), str(path), len(content), sha256(content))


def _is_replaceable(path: Path) -> bool:
    """Only an empty file or an earlier export, so that a slip cannot overwrite evidence."""
    try:
        return path.is_file() and (path.stat().st_size == 0 or bool(read_model_file(path)))
    except AuthorcliError:
        return False

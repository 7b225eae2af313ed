"""`authorcli clean`."""

from authorcli.evidence.files import Source
from authorcli.project import cleaning
from authorcli.project.directory import Project
from authorcli.records import Freed


def clean(*, downloads: bool = False, project: Source | None = None) -> list[Freed]:
    """Delete the project's parses and checkpoints, and if asked, what was downloaded."""
    kinds = {"downloads": cleaning.downloads()} if downloads else {}
    if not downloads or Project.locate(project).exists:
        kinds = cleaning.disposable_in(Project.existing(project)) | kinds
    freed = [Freed(kind, sum(map(cleaning.size_of, paths))) for kind, paths in kinds.items()]
    for paths in kinds.values():
        for each in paths:
            cleaning.delete(each)
    return freed

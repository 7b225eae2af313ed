"""What a command is handed: the options that it shares with others, and its output."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from authorcli.cli.options import (
    AllowUnencryptedOption,
    AuthorColumnOption,
    DebugOption,
    JobsOption,
    JsonOption,
    KeepTypographyOption,
    LanguageOption,
    OfflineOption,
    PipelineOption,
    ProjectOption,
    QuietOption,
    SchedulerOption,
    TextColumnOption,
)

if TYPE_CHECKING:
    from authorcli.cli.output import Output
    from authorcli.progress import Progress
    from authorcli.workflows.context import Options


@dataclass
class Invocation:
    project: ProjectOption = None
    json: JsonOption = False
    quiet: QuietOption = False
    debug: DebugOption = False
    output: "Output" = field(init=False)

    @property
    def progress(self) -> "Progress":
        from authorcli.reports.progress import ConsoleProgress

        return ConsoleProgress(self.quiet)


@dataclass
class ReadingInvocation(Invocation):
    """For a command that reads texts."""

    language: LanguageOption = None
    pipeline: PipelineOption = None
    keep_typography: KeepTypographyOption = False
    text_column: TextColumnOption = None
    author_column: AuthorColumnOption = None
    offline: OfflineOption = False
    jobs: JobsOption = None
    scheduler: SchedulerOption = None
    allow_unencrypted: AllowUnencryptedOption = False

    @property
    def options(self) -> "Options":
        """As every workflow takes them."""
        return {
            "project": self.project,
            "language": self.language,
            "pipeline": self.pipeline,
            "keep_typography": self.keep_typography,
            "text_column": self.text_column,
            "author_column": self.author_column,
            "offline": self.offline,
            "jobs": self.jobs,
            "scheduler": self.scheduler,
            "allow_unencrypted": self.allow_unencrypted,
            "progress": self.progress,
        }

    def options_with(self, parser_model: str | None) -> "Options":
        return {**self.options, "parser_model": parser_model}

"""What a command is handed: the options that it shares with others, and its output."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from authorcli.cli import options

if TYPE_CHECKING:
    from authorcli.cli.output import Output
    from authorcli.project.context import Options
    from authorcli.runtime.progress import Progress


@dataclass
class Invocation:
    project: options.ProjectOption = None
    json: options.JsonOption = False
    quiet: options.QuietOption = False
    debug: options.DebugOption = False
    output: "Output" = field(init=False)

    @property
    def progress(self) -> "Progress":
        from authorcli.reports.progress import ConsoleProgress

        return ConsoleProgress(self.quiet)


@dataclass
class ReadingInvocation(Invocation):
    """For a command that reads texts."""

    language: options.LanguageOption = None
    pipeline: options.PipelineOption = None
    keep_typography: options.KeepTypographyOption = False
    text_column: options.TextColumnOption = None
    author_column: options.AuthorColumnOption = None
    offline: options.OfflineOption = False
    jobs: options.JobsOption = None
    scheduler: options.SchedulerOption = None
    allow_unencrypted: options.AllowUnencryptedOption = False

    @property
    def options(self) -> "Options":
        """As keywords for a command's Python function."""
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

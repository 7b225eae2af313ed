"""Running a command, recording it in the project if there is one, and writing any report."""

import sys
from inspect import signature
from typing import Any

from authorcli import plugins
from authorcli.cli.output import Output
from authorcli.cli.status import PIPE_CLOSED
from authorcli.cli.transcript import Transcript, check_report_path
from authorcli.evidence.files import noting_inputs

RECORDED = ("train", "attribute", "verify", "calibrate", "evaluate")


def invoke(name: str, values: dict[str, Any]) -> Output:
    if name not in RECORDED:
        return _call(name, values, Output(values["json"], Transcript(name, {})))
    from authorcli.project.directory import Project

    project, report = Project.locate(values["project"]), values.get("report")
    index = project.index()
    if report:
        check_report_path(report)
    with noting_inputs() as inputs:
        transcript = Transcript(name, values, inputs)
        try:
            output = _call(name, values, Output(values["json"], transcript))
        except BrokenPipeError:
            transcript.record(project, index, PIPE_CLOSED)
            raise
    transcript.record(project, index, output.status)
    if report:
        transcript.write_report(report, project, index)
    return output


def _call(name: str, values: dict[str, Any], output: Output) -> Output:
    plugin = plugins.find("command", name)
    command = plugin.load()
    kind = next(iter(signature(command, eval_str=True).parameters.values())).annotation
    shared = signature(kind).parameters
    invocation = kind(**{key: values[key] for key in shared if key in values})
    invocation.output = output
    with plugin.blamed():
        command(invocation, **{key: each for key, each in values.items() if key not in shared})
    sys.stdout.flush()
    return output

"""The time and memory that a command takes in a fresh process, its workers included."""

import resource
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple, TypeAlias

import psutil

from authorcli.syntax.pipelines import find_pipeline

Command: TypeAlias = Sequence[object]

_ANSWERS = (0, 1, 3)
_SAMPLE_SECONDS = 0.25
_BARE_SPACY = """
import sys
sys.modules["torch"] = None
import json, spacy
nlp = spacy.load(sys.argv[1], exclude=["ner", "senter"])
with open(sys.argv[2], encoding="utf-8") as file:
    rows = sys.argv[2].endswith(".jsonl")
    texts = (json.loads(line)["text"] for line in file) if rows else file.read().split("\\n\\n")
    for _ in nlp.pipe(texts, batch_size=8 if rows else 32): pass
"""


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    gibibytes: float
    """The most that all its processes held at once, sampled four times a second."""


def authorcli(*arguments: object) -> Command:
    return [Path(sys.executable).with_name("authorcli"), *arguments]


def python(program: str, *arguments: object) -> Command:
    return [sys.executable, "-c", program, *arguments]


def floor(text: Path) -> Command:
    """A bare spaCy parse, with torch hidden."""
    return python(_BARE_SPACY, find_pipeline("en").folder, text)


def cost(command: Command, output: Path | None = None) -> Cost:
    before, done = _children_cpu(), threading.Event()
    with (
        output.open("wb") if output else tempfile.TemporaryFile() as out,
        ThreadPoolExecutor() as threads,
    ):
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=out, stderr=subprocess.PIPE)
        peak = threads.submit(_peak_bytes, psutil.Process(process.pid), done)
        try:
            complaints = process.communicate()[1].decode()
        finally:
            done.set()
        seconds = time.perf_counter() - start
    if process.returncode not in _ANSWERS or "Traceback" in complaints:
        raise SystemExit(f"{command} failed: {complaints}")
    return Cost(seconds, _children_cpu() - before, peak.result() / 2**30)


def medians(
    commands: Sequence[Command], rounds: int, before: Callable[[], None] = lambda: None
) -> list[Cost]:
    """The commands take turns, so that a busy spell on the machine slows them all."""

    def one(command: Command) -> Cost:
        before()
        return cost(command)

    runs = [list(map(one, commands)) for _ in range(rounds)]
    return [Cost(*map(median, zip(*costs, strict=True))) for costs in zip(*runs, strict=True)]


def _peak_bytes(process: psutil.Process, done: threading.Event) -> int:
    peak = 0
    while not done.wait(_SAMPLE_SECONDS):
        with suppress(psutil.Error):
            family = (process, *process.children(recursive=True))
            peak = max(peak, sum(each.memory_info().rss for each in family))
    return peak


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime

"""`verify --reference` and `calibrate`, with and without stored parses."""

import os
import shutil
import sys
from itertools import groupby

from benchmarks.common import heading, row
from benchmarks.speed.inputs import FOLDER, first_words, rows, source, table, written
from benchmarks.speed.measure import Command, authorcli, cost, floor, medians

_PROJECT = FOLDER / "populations"


def reference() -> None:
    """Twelve reporters of 2,500 words each, and a thirteenth as the case."""
    own, *others = (list(each) for _, each in groupby(rows("ccat50", "train", 650), _author))
    held = [{"author": _author(each[0]), "text": first_words(each, 2500)} for each in others]
    texts = first_words(own, 2000), first_words(own[20:], 500)
    case = written("known.txt", texts[0]), written("questioned.txt", texts[1])
    everything = written("all.txt", "\n\n".join([*texts, *(each["text"] for each in held)]))
    options = ("--reference", table("reference", held), "--project", _PROJECT)
    command = authorcli("verify", *case, *options)
    cold, bare = medians([command, floor(everything)], 5, _forget)
    cost(command)
    (stored,) = medians([command], 5)
    lengths = (first_words(own[n + 20 :], 150 * (n + 1)) for n in range(16))
    batch = cost(
        authorcli("verify", case[0], table("sixteen", ({"text": t} for t in lengths)), *options)
    )
    heading("`verify --reference`, 30,000 words", "Seconds", "Times the floor", "GiB")
    for name, each in (
        ("From raw text", cold),
        ("From stored parses", stored),
        ("16 unknowns", batch),
    ):
        row(
            name,
            f"{each.seconds:.1f}",
            f"{each.seconds / bare.seconds:.2f}",
            f"{each.gibibytes:.1f}",
        )


def calibrate() -> None:
    """Set RELEASE to the folder where release 0.1.0 is installed, to include it."""
    arguments = ("calibrate", source("ccat10", "train"), "--project", _PROJECT)
    commands: dict[str, Command] = {"This version": authorcli(*arguments)}
    if release := os.environ.get("RELEASE"):
        commands["Release 0.1.0"] = [
            "env",
            f"PYTHONPATH={release}",
            sys.executable,
            "-P",
            "-m",
            "authorcli",
            *arguments,
        ]
    heading("`calibrate`, ccat10", "Seconds from raw text", "From stored parses")
    for name, command in commands.items():
        _forget()
        row(name, *(f"{cost(command).seconds:.1f}" for _ in range(2)))


def _author(text: dict[str, str]) -> str:
    return text["author"]


def _forget() -> None:
    shutil.rmtree(_PROJECT, ignore_errors=True)

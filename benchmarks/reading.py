"""Reading large conversations with `inspect`: `python -m benchmarks.reading [MEGABYTES LINES]`.

The mailbox is all text, with no attachments, which is its slowest kind.
"""

import gzip
import json
import resource
import subprocess
import sys
import tempfile
import textwrap
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from benchmarks.common import heading, row
from recipes.data import DATA

_MESSAGES_A_DAY = 500


def _texts(circle: str) -> Iterator[tuple[str, str]]:
    with gzip.open(DATA / "circles" / f"{circle}.jsonl.gz") as lines:
        return cycle([(each["author"], each["text"]) for each in map(json.loads, lines)])


def write_mailbox(path: Path, megabytes: int) -> int:
    quoted = ""
    with path.open("w", encoding="utf-8") as file:
        for number, (author, text) in enumerate(_texts("en_list_twisted")):
            if file.tell() >= megabytes * 10**6:
                break
            file.write(
                f"From {author}@example.org Mon Mar 10 16:02:00 2025\n"
                f"From: {author} <{author}@example.org>\nTo: list@example.org\n"
                f"Date: Mon, 10 Mar 2025 16:02:00 +0000\nSubject: Re: thread {number // 5}\n"
                f"Message-ID: <{number}@example.org>\nContent-Type: text/plain; charset=utf-8\n\n"
                f"{text}\n\nOn Mon, 10 Mar 2025 at 15:00, Sam <s@example.org> wrote:\n{quoted}\n\n"
            )
            quoted = textwrap.indent(text, "> ")
    return number


def write_chat(path: Path, lines: int) -> int:
    with path.open("w", encoding="utf-8") as file:
        for number, (author, text) in enumerate(islice(_texts("en_sms_nus"), lines)):
            day = number // _MESSAGES_A_DAY
            stamp = f"{day % 28 + 1}/{day // 28 % 12 + 1}/{day // 336 + 15}, 4:02 PM"
            file.write(f"{stamp} - {author}: {' '.join(text.split())}\n")
    return lines


def main(megabytes: int = 1000, lines: int = 1_000_000) -> None:
    heading("Input", "MB", "Messages", "Seconds", "MB/s", "Messages/s", "GiB, at most")
    with tempfile.TemporaryDirectory() as folder:
        for name, write, size in (
            ("chat", write_chat, lines),
            ("mailbox", write_mailbox, megabytes),
        ):
            for part in (size // 10, size):
                messages = write(path := Path(folder, name), part)
                command = [sys.executable, "-m", "authorcli", "inspect", str(path), "--json"]
                start = time.perf_counter()
                subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
                seconds, read = time.perf_counter() - start, path.stat().st_size / 1e6
                peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 2**20
                rates = f"{read / seconds:.1f}", f"{messages / seconds:,.0f}"
                row(name, f"{read:.0f}", f"{messages:,}", f"{seconds:.0f}", *rates, f"{peak:.2f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

"""The disputed Federalist Papers, through the real command: `python -m benchmarks.federalist`."""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from benchmarks.common import heading, row
from recipes.data import DATA, PROJECT

PAPERS = (DATA / "federalist").resolve()


def authorcli(*arguments: object, cwd: Path | None = None) -> list[Any]:
    command = [sys.executable, "-m", "authorcli", *map(str, arguments), "--json", "--quiet"]
    output = subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE).stdout
    return list(map(json.loads, output.splitlines()))


def _answers(results: list[Any]) -> list[tuple[str, str]]:
    """Not the figures: an export cannot set aside passages of the known texts."""
    return [(each["verdict"], each["ranking"][0]["author"]) for each in results]


def main() -> None:
    heading("Method", "Seed", "Madison first, of 12", "Verdicts", "Export agrees")
    for method in ("ensemble", "syntax-cnn"):
        for seed in range(3):
            authorcli(
                "train", PAPERS / "corpus", "--method", method, "--seed", seed, "--project", PROJECT
            )
            results = authorcli("attribute", PAPERS / "disputed", "--project", PROJECT)
            with tempfile.TemporaryDirectory() as elsewhere:
                authorcli("export", Path(elsewhere, "model.onnx"), "--project", PROJECT)
                again = authorcli(
                    "attribute", PAPERS / "disputed", "--model", "model.onnx", cwd=Path(elsewhere)
                )
            verdicts = Counter(each["author"] or each["verdict"] for each in results)
            row(
                method,
                seed,
                sum(each["ranking"][0]["author"] == "madison" for each in results),
                ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()),
                "yes" if _answers(again) == _answers(results) else "no",
            )


if __name__ == "__main__":
    main()

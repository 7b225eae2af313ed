"""Verification among the Federalist's writers: `python -m benchmarks.one_circle`.

They share a subject, a pen name and a printer, which makes theirs the hardest case that we have.
"""

import tempfile
from pathlib import Path

import numpy as np

from authorcli.commands.verify import verify
from authorcli.evidence.sources import require_all
from benchmarks.common import heading, points, row
from recipes.data import DATA, PROJECT

_KNOWN_PAPERS, _QUESTIONED_PAPERS = 3, 8


def main() -> None:
    folders = sorted((DATA / "federalist" / "corpus").iterdir())
    papers = {each.name: sorted(each.iterdir()) for each in folders}
    heading("Reference", "Pairs", "Count", "Median ratio", "Highest", "Called same")
    for name, reference in (("None", None), ("Essays", DATA / "attribution/ebg/train.jsonl.gz")):
        ratios: dict[bool, list[float]] = {True: [], False: []}
        for author, own in papers.items():
            asked = [
                p for each in papers.values() for p in each[_KNOWN_PAPERS:][:_QUESTIONED_PAPERS]
            ]
            with tempfile.TemporaryDirectory() as known:
                for each in own[:_KNOWN_PAPERS]:
                    Path(known, each.name).write_bytes(each.read_bytes())
                results = require_all(verify(known, asked, reference=reference, project=PROJECT))
            for path, result in zip(asked, results, strict=True):
                ratios[path.parent.name == author].append(10 ** (result.log10_lr or 0))
        for same, found in ratios.items():
            figures = (f"{np.median(found):.1f}", f"{max(found):.1f}")
            called = points(float(np.mean(np.array(found) >= 10)))
            row(name, "Same author" if same else "Different authors", len(found), *figures, called)


if __name__ == "__main__":
    main()

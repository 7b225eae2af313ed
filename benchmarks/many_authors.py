"""Time and memory with 1,000 candidates: `python -m benchmarks.many_authors`.

No corpus here has that many writers, so blogs50's are divided into twenty candidates each. The
score is for naming any candidate made from the right blogger.
"""

import resource
from dataclasses import replace

from authorcli.reading.corpus import Corpus
from benchmarks.common import cpu_seconds, heading, official_split, points, row, run

PARTS, TEXTS_PER_PART = 20, 5


def main() -> None:
    blogs = official_split("blogs50")
    known = []
    for author in blogs.train.authors:
        own = [each for each in blogs.train.documents if each.author == author]
        for number, document in enumerate(own[: PARTS * TEXTS_PER_PART]):
            known.append(replace(document, author=f"{author}/{number % PARTS}"))
    questioned = blogs.test[::50]
    with cpu_seconds() as spent:
        outcome = run(replace(blogs, train=Corpus(known), test=questioned))
    named = (each.ranking[0].author.partition("/")[0] for each in outcome.results)
    right = [name == each.author for name, each in zip(named, questioned, strict=True)]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    heading("Candidates", "Texts", "Right blogger first", "CPU s", "Peak GiB")
    row(
        len(outcome.candidates),
        len(known),
        points(sum(right) / len(right)),
        spent[0],
        f"{peak:.1f}",
    )


if __name__ == "__main__":
    main()

"""Writers who hide their style, or imitate another: `python -m benchmarks.disguise`."""

import numpy as np

from authorcli.evidence.corpus import Corpus
from authorcli.evidence.datasets import Split
from benchmarks.common import heading, points, row, run, table_of

ATTACKS = ("obfuscation", "imitation")


def main() -> None:
    passages = {attack: table_of("ebg", attack) for attack in ATTACKS}
    known = Corpus(table_of("ebg", "train") + table_of("ebg", "test"))
    outcome = run(Split("ebg", known, [each for attack in ATTACKS for each in passages[attack]]))
    kinds = np.repeat(ATTACKS, [len(passages[attack]) for attack in ATTACKS])
    right, named = outcome.leaders == outcome.truth, outcome.verdicts("attributed")
    heading(
        "Passages",
        "Texts",
        "Author ranks first",
        "Attributed rightly",
        "Attributed wrongly",
        "`none`",
    )
    for attack in ATTACKS:
        flags = (right, named & right, named & ~right, outcome.verdicts("none"))
        row(
            attack, len(passages[attack]), *(points(each[kinds == attack].mean()) for each in flags)
        )


if __name__ == "__main__":
    main()

"""Imaginary writers, who differ in their small words and punctuation so plainly that any sound
method can tell them apart."""

import random
from typing import TypeAlias

from authorcli.evidence.sources import Text

Writers: TypeAlias = dict[str, list[Text]]

_HABITS = (
    ("", "However, ", "Of course ", "Well, ", "In fact, ", "Perhaps ", "And so ", "Yet "),
    ("the", "a", "this", "that", "every", "our", "some", "another"),
    ("", "never ", "often ", "just ", "seldom ", "really ", "also ", "once "),
    ("on", "upon", "near", "behind", "under", "beside", "by", "toward"),
    (", and", "; but", " while", " - so", " because", ", though", " whilst", ": then"),
    ("we", "I", "they", "you", "she", "he", "one", "nobody"),
    (".", "!", "...", " again.", ", too.", " anyway.", " (as ever).", " at last."),
)
_NOUNS = (
    "baker", "bridge", "cart", "clerk", "door", "farmer", "fence", "garden", "horse", "kettle",
    "ladder", "lamp", "letter", "market", "neighbour", "orchard", "parcel", "pilot", "river",
    "sailor", "shed", "table", "teacher", "tower", "wagon", "window",
)  # fmt: skip
_VERBS = (
    "bought", "carried", "checked", "found", "hid", "left", "lifted", "mended", "missed", "moved",
    "painted", "passed", "saw", "sold", "watched", "weighed",
)  # fmt: skip
_SENTENCES = 16


def imaginary_writers(count: int, texts: int) -> Writers:
    return {f"writer{number}": _texts_of(number, texts) for number in range(count)}


def _texts_of(writer: int, count: int) -> list[Text]:
    draw = random.Random(writer)
    tastes = [[draw.random() ** 6 for _ in options] for options in _HABITS]

    def sentence() -> str:
        def pick(habit: int) -> str:
            return draw.choices(_HABITS[habit], tastes[habit])[0]

        def thing() -> str:
            return f"{pick(1)} {draw.choice(_NOUNS)}"

        first, second = draw.sample(_VERBS, 2)
        words = (
            f"{pick(0)}{thing()} {pick(2)}{first} {thing()} {pick(3)} {thing()}{pick(4)} "
            f"{pick(5)} {second} {thing()}{pick(6)}"
        )
        return words[0].upper() + words[1:]

    return [
        Text(" ".join(sentence() for _ in range(_SENTENCES)), f"writer{writer}-{number}")
        for number in range(count)
    ]

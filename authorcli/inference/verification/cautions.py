"""What a verification tells the user of its own limits, and what would help."""

from collections.abc import Mapping

from authorcli.inference.verification.lr_system import Ratio
from authorcli.inference.verification.reference import FEWEST_WRITERS
from authorcli.records import Notice
from authorcli.style.profiles import FEWEST_WORDS

_AMPLE_WORDS = {"known": 2000, "questioned": 800}
_BRING = "give --reference a few other people's texts of the case's own kind."

PAPER_RULE = Notice(
    "paper-rule",
    "The published rule is close to chance and favours long texts; do not rely on it in a case.",
)
NO_THRESHOLD = Notice(
    "uncalibrated",
    "No threshold holds for this language, pipeline and settings; run `authorcli calibrate`.",
)
NO_RATIO = Notice("uncalibrated", f"This method gives no ratio without other writers; {_BRING}")
NOT_USED = Notice(
    "calibration-not-used",
    "The project's calibration has other settings, or another pipeline or version, and was not "
    "used; run `authorcli calibrate` again.",
)
TOO_FEW_WRITERS = Notice(
    "too-few-writers",
    f"Fewer than {FEWEST_WRITERS} other writers are left without the case's own, so they were not "
    f"used; {_BRING}",
)
_GENRES_DIFFER = Notice(
    "genres-differ",
    "The known and questioned texts seem to be of different kinds, which makes one author look "
    "like two, so the ratio can only be weak; compare texts of one kind.",
)
_UNLIKE = {
    "unlike writers": Notice(
        "unlike-reference",
        f"The texts are unlike those of the other writers, so the ratio can only be weak; {_BRING}",
    ),
    "unlike circles": Notice(
        "unlike-shipped",
        f"The texts are unlike the shipped circles' texts, so the ratio can only be weak; {_BRING}",
    ),
    "none": Notice(
        "unlike-shipped",
        "No shipped statistics hold for this language, pipeline and typography, so the ratio can "
        f"only be weak; {_BRING}",
    ),
}
NEEDS_REFERENCE = Notice("needs-reference", f"For a more telling comparison, {_BRING}")


def about_ratio(ratio: Ratio) -> tuple[Notice, ...]:
    if not ratio.is_one_kind and ratio.situation != "none":
        return (_GENRES_DIFFER,)
    return (_UNLIKE[ratio.situation],) if ratio.situation in _UNLIKE else ()


def left_out(members: list[str]) -> tuple[Notice, ...]:
    message = (
        f"The shipped statistics do not know {', '.join(members)} with these settings; {_BRING}"
    )
    return (Notice("members-left-out", message),) if members else ()


def disagreement(leanings: Mapping[str, float], verdict_at: float) -> tuple[Notice, ...]:
    """Names the members that get halfway to a verdict, if some do so on each side."""
    same, different = (
        ", ".join(name for name, ratio in leanings.items() if sign * ratio >= verdict_at / 2)
        for sign in (1, -1)
    )
    message = f"The methods disagree. For one author: {same}. For two: {different}."
    return (Notice("methods-disagree", message),) if same and different else ()


def too_short(sizes: Mapping[str, int]) -> list[Notice]:
    return [
        Notice(
            "too-short",
            f"The {side} text has {size} words and punctuation marks that count. A comparison "
            f"needs {FEWEST_WORDS - size} more, and about {_AMPLE_WORDS[side] - size:,} more "
            "would make it telling.",
        )
        for side, size in sizes.items()
        if size < FEWEST_WORDS
    ]


def more_would_help(sizes: Mapping[str, int]) -> tuple[Notice, ...]:
    wanted = [
        f"{missing:,} more {side} words"
        for side, size in sizes.items()
        if (missing := round(_AMPLE_WORDS[side] - size, -2)) > 0
    ]
    message = f"About {' and '.join(wanted)} would make the comparison more telling."
    return (Notice("little-text", message),) if wanted else ()

"""What a verifier's entry point names, and the built-in ones."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from authorcli import plugins
from authorcli.syntax.parse import Parse


@dataclass(frozen=True)
class VerificationMethod:
    similarity: Callable[[Parse, Parse], float] | None = None
    """Of the known and the questioned text, on any scale. Higher favours one author.

    The built-in methods have none: they also read a cohort of other writers, in `scorer.py`.
    """
    needs_syntax: bool = False
    has_paper_preset: bool = False
    version: str = "1"
    """A calibration is not used once this differs from the one that made it."""


FUSION = VerificationMethod()
ISG = VerificationMethod(needs_syntax=True, has_paper_preset=True)
LAMBDAG = VerificationMethod(has_paper_preset=True)
IMPOSTORS = VerificationMethod(has_paper_preset=True)


def verification_method(name: str) -> VerificationMethod:
    plugin = plugins.find("verifier", name)
    method = plugin.load()
    if not isinstance(method, VerificationMethod) or not (method.similarity or plugin.is_built_in):
        raise plugin.broken("it is not a VerificationMethod with a similarity")
    return method


def similarity(name: str, known: Parse, unknown: Parse) -> float:
    plugin = plugins.find("verifier", name)
    with plugin.blamed():
        score = float(plugin.load().similarity(known, unknown))
    if not math.isfinite(score):
        raise plugin.broken(f"it gave the score {score}")
    return score

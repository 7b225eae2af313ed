"""A verifier: one writer's texts compress better together than two writers' do."""

import bz2

from authorcli import Parse, VerificationMethod


def similarity(known: Parse, unknown: Parse) -> float:
    """One minus the normalised compression distance."""
    texts = (known.text, unknown.text, known.text + unknown.text)
    first, second, both = (len(bz2.compress(each.encode())) for each in texts)
    return 1 - (both - min(first, second)) / max(first, second)


METHOD = VerificationMethod(similarity)

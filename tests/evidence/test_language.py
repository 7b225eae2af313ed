"""The language identifier is built from py3langid's model file, whose layout is not public."""

import pytest
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from authorcli.evidence.language import _identifier


def test_it_ranks_as_py3langids_own_loader_does(examples):
    public = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    letter = (examples / "questioned.txt").read_text(encoding="utf-8")
    for text in (letter, "Dat is niet waar.", "Δεν είναι αλήθεια", "no"):
        assert dict(_identifier().rank(text)) == pytest.approx(dict(public.rank(text)))

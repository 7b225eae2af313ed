"""The same words as short messages and as ten long texts: `python -m benchmarks.short_messages`.

Each writer's earlier messages are known. Their later ones are questioned, in runs and one by one.
"""

import gzip
import json
from collections import defaultdict
from statistics import fmean

import numpy as np

import authorcli
from authorcli.evidence.sources import require_all
from authorcli.inference.verification.metrics import auc
from authorcli.runtime.workers import batches
from benchmarks.common import heading, points, row
from recipes.data import DATA, PROJECT

_LONGEST_WORDS = 12
_WRITERS, _KNOWN_WORDS, _QUESTIONED_WORDS, _SINGLES = 10, 3000, 300, 30


def _words(text: str) -> int:
    return len(text.split())


def messages_by_writer(circle: str) -> dict[str, list[str]]:
    """Of the writers who have the most. A text of a chat holds a message on each line."""
    messages = defaultdict[str, list[str]](list)
    with gzip.open(DATA / "circles" / f"{circle}.jsonl.gz") as lines:
        for each in map(json.loads, lines):
            texts = (" ".join(line.split()[:_LONGEST_WORDS]) for line in each["text"].splitlines())
            messages[each["author"]] += [text for text in texts if text.lower() != text.upper()]
    ranked = sorted(messages, key=lambda writer: -sum(map(_words, messages[writer])))
    return {writer: messages[writer] for writer in ranked[:_WRITERS]}


def compare(circle: str) -> None:
    known, runs, singles = {}, [], []
    for writer, messages in messages_by_writer(circle).items():
        known[writer] = next(batches(messages, _words, _KNOWN_WORDS))
        later = messages[len(known[writer]) :]
        runs += [(writer, "\n\n".join(e)) for e in batches(later, _words, _QUESTIONED_WORDS)][:-1][
            :4
        ]
        singles += [(writer, each) for each in later[:_SINGLES]]
    long = {
        k: [*map("\n\n".join, batches(e, _words, _KNOWN_WORDS // 10))] for k, e in known.items()
    }
    questioned = [authorcli.Text(text) for _, text in runs + singles]
    for form, texts in (("messages", known), ("ten texts", long)):
        corpus = {writer: list(map(authorcli.Text, own)) for writer, own in texts.items()}
        authorcli.train(corpus, method="linear", project=PROJECT, language="en")
        answers = require_all(authorcli.attribute(questioned, project=PROJECT, language="en"))
        right = [
            a.ranking[0].author == w for a, (w, _) in zip(answers, runs + singles, strict=True)
        ]
        named = [a.author == w for a, (w, _) in zip(answers, runs, strict=False)]
        ratios = [
            each.log10_lr
            for own in corpus.values()
            for each in require_all(
                authorcli.verify(own, questioned[: len(runs)], project=PROJECT, language="en")
            )
        ]
        same = np.array([writer == truth for writer in corpus for truth, _ in runs])
        shares = map(fmean, (right[: len(runs)], named, right[len(runs) :]))
        row(circle, form, len(runs), *map(points, shares), f"{auc(same, np.array(ratios)):.3f}")


if __name__ == "__main__":
    heading("Circle", "Known as", "Runs", "Ranked first", "Named", "Single messages", "verify: AUC")
    for _circle in ("en_sms_nus", "en_irc_ubuntu"):
        compare(_circle)

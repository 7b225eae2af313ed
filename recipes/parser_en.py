"""Rebuild models/parser-en.onnx: `python -m recipes.parser_en`.

A teacher learns the treebanks and labels varied prose; the shipped student learns from both.
The teacher's work is kept in .cache/parser, so an interrupted run resumes. Delete it to start over.
"""

import pickle
import random
from collections import Counter
from collections.abc import Callable

import torch

from authorcli.runtime.hashing import Vocabulary
from recipes.data import MODELS, PROJECT
from recipes.parser_examples import (
    LONGEST_SENTENCE,
    Example,
    equal_length_batches,
    gold_examples,
    prose,
)
from recipes.parser_network import Tagger, to_onnx
from recipes.parser_teacher import Teacher
from recipes.parser_training import DEVICE, Trainer
from recipes.treebank import Sentence, bracket_f1, read_treebank, tags_from_spans, unpunctuated

ON_CPU = DEVICE.type == "cpu"
TEACHER_EPOCHS, TEACHER_BATCH_WORDS, TEACHER_RATE = 3 if ON_CPU else 8, 400, 2e-3
STUDENT_EPOCHS, STUDENT_BATCH_WORDS, STUDENT_RATE = 8 if ON_CPU else 30, 1200, 4e-3
# Drawn afresh each epoch, so that neither one narrow domain nor damaged text can dominate.
CRAFT_SHARE, UNPUNCTUATED_SHARE = 0.1, 0.08
MIN_FEATURE_COUNT, MAX_FEATURES, MIN_LABEL_COUNT = 5, 25_000, 10
WORK = PROJECT / "parser"


def main() -> None:
    torch.manual_seed(0)
    draw = random.Random(0)
    masc, craft = (
        [each for each in read_treebank(name, "train") if len(each.words) <= LONGEST_SENTENCE]
        for name in ("masc", "craft")
    )
    labels, dev = _labels(masc + craft), read_treebank("masc", "dev")
    plain, narrow, damaged, held_out = (
        gold_examples(each, labels) for each in (masc, craft, unpunctuated(masc), dev)
    )

    def gold() -> list[Example]:
        return [
            *plain,
            *draw.sample(narrow, int(CRAFT_SHARE * len(narrow))),
            *draw.sample(damaged, int(UNPUNCTUATED_SHARE * len(damaged))),
        ]

    def scorer(trainer: Trainer) -> Callable[[], float]:
        return lambda: bracket_f1(dev, trainer.predict(held_out))

    WORK.mkdir(exist_ok=True)
    if not (taught := WORK / "prose.pickle").exists():
        vocabulary = _vocabulary(plain)
        teacher = Trainer(Teacher(len(vocabulary), len(labels), ON_CPU), vocabulary, labels)
        teacher.tagger.to(DEVICE)
        if not (weights := WORK / "teacher.pt").exists():
            epochs = [
                equal_length_batches(gold(), TEACHER_BATCH_WORDS, draw)
                for _ in range(TEACHER_EPOCHS)
            ]
            teacher.fit(epochs, TEACHER_RATE, scorer(teacher))
            torch.save(teacher.tagger.state_dict(), weights)
        teacher.tagger.load_state_dict(torch.load(weights))
        teacher.tagger.get_submodule("encoder").bfloat16()
        sentences = list(prose(random.Random(0)))
        teacher.label(sentences)
        taught.write_bytes(pickle.dumps(sentences))

    torch.manual_seed(0)
    draw.seed(0)
    sentences = pickle.loads(taught.read_bytes())
    vocabulary = _vocabulary(sentences + gold())
    student = Trainer(Tagger(len(vocabulary), len(labels)).to(DEVICE), vocabulary, labels)
    epochs = [
        equal_length_batches(sentences + gold(), STUDENT_BATCH_WORDS, draw)
        for _ in range(STUDENT_EPOCHS)
    ]
    student.fit(epochs, STUDENT_RATE, scorer(student))
    columns = plain[0].features.shape[1]
    graph = to_onnx(student.tagger.cpu(), vocabulary, labels, columns)
    (MODELS / "parser-en.onnx").write_bytes(graph)


def _labels(sentences: list[Sentence]) -> list[str]:
    counts = Counter(
        tag.label for each in sentences for tag in tags_from_spans(each.spans, len(each.words))
    )
    return sorted(label for label, count in counts.items() if count >= MIN_LABEL_COUNT)


def _vocabulary(examples: list[Example]) -> Vocabulary:
    return Vocabulary.fit((each.features for each in examples), MIN_FEATURE_COUNT, MAX_FEATURES)


if __name__ == "__main__":
    main()

import re
from functools import partial, reduce

import numpy as np
import pytest

from authorcli.commands.attribute import attribute
from authorcli.commands.verify import verify


def occurrences(parse, pattern):
    words, flags = [each.lower() for each in parse.words], np.zeros(len(parse), bool)
    for at in range(len(words)):
        flags[at : at + len(pattern)] |= tuple(words[at : at + len(pattern)]) == pattern
    return flags


@pytest.fixture
def without(english, examples, tmp_path):
    """The questioned letter with some habits' words really deleted, to be read and parsed anew."""
    parse = english((examples / "questioned.txt").read_text())

    def write(flags):
        (tmp_path / "cut.txt").write_text(" ".join(each.text for each in parse.without(flags)))
        return tmp_path / "cut.txt"

    def pair(habits):
        cited = reduce(np.logical_or, (occurrences(parse, h.words) for h in habits if h.weight > 0))
        yield write(cited)
        for seed in range(3):
            others = np.random.default_rng(seed).choice(np.flatnonzero(~cited), cited.sum(), False)
            yield write(np.isin(np.arange(len(parse)), others))

    return pair


def test_removing_the_cited_habits_moves_an_attribution(trained, examples, without):
    def margin(result):
        found = explained.explanation
        return sum(each[found.supports] - each[found.against] for each in result.scores.values())

    (explained,) = attribute(examples / "questioned.txt", project=trained, explain=True)
    found = explained.explanation
    cited, *controls = (margin(attribute(p, project=trained)[0]) for p in without(found.habits))
    assert cited < min(margin(explained), *controls)
    assert (found.supports, found.survives_topic_hidden) == ("ashby", True)
    assert found.habits[0].known_rate > found.habits[0].reference_rate
    letter = " ".join((examples / "questioned.txt").read_text().split())
    assert all("".join(each.example) in letter for each in found.habits)
    assert " ".join("".join(each.text for each in found.passages).split()) == letter


def test_removing_the_cited_habits_moves_a_verification(examples, without):
    weigh = partial(verify, examples / "corpus" / "ashby", reference=examples / "members")
    (explained,) = weigh(examples / "questioned.txt", explain=True)
    habits = explained.explanation.habits
    cited, *controls = (weigh(path)[0].scores["masked"] for path in without(habits))
    assert cited < min(explained.scores["masked"], *controls)
    assert explained.explanation.survives_topic_hidden
    assert any(each.reference_rate for each in habits)


def test_explanations_are_printed_only_when_asked_for(cli, trained, examples):
    command = ("attribute", examples / "questioned.txt", "--project", trained)
    shown = " ".join(cli(*command, "--explain").out.split())
    assert all(each in shown for each in ("For ashby", "still points to ashby", "[ashby]"))
    assert cli(*command, "--report", "r.html", "--json").record["explanation"] is None


def test_rolling_follows_a_change_of_author(cli, examples, tmp_path):
    corpus = examples / "corpus"
    for path in corpus.glob("*/*.txt"):
        if path.stem not in ("gate", "water"):
            (folder := tmp_path / "corpus" / path.parent.name).mkdir(parents=True, exist_ok=True)
            (folder / path.name).write_text(path.read_text())
    parts = [corpus / name / f"{n}.txt" for name in ("kerr", "molina") for n in ("gate", "water")]
    (tmp_path / "joint.txt").write_text("\n\n".join(each.read_text() for each in parts))
    assert cli("train", "corpus", "--method", "linear").status == 0
    whole, *rows = cli("attribute", "joint.txt", "--rolling", "--window", "150").out.splitlines()
    assert whole.startswith("joint.txt\t")
    assert rows[0].startswith("joint.txt:1-150\t")
    assert re.fullmatch("(kerr){5,}(molina){5,}", "".join(each.split("\t")[3] for each in rows))

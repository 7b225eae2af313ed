"""The built-in plugins pass, and faulty ones are caught and disturb nothing else."""

import pytest

from authorcli import plugins
from authorcli.cli.tree import subcommand
from authorcli.commands.plugins.listing import checked_plugins

ENTRY_POINTS = """
[authorcli.commands]
explodes = exploding:command
train = faulty:command
plain = faulty:command
[authorcli.attributors]
absent = faulty_package.nowhere:METHOD
backwards = faulty:BACKWARDS
short = faulty:SHORT
unseeded = faulty:UNSEEDED
[authorcli.verifiers]
constant = faulty:CONSTANT
nan = faulty:NAN
crashing = faulty:CRASHING
[authorcli.representations]
blind = faulty:BLIND
fickle = faulty:FICKLE
failing = faulty:FAILING
[authorcli.readers]
odd = faulty:read
"""
FAULTY = """
import random
import numpy as np
from authorcli import AttributionMethod, Representation, VerificationMethod

class Classifier:
    def __init__(self, scores, noise=lambda: 0): self.score, self.noise = scores, noise
    def fit(self, texts, authors, seed): return {"noise": self.noise()}
    def scores(self, state, text): return self.score

BACKWARDS = AttributionMethod(classifier=Classifier(np.arange(3.0)))
SHORT = AttributionMethod(classifier=Classifier(np.zeros(2)))
UNSEEDED = AttributionMethod(classifier=Classifier(np.zeros(3), random.random))
CONSTANT = VerificationMethod(lambda known, unknown: 1)
NAN = VerificationMethod(lambda known, unknown: float("nan"))
CRASHING = VerificationMethod(lambda known, unknown: 1 / 0)
BLIND = Representation(lambda text: ["text"])
FICKLE = Representation(lambda text: [str(random.random())])
FAILING = Representation(lambda text: text.words[1:2][0])
def read(name, content): return "not an Extract"
def command(text: str): pass
"""
CAUSES = {
    "explodes": "SystemExit(1)",
    "train": "A built-in has that name",
    "plain": "not an Invocation",
    "absent": "faulty_package.nowhere, is missing",
    "backwards": "does not rank the true author first",
    "short": "one finite score for each author",
    "unseeded": "same model for the same seed",
    "constant": "does not score one author above two",
    "nan": "the score nan",
    "crashing": "'crashing' from faulty is broken (ZeroDivisionError",
    "blind": "different features for different texts",
    "fickle": "the same features every time",
    "failing": "'failing' from faulty is broken (IndexError",
    "odd": "did not return an Extract",
}


@pytest.fixture
def faulty(cli, tmp_path):
    """Importing either package leaves a mark."""
    mark = "open('imported', 'w')\n"
    for name, content in {
        "faulty-1.dist-info/METADATA": "Name: faulty\nVersion: 1\n",
        "faulty-1.dist-info/entry_points.txt": ENTRY_POINTS,
        "faulty.py": mark + FAULTY,
        "faulty_package/__init__.py": mark,
        "exploding.py": mark + "raise SystemExit(1)",
    }.items():
        (tmp_path / "site" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "site" / name).write_text(content)
    return lambda *arguments: cli(*arguments, env={"PYTHONPATH": str(tmp_path / "site")})


@pytest.mark.parametrize("kind", plugins.KINDS)
def test_the_built_in_ones_conform(kind):
    names = [each.name for each in plugins.registered(kind) if each.is_built_in]
    assert len(names) >= 4
    found = checked_plugins(names, subcommand)
    assert {each.name: each.problem for each in found} == dict.fromkeys(names)


def test_listing_imports_none_and_the_rest_still_work(faulty, examples, tmp_path):
    listed = faulty("plugins", "--json")
    problems = {each["name"] for each in listed.records if each["problem"]}
    assert (listed.status, problems) == (0, {"absent", "train"})
    assert "explodes" in faulty("--help").out
    assert faulty("train", examples / "corpus", "--method", "delta").status == 0
    assert not (tmp_path / "imported").exists()
    run = faulty("explodes", "--with", "anything")
    assert (run.status, run.err.count("\n")) == (2, 1)
    assert "from faulty is broken" in run.err


def test_the_suite_names_each_fault(faulty):
    run = faulty("plugins", "--check", "faulty", "--json")
    problems = {each["name"]: each["problem"] for each in run.records}
    assert (run.status, problems.keys()) == (2, CAUSES.keys())
    for name, cause in CAUSES.items():
        assert cause in problems[name]

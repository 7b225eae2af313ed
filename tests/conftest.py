import json
import os
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

from authorcli.evidence.normalise import normalise
from authorcli.runtime.workers import Workers
from authorcli.syntax.constituency import shipped_parser
from authorcli.syntax.parsing import Parser
from authorcli.syntax.pipelines import find_pipeline
from recipes.data import DATA

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

EXAMPLES = Path(__file__).parents[1] / "examples"


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def record(self):
        (only,) = self.records
        return only


def run_command(cwd, *arguments, stdin=b"", env=None, wrapper=()):
    done = subprocess.run(
        [*wrapper, sys.executable, "-m", "authorcli", *map(str, arguments)],
        cwd=cwd,
        input=stdin,
        capture_output=True,
        env=os.environ | (env or {}),
    )
    return Run(done.returncode, done.stdout.decode(), done.stderr.decode())


def start_command(cwd, *arguments, env=None):
    """In a process group of its own, as a shell's job is."""
    return subprocess.Popen(
        [sys.executable, "-m", "authorcli", *map(str, arguments)],
        cwd=cwd,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | (env or {}),
        start_new_session=True,
        # A test run that was started in the background would pass on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def wait_until(condition):
    for _ in range(12_000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


def as_lists(parse):
    return [list(each) for each in (vars(parse) | {"trees": ()} | vars(parse.trees)).values()]


@pytest.fixture(scope="session", autouse=True)
def _no_ambient_project():
    """Also fetches the English pipeline, whose announcement would otherwise land in some test."""
    for name in ("AUTHORCLI_PROJECT", "AUTHORCLI_PIPELINE"):
        os.environ.pop(name, None)
    find_pipeline("en")


@pytest.fixture
def cli(tmp_path):
    """Runs the real command in an empty directory."""
    return lambda *arguments, **options: run_command(tmp_path, *arguments, **options)


@pytest.fixture(scope="session")
def examples():
    return EXAMPLES


@pytest.fixture(scope="session")
def data():
    if not DATA.is_dir():
        pytest.skip("the benchmark corpora are absent; set AUTHORCLI_DATA")
    return DATA.resolve()


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    """A project holding the default model of the example corpus."""
    folder = tmp_path_factory.mktemp("trained")
    run = run_command(folder, "train", EXAMPLES / "corpus")
    assert run.status == 0, run.err
    return folder / ".authorcli"


@pytest.fixture(scope="session")
def english():
    parser = Parser(find_pipeline("en"), True, shipped_parser(), workers=Workers(1))
    return lambda text: next(parser([normalise(text)]))


@pytest.fixture(scope="session")
def notes(english):
    """The example corpus parsed, five texts per author."""
    paths = sorted((EXAMPLES / "corpus").glob("*/*.txt"))
    return [english(path.read_text(encoding="utf-8")) for path in paths]

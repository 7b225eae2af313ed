"""What release 0.1.0 wrote still opens, and answers as it did."""

import json
import tarfile

import pytest

from tests.conftest import run_command


@pytest.fixture(scope="module")
def case(tmp_path_factory, data):
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(data / "release-1.tar.gz") as archive:
        archive.extractall(folder, filter="data")
    return folder


def probabilities(result):
    return {each["author"]: each["probability"] for each in result["ranking"]}


def test_its_model_ranks_as_it_did(case):
    then = json.loads((case / "attribute.json").read_text())
    now = run_command(case, "attribute", "questioned.txt", "--json").record
    assert (now["verdict"], list(probabilities(now))) == (
        then["verdict"],
        list(probabilities(then)),
    )
    assert probabilities(now) == pytest.approx(probabilities(then), abs=1e-4)
    copy = run_command(case, "attribute", "corpus/kerr/gate.txt", "--json").record
    assert "known texts of kerr" in copy["warnings"][0]["message"]

"""What release 0.1.0 wrote still opens whole, and its model answers as it did.

format-1.tar.gz is a small project that the release made from the example corpus and from imaginary
writers, with its answers. The larger one is with the benchmark data.
"""

import json
import tarfile
from pathlib import Path

import numpy as np
import pytest

from authorcli.project.calibration_file import unpack_calibration
from tests.conftest import run_command

VERIFIED = {"small": ["known.txt", "same.txt"], "large": ["known", "same.txt", "other.txt"]}


@pytest.fixture(scope="module", params=VERIFIED)
def case(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param, numbered=False)
    if request.param == "small":
        path = Path(__file__).with_name("format-1.tar.gz")
    else:
        path = request.getfixturevalue("data") / "release-1.tar.gz"
    with tarfile.open(path) as archive:
        archive.extractall(folder, filter="data")
    return folder


def recorded(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def probabilities(result):
    return {each["author"]: each["probability"] for each in result["ranking"]}


def test_its_model_ranks_as_it_did_in_the_project_and_exported(case):
    (then,) = recorded(case / "attribute.json")
    assert run_command(case, "export", "exported.onnx").status == 0
    for options in ((), ("--model", "exported.onnx", "--project", "elsewhere")):
        now = run_command(case, "attribute", "questioned.txt", "--json", *options).record
        assert now.keys() >= then.keys()
        assert (now["verdict"], now["author"]) == (then["verdict"], then["author"])
        assert probabilities(now) == pytest.approx(probabilities(then), abs=1e-4)


def test_its_known_texts_are_still_recognised(case):
    copy = run_command(case, "attribute", "corpus/kerr/gate.txt", "--json").record
    assert "known texts of kerr" in copy["warnings"][0]["message"]


def test_its_calibration_keeps_every_writer_and_is_used(case):
    (path,) = (case / ".authorcli" / "calibrations").iterdir()
    written = np.load(path)
    writers = unpack_calibration(path.read_bytes(), str(path)).writers.writers
    assert len(writers) == sum(name.startswith("writer.") for name in written) / 7 >= 8
    assert all(np.array_equal(w.values, written[f"writer.{n}.2"]) for n, w in enumerate(writers))

    results = run_command(case, "verify", *VERIFIED[case.name], "--json").records
    for now, then in zip(results, recorded(case / "verify.json"), strict=True):
        assert now.keys() >= then.keys()
        assert now["calibration"] == f"fusion-default-en:{path.stem}"
        assert now["population"]["source"] == "project"
    assert results[0]["log10_lr"] > max([0, *(each["log10_lr"] for each in results[1:])])


def test_all_its_models_and_runs_are_listed(case):
    for kind in ("models", "runs"):
        stored = len(list((case / ".authorcli" / kind).iterdir()))
        listed = run_command(case, kind, "--json")
        assert (listed.status, len(listed.records)) == (0, stored)

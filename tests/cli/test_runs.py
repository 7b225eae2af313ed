import shutil

import pytest

from authorcli.project.directory import Project
from authorcli.project.runs import RunLog
from tests.conftest import run_command


@pytest.fixture
def case(tmp_path, examples):
    return shutil.copytree(examples, tmp_path / "case", ignore=shutil.ignore_patterns(".authorcli"))


def last_run(case):
    return run_command(case, "runs", "--json").records[-1]


def test_a_run_repeats_with_its_own_model_after_the_case_has_moved(case):
    run_command(case, "train", "corpus", "--method", "linear")
    trained = last_run(case)
    answer = run_command(case, "attribute", "questioned.txt").out
    attributed = last_run(case)
    assert attributed["first_lines"] == answer.splitlines()
    assert attributed["command_line"] == "authorcli attribute questioned.txt"
    run_command(case, "train", "corpus", "--method", "delta")
    moved = case.rename(case.with_name("moved"))
    index = (moved / ".authorcli" / "project.yaml").read_text()
    for each in (trained, attributed):
        check = ("runs", "check", each["id"][:8], "--project", "moved/.authorcli")
        assert run_command(moved.parent, *check).out == f"{each['id']}\tconfirmed\n"
    assert (moved / ".authorcli" / "project.yaml").read_text() == index
    assert len(run_command(moved, "runs").out.splitlines()) == 3


def test_a_check_fails_if_an_input_or_the_result_differs(case):
    run_command(case, "verify", "corpus/ashby", "questioned.txt", "--project", ".authorcli")
    name, log = last_run(case)["id"], RunLog(Project.locate(case / ".authorcli"))

    def failure(identifier=name):
        run = run_command(case, "runs", "check", identifier)
        assert (run.status, run.out) == (2, "")
        return run.err

    other = log.add(log.read(name)[1].model_copy(update={"results_sha256": "0"}))
    assert "gives other results now" in failure(other)
    shutil.copy(case / "corpus/kerr/gate.txt", case / "corpus/ashby/new.txt")
    assert "corpus/ashby/new.txt is new" in failure()
    (case / "questioned.txt").write_text("Other words.")
    assert "questioned.txt has changed" in failure()
    record = case / ".authorcli" / "runs" / f"{name}.json"
    record.write_text(record.read_text().replace("questioned", "other"))
    assert "was changed after it was written" in failure()
    listing = run_command(case, "runs")
    assert (listing.status, f"{name}\terror" in listing.out, other in listing.out) == (
        2,
        True,
        True,
    )

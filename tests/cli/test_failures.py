import shutil
import subprocess
import sys

import pytest
import torch

from authorcli import __main__ as entry


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def case(tmp_path, examples):
    shutil.copytree(examples / "corpus", tmp_path / "corpus")
    shutil.copytree(examples / "corpus" / "kerr", tmp_path / "solo" / "kerr")
    shutil.copytree(examples / "corpus", tmp_path / "spoilt")
    for folder in (tmp_path, tmp_path / "spoilt" / "kerr"):
        (folder / "binary.txt").write_bytes(bytes(range(256)) * 20)
    (tmp_path / "empty.txt").touch()
    (tmp_path / "typo.yaml").write_text("syntax_cnn: {dropuot: 0.1}")
    (tmp_path / "range.yaml").write_text("syntax_cnn: {dropout: 2}")
    return tmp_path


FAILURES = {
    "train nowhere": "nowhere does not exist",
    "train solo": "only one author, kerr",
    "train spoilt": "binary.txt is a binary file",
    "train corpus --config typo.yaml": "did you mean 'syntax_cnn.dropout'",
    "train corpus --config range.yaml": "'syntax_cnn.dropout' is not valid",
    "train corpus --language english": "not a known language",
    "train corpus --method linear --preset paper": "no paper preset",
    "attribute nowhere.txt": "nowhere.txt does not exist",
    "attribute empty.txt": "empty.txt is empty",
    "attribute binary.txt": "binary.txt is a binary file",
    "attribute corpus --model binary.txt": "not an authorcli model",
    "verify nowhere corpus/kerr": "nowhere does not exist",
    "verify corpus/kerr empty.txt": "empty.txt is empty",
    "verify corpus/kerr": "KNOWN and UNKNOWN",
    "parse binary.txt": "binary.txt is a binary file",
    "calibrate corpus --method isg --preset paper": "no PAN problems",
    "verify corpus/kerr corpus/ashby --preset paper": "No paper describes the fusion",
    "attribute corpus --report range.yaml": "is not an authorcli report",
    "attribute corpus --keep-typography": "trained without --keep-typography",
    "attribute corpus --parser-model x": "not trained with benepar",
    "runs check 0123456789abcdef": "has no runs whose id",
    "evaluate solo": "only one author",
}
if not torch.cuda.is_available():
    FAILURES |= {
        "train corpus --device cuda": "no CUDA",
        "attribute corpus --device cuda": "no CUDA",
    }


@pytest.mark.parametrize("command", FAILURES)
def test_one_sentence_status_2_and_an_untouched_project(cli, case, trained, command):
    shutil.copytree(trained, case / ".authorcli")
    before = snapshot(case)
    run = cli(*command.split())
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert FAILURES[command] in run.err
    assert snapshot(case) == before


@pytest.mark.parametrize("command", ["train solo", "attribute corpus", "export m.onnx"])
def test_a_failure_creates_no_project(cli, case, command):
    run = cli(*command.split())
    assert (run.status, run.err.count("\n")) == (2, 1)
    assert not (case / ".authorcli").exists()


def test_a_parents_project_does_not_answer(cli, case, trained):
    shutil.copytree(trained, case / ".authorcli")
    done = subprocess.run(
        [sys.executable, "-m", "authorcli", "attribute", "kerr"],
        cwd=case / "corpus",
        capture_output=True,
    )
    assert done.returncode == 2
    assert b"no model" in done.stderr


def test_usage_errors_are_status_2(cli):
    assert [cli(*each).status for each in ([], ["train"], ["verify", "--nonsense"])] == [2, 2, 2]


def test_only_debug_shows_a_traceback(cli):
    assert "Traceback" in cli("train", "nowhere", "--debug").err


@pytest.mark.parametrize("fault", ["ZeroDivisionError", "EOFError", "SystemExit(1)"])
def test_a_bug_cannot_pass_for_a_finding(fault):
    program = f"""
import authorcli.commands.verify as command
def verify(*_, **__): raise {fault}
command.iter_verify = verify
from {entry.__name__} import main
main()
"""
    done = subprocess.run([sys.executable, "-c", program, "verify", "a", "b"], capture_output=True)
    assert done.returncode == 2
    assert b"Traceback" not in done.stderr


def test_a_closed_pipe_ends_quietly(examples, tmp_path):
    command = [sys.executable, "-m", "authorcli", "parse", examples / "corpus"]
    with subprocess.Popen(
        command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize(
    ("closing", "cause"), [("<&-", "input is closed"), (">&-", "output is closed")]
)
def test_a_closed_stream_is_named_and_is_no_bug(cli, closing, cause):
    run = cli("inspect", "-", wrapper=("bash", "-c", f'"$@" {closing}', "-"))
    assert (run.status, cause in run.err, run.err.count("\n")) == (2, True, 1)

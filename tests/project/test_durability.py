"""Whatever happens to a command, the last good model answers and no finished work is lost."""

import json
import os
import shutil
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

import authorcli
from authorcli.commands.plugins.imaginary_writers import imaginary_writers
from authorcli.project.checkpoints import StoredCheckpoints
from authorcli.project.directory import Project
from authorcli.syntax.pipelines import find_pipeline
from tests.conftest import start_command, wait_until

BRIEF = {"syntax_cnn": {"max_epochs": 3, "max_epoch_steps": 8}}
LIMIT_FILES = (
    "import os, resource, sys; resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[1]),) * 2);"
    "os.execv(sys.argv[2], sys.argv[2:])"
)


@pytest.fixture
def project(trained, tmp_path):
    return shutil.copytree(trained, tmp_path / ".authorcli", ignore=shutil.ignore_patterns("runs"))


def answering_model(project, examples):
    (answer,) = authorcli.attribute(examples / "questioned.txt", project=project)
    assert answer.ranking[0].author == "ashby"
    return answer.signature.split("|")[1].removeprefix("model:")


def test_a_kill_at_any_write_leaves_a_whole_model(project, examples, tmp_path, monkeypatch):
    """A copy of the folder is what `kill -9` would leave at that moment."""
    old, copies, replace = Project.locate(project).index().model, [], Path.replace

    def copying(scratch, path):
        copies.append(shutil.copytree(project, tmp_path / str(len(copies)), copy_function=os.link))
        return replace(scratch, path)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", copying)
        new = authorcli.train(examples / "corpus", method="delta", project=project, jobs=1).model
    assert len(copies) >= 8
    assert {answering_model(each, examples) for each in copies} == {old}
    assert answering_model(project, examples) == new != old


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_training_resumes_to_the_same_model(cli, project, examples, tmp_path, stop):
    old = Project.locate(project).index().model
    (tmp_path / "long.yaml").write_text("syntax_cnn: {max_epochs: 8, patience: 8}")
    command = ("train", examples / "corpus", "--config", "long.yaml", "--json")
    with start_command(tmp_path, *command) as process:
        assert process.stderr.readline().startswith("epoch 1:")
        os.killpg(process.pid, stop)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == {signal.SIGKILL: -9, signal.SIGINT: 130}[stop]
    assert answering_model(project, examples) == old
    resumed = cli(*command)
    assert "Resuming" in resumed.err
    assert "epoch 1:" not in resumed.err
    assert not list((project / "checkpoints").iterdir())
    if stop == signal.SIGKILL:
        assert resumed.record["model"] == cli(*command).record["model"]


@pytest.mark.parametrize("uneven", [False, True], ids=["a final pass", "a network per fold"])
def test_resuming_after_every_checkpoint_repeats_nothing(project, examples, monkeypatch, uneven):
    corpus = {each.name: sorted(each.iterdir()) for each in (examples / "corpus").iterdir()}
    if uneven:
        corpus = {"ashby": corpus["ashby"] + corpus["molina"][:3], "kerr": corpus["kerr"][:2]}
    options = {"method": "syntax-cnn", "config": BRIEF, "project": project, "jobs": 1}
    saves, save = [], StoredCheckpoints.save
    monkeypatch.setattr(StoredCheckpoints, "save", lambda self, name, _: saves.append(name))
    whole, expected = authorcli.train(corpus, **options).model, sorted(saves)

    class StoppedError(Exception):
        pass

    def save_and_stop(self, name, arrays):
        save(self, name, arrays)
        saves.append(name)
        if name.startswith("network") and len(saves) % 2:
            raise StoppedError

    saves.clear()
    monkeypatch.setattr(StoredCheckpoints, "save", save_and_stop)
    for _ in expected:
        try:
            resumed = authorcli.train(corpus, **options).model
            break
        except StoppedError:
            pass
    assert (resumed, sorted(saves)) == (whole, expected)
    assert ("network-1" in expected) == uneven


def test_another_trainings_or_a_damaged_checkpoint_is_not_used(project, examples, monkeypatch):
    def train(**options):
        return authorcli.train(examples / "corpus", method="linear", project=project, **options)

    expected = train().model
    monkeypatch.setattr("authorcli.commands.train.delete", lambda path: None)
    train(config={"linear": {"penalty": 5}})
    assert train().model == expected
    for each in project.glob("checkpoints/*/*.npz"):
        content = bytearray(each.read_bytes())
        content[len(content) // 2] ^= 1
        each.write_bytes(content)
    assert train().model == expected


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_parsing_resumes_and_no_worker_outlives_the_command(cli, tmp_path, stop):
    writers = imaginary_writers(4, 60)
    rows = (json.dumps({"author": a, "text": t.text}) for a, own in writers.items() for t in own)
    (tmp_path / "corpus.jsonl").write_text("\n".join(rows))
    command = ("train", "corpus.jsonl", "--parse-only", "--jobs", "2")

    def stored():
        return {each: each.stat().st_ino for each in tmp_path.glob(".*/parses/*-v1/[!.]*")}

    with start_command(tmp_path, *command) as process:
        wait_until(stored)
        workers = psutil.Process(process.pid).children()
        (os.kill if stop == signal.SIGKILL else os.killpg)(process.pid, stop)
        complaints = process.stderr.read()  # Ends only once the workers have closed it too.
    before = stored()
    assert len(workers) >= 2
    assert stop == signal.SIGKILL or (process.returncode, complaints) == (130, "")
    assert cli(*command).status == 0
    assert len(before) < len(stored()) == 240
    assert before.items() <= stored().items()


@pytest.mark.parametrize("room", [0, 1_000_000])
def test_a_full_disk_fails_training_but_not_answering(cli, project, examples, tmp_path, room):
    old = Project.locate(project).index().model
    full = {
        "wrapper": (sys.executable, "-c", LIMIT_FILES, str(room)),
        "env": {"AUTHORCLI_CACHE": str(tmp_path / "cache"), "AUTHORCLI_PIPELINE": pipeline()},
    }
    failed = cli("train", examples / "corpus", "--method", "linear", **full)
    assert (failed.status, failed.err.count("\n")) == (2, 1)
    assert "free space" in failed.err
    answered = cli("attribute", "-", "--json", stdin=b"A text that has no stored parse.", **full)
    assert (answered.status, old in answered.record["signature"]) == (0, True)
    assert [each["id"] for each in cli("models", "--json").records] == [old]
    assert not list(tmp_path.rglob("*.part"))


def pipeline():
    return str(find_pipeline("en").folder)


def test_eight_commands_at_once_lose_no_record(cli, examples, tmp_path):
    for name, same in (("a", "Y"), ("b", "N")):
        (tmp_path / "pan" / name).mkdir(parents=True)
        shutil.copy(examples / "corpus/ashby/gate.txt", tmp_path / "pan" / name / "known01.txt")
        shutil.copy(examples / "questioned.txt", tmp_path / "pan" / name / "unknown.txt")
        with (tmp_path / "pan" / "truth.txt").open("a") as truth:
            truth.write(f"{name} {same}\n")
    commands = [
        *(("train", examples / "corpus", "--method", each) for each in ("linear", "delta")),
        ("calibrate", "pan", "--method", "isg", "--preset", "paper"),
        *[("verify", examples / "corpus/ashby", examples / "questioned.txt")] * 5,
    ]
    with ThreadPoolExecutor(8) as threads:
        runs = list(threads.map(lambda each: cli(*each, "--project", "new"), commands))
    assert [each.status for each in runs] == [0] * 3 + [3] * 5
    assert len(cli("runs", "--project", "new").out.splitlines()) == 8
    project = Project.locate(tmp_path / "new")
    assert (len(project.model_ids()), len(project.index().calibrations)) == (2, 1)
    assert project.index().model in project.model_ids()


def test_changes_to_the_index_at_once_are_all_kept(tmp_path):
    project = Project.locate(tmp_path / "new")
    project.create()
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda n: project.add_calibration(str(n), bytes(n)), range(64)))
    assert len(project.index().calibrations) == 64


def test_a_read_only_project_answers(cli, project, examples):
    if os.geteuid() == 0 and not shutil.which("setpriv"):
        pytest.skip("root can write anywhere, and setpriv is not here to stop it")
    unprivileged = ("setpriv", "--bounding-set=-dac_override") * (os.geteuid() == 0)
    shutil.rmtree(project / "parses")
    paths = [project, *project.rglob("*")]
    for each in paths:
        each.chmod(0o500)
    run = cli("attribute", examples / "questioned.txt", wrapper=unprivileged)
    assert (run.status, run.out.split("\t")[3]) == (0, "ashby")
    assert "was not recorded" in run.err
    assert sorted(paths[1:]) == sorted(project.rglob("*"))


def test_a_damaged_language_cache_is_rebuilt(cli, examples, tmp_path):
    command, env = ("inspect", examples / "questioned.txt"), {"AUTHORCLI_CACHE": str(tmp_path)}
    expected = cli(*command, env=env).out
    (unpacked,) = tmp_path.glob("languages/*")
    whole = unpacked.read_bytes()
    unpacked.write_bytes(whole[:1000] + bytes(10**6) + whole[1000 + 10**6 :])
    assert cli(*command, env=env).out == expected
    assert unpacked.read_bytes() == whole

"""`models`, `clean` and `doctor`."""

import os
import shutil

import pytest

from authorcli.project.directory import Project


@pytest.fixture
def project(trained, tmp_path):
    return shutil.copytree(trained, tmp_path / ".authorcli")


def test_models_are_listed_selected_and_removed(cli, project, examples):
    def listed():
        return [(each["id"], each["is_current"]) for each in cli("models", "--json").records]

    first = Project.locate(project).index().model
    second = cli("train", examples / "corpus", "--method", "delta", "--json").record["model"]
    assert listed() == [(first, False), (second, True)]
    assert cli("models", "use", first[:6]).out.startswith(f"{first}\tyes\t")
    assert first in cli("attribute", examples / "questioned.txt", "--json").record["signature"]
    for wrong in (("use",), ("remove", ""), ("remove", ".."), ("remove", "*"), ("list", first)):
        assert cli("models", *wrong).status == 2
    assert cli("models", "remove", first).status == 0
    assert listed() == [(second, False)]
    assert [each.name for each in (project / "models").iterdir()] == [second]
    assert "no model" in cli("attribute", examples / "questioned.txt").err
    (project / "models" / second / "model.onnx").write_bytes(b"damaged")
    assert "damaged" in cli("models", "use", second).err


def test_clean_deletes_only_what_can_be_made_again(cli, project, examples, tmp_path):
    def kept():
        return {each for each in project.rglob("*") if each.is_file()}

    answer = cli("attribute", examples / "questioned.txt").out
    precious = {each for each in kept() if "parses" not in each.parts}
    for name in (
        "checkpoints/0123456789ab/words.npz",
        "models/0123456789ab/texts.jsonl.gz",
        "runs/.a.part",
    ):
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_bytes(b"12345")
    for abandoned in ("models/0123456789ab", "runs/.a.part"):
        os.utime(project / abandoned, (0, 0))
    (tmp_path / "home" / "notes").mkdir(parents=True)
    (tmp_path / "home" / "notes" / "case.txt").touch()
    shutil.copytree(project / "parses", tmp_path / "home", dirs_exist_ok=True)
    shutil.rmtree(project / "parses")
    (project / "parses").symlink_to(tmp_path / "home")
    (in_use := project / ".b.part").touch()
    freed = {each["what"]: each["bytes"] for each in cli("clean", "--json").records}
    assert (freed["checkpoints"], freed["unfinished files"]) == (5, 10)
    assert freed["parses"] > 0
    assert kept() == precious | {in_use}
    assert [each.name for each in (tmp_path / "home").rglob("*")] == ["notes", "case.txt"]
    assert cli("attribute", examples / "questioned.txt").out == answer
    (tmp_path / "mine" / "parses" / "notes").mkdir(parents=True)
    assert "not a project" in cli("clean", "--project", "mine").err
    assert (tmp_path / "mine" / "parses" / "notes").exists()


def test_doctor_tells_what_is_here_absent_and_broken(cli, project, tmp_path):
    def health(**options):
        run = cli("doctor", "--json", **options)
        return run.status, {each["name"]: each["health"] for each in run.records}

    status, found = health()
    assert (status, found["spacy"], found["pipeline en"], found["project"]) == (0, "ok", "ok", "ok")
    assert "cuda for training" in found
    Project.locate(project).model_path().write_bytes(b"damaged")
    status, found = health(env={"AUTHORCLI_CACHE": str(tmp_path / "empty")})
    assert (status, found["pipeline en"], found["project"]) == (2, "absent", "broken")

import re
import shutil

import numpy as np
import onnx
import pytest

from authorcli.errors import AuthorcliError
from authorcli.project.directory import Project
from authorcli.project.model_file import read_model_file, seal, unpack


@pytest.fixture(scope="module")
def content(trained):
    return read_model_file(Project.locate(trained).model_path())


def unsealed(content):
    model = onnx.load_from_string(content)
    del model.metadata_props[-1]
    return model


def test_the_file_is_valid_onnx_with_everything_inside(content):
    model = onnx.load_from_string(content)
    onnx.checker.check_model(model, full_check=True)
    keys = {each.key.removeprefix("authorcli.") for each in model.metadata_props if each.value}
    assert keys == {
        "format",
        "card",
        "encoders",
        "fusion",
        "open_set",
        "formulas",
        "parser",
        "sha256",
    }


def test_the_file_holds_no_word_of_the_corpus(content):
    assert not re.search(b"committee|treasurer|bonfires|honestly|stopcock", content)


def test_a_flipped_bit_is_refused_by_name(content, tmp_path):
    damaged = bytearray(content)
    damaged[len(damaged) // 3] ^= 1
    (tmp_path / "m.onnx").write_bytes(damaged)
    with pytest.raises(AuthorcliError, match=r"m\.onnx is damaged"):
        read_model_file(tmp_path / "m.onnx")


def test_a_newer_format_is_refused(content):
    model = unsealed(content)
    model.metadata_props[0].value = "3"
    with pytest.raises(AuthorcliError, match="model format 3"):
        unpack(seal(model.SerializeToString()), "m.onnx")


def test_a_model_cannot_read_another_file(content, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    model = unsealed(content)
    tensor = max(model.graph.initializer, key=lambda each: np.prod(each.dims))
    (tmp_path / "private.bin").write_bytes(tensor.raw_data)
    onnx.external_data_helper.set_external_data(tensor, "private.bin")
    tensor.ClearField("raw_data")
    with pytest.raises(AuthorcliError, match="not an authorcli model"):
        unpack(seal(model.SerializeToString()), "m.onnx")


def test_a_project_is_private_and_ignores_itself(trained):
    assert trained.stat().st_mode & 0o777 == 0o700
    assert (trained / ".gitignore").read_text() == "*\n"


def test_a_folder_of_other_things_does_not_become_a_project(tmp_path):
    (tmp_path / "evidence.txt").touch()
    with pytest.raises(AuthorcliError, match="not a project"):
        Project.locate(tmp_path).create()
    assert [each.name for each in tmp_path.iterdir()] == ["evidence.txt"]


@pytest.mark.parametrize(
    ("index", "cause"),
    [("format: 2", "project format 2"), ("[", "damaged"), ("model: ../x", "damaged")],
)
def test_a_newer_or_damaged_project_is_refused(trained, tmp_path, index, cause):
    shutil.copytree(trained, tmp_path / "copy")
    (tmp_path / "copy" / "project.yaml").write_text(index)
    with pytest.raises(AuthorcliError, match=cause):
        Project.locate(tmp_path / "copy").model_path()

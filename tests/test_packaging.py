"""The wheel, in an environment of its own that holds only the dependencies that it declares."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from importlib.metadata import distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
SOURCES = ("authorcli", "models", "man", "completions")
FILES = ("pyproject.toml", "README.md", "LICENSE", "NOTICE")
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}


def link_dependencies(package, site, extras=("",), seen=None):
    """Linking this environment's copies spares downloading torch again."""
    seen = set() if seen is None else seen
    for need in map(Requirement, package.requires or ()):
        is_wanted = not need.marker or any(need.marker.evaluate({"extra": e}) for e in extras)
        if is_wanted and (need.name, *need.extras) not in seen:
            seen.add((need.name, *need.extras))
            found = distribution(need.name)
            for top in {each.parts[0] for each in found.files} - {"..", "__pycache__"}:
                if not (site / top).exists():
                    (site / top).symlink_to(found.locate_file(top))
            link_dependencies(found, site, ("", *need.extras), seen)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    for name in SOURCES:
        shutil.copytree(ROOT / name, folder / "source" / name)
    for name in FILES:
        shutil.copy(ROOT / name, folder / "source")
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, folder / "source"]
    subprocess.run(build, check=True, capture_output=True)
    shutil.rmtree(folder / "source")
    venv.create(prefix := folder / "env")
    pip = [sys.executable, "-m", "pip", "--python", prefix / "bin" / "python", "install"]
    subprocess.run([*pip, "--quiet", "--no-deps", "--no-index", *folder.glob("*.whl")], check=True)
    site = Path(sysconfig.get_path("purelib", vars={"base": prefix}))
    link_dependencies(distribution("authorcli"), site)
    return prefix


def test_the_wheel_works_outside_the_checkout_in_an_ascii_locale(prefix, examples, tmp_path):
    def run(*arguments):
        done = subprocess.run(
            [prefix / "bin" / "authorcli", *arguments],
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | ASCII_LOCALE | {"PYTHONPATH": ""},
        )
        assert done.returncode in (0, 3), done.stderr
        return done.stdout

    shutil.copytree(examples / "corpus", tmp_path / "corpus")
    (tmp_path / "corpus" / "ashby").rename(tmp_path / "corpus" / "Åsa")
    shutil.copy(examples / "questioned.txt", tmp_path / "lettre à.txt")
    run("train", "corpus")
    answer = run("attribute", "lettre à.txt", "--report", "r.html").split("\t")
    assert (answer[0], answer[3]) == ("lettre à.txt", "Åsa")
    assert "Åsa" in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "fusion-default-en:shipped" in run("verify", "corpus/Åsa", "lettre à.txt", "--json")
    assert "\tbroken\t" not in run("doctor")

    shipped = {each.name for each in prefix.glob("lib/*/site-packages/authorcli*/**/*")}
    assert {"py.typed", "parser-en.md", "LICENSE", "NOTICE"} <= shipped
    for folder in ("man", "completions"):
        assert {each.name for each in (ROOT / folder).iterdir()} <= {
            each.name for each in prefix.glob("share/**/*")
        }

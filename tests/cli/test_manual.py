"""The help, the man pages in `man`, and the completions in the real shells."""

import os
import pty
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from authorcli import plugins
from authorcli.cli.manual import generated_files

ROOT = Path(__file__).parents[2]
COMMANDS = plugins.names("command")
COMPLETED = {
    "attr": "attribute",
    "train --method sy": "train --method syntax-cnn",
    "verify --method la": "verify --method lambdag",
    "evaluate --method imp": "evaluate --method impostors",
    "parse --format co": "parse --format conllu",
    "attribute --clo": "attribute --closed-set",
    "attribute que": "attribute questioned.txt",
    "verify known/ que": "verify known/ questioned.txt",
    "attribute --model mo": "attribute --model model.onnx",
    "train --config se": "train --config settings.yaml",
    "models rem": "models remove",
}
SET_UP = {
    "bash": (["bash", "--norc", "-i"], f"source '{ROOT}/completions/authorcli.bash'"),
    "zsh": (
        ["zsh", "-f", "-i"],
        f"bindkey -e; fpath=('{ROOT}/completions' $fpath); autoload compinit; compinit -u -D",
    ),
}


def installed(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


@pytest.fixture
def shell_options(tmp_path):
    for name in ("questioned.txt", "model.onnx", "settings.yaml"):
        (tmp_path / name).touch()
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return {"cwd": tmp_path, "env": os.environ | {"PATH": path, "HOME": str(tmp_path)}}


def test_man_pages_and_completions_are_current():
    stored = {
        path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
        for folder in ("man", "completions")
        for path in (ROOT / folder).iterdir()
    }
    assert stored == generated_files(), "run `make manual`"


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_ends_with_an_example_and_imports_nothing_heavy(cli, command):
    run = cli(*command.split(), "--help", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert run.out.splitlines()[-1].strip().startswith(f"Example: authorcli {command}")
    imported = {line.rpartition("|")[2].strip() for line in run.err.splitlines()}
    assert "typer" in imported
    assert not imported & {"numpy", "rich.console"}


@installed("man")
@pytest.mark.parametrize("page", ["authorcli", *(f"authorcli-{each}" for each in COMMANDS)])
def test_man_shows_each_page_without_complaint(page):
    shown = subprocess.run(["man", ROOT / "man" / f"{page}.1"], capture_output=True, text=True)
    assert shown.stderr == ""
    assert {"NAME", "SYNOPSIS", "OPTIONS", "EXIT STATUS", "EXAMPLE"} <= {*shown.stdout.split("\n")}


@pytest.mark.parametrize("shell", [pytest.param(each, marks=installed(each)) for each in SET_UP])
def test_tab_completes_commands_options_methods_and_paths(shell, shell_options, tmp_path):
    command, set_up = SET_UP[shell]
    terminal, its_end = pty.openpty()
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], its_end)
    with subprocess.Popen(command, **streams, **shell_options, start_new_session=True):
        os.close(its_end)
        # Ctrl-A goes to the line's start, to write the completed line to a file.
        lines = [set_up, *(f"authorcli {each}\t\x01echo >>lines " for each in COMPLETED), "exit"]
        os.write(terminal, "".join(f"{each}\n" for each in lines).encode())
        with suppress(OSError):
            while os.read(terminal, 4096):
                pass
    os.close(terminal)
    expected = [f"authorcli {each}" for each in COMPLETED.values()]
    assert (tmp_path / "lines").read_text().splitlines() == expected


@installed("fish")
def test_fish_completes_them_too(shell_options):
    asks = "; ".join(f"complete -C 'authorcli {each}'" for each in COMPLETED)
    script = f"source '{ROOT}/completions/authorcli.fish'; {asks}"
    offered = subprocess.check_output(["fish", "-c", script], text=True, **shell_options)
    assert [line.split("\t")[0] for line in offered.splitlines()] == [
        each.split()[-1] for each in COMPLETED.values()
    ]

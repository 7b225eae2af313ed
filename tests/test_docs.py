"""The manual against the product."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from authorcli import plugins
from authorcli.commands.plugins.imaginary_writers import imaginary_writers
from authorcli.settings import Settings
from tests import containers
from tests.conftest import run_command

ROOT = Path(__file__).parents[1]
FIVE = ["Bea Muster", "Kim", "Lee", "Mo", "+44 7700 900123"]
PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    *ROOT.glob("docs/*.md"),
    *ROOT.glob("[em]*/*.md"),
]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.M | re.S)


def run_commands(name, folder):
    """Every `authorcli` line of a page, in order, in a real shell."""
    lines = re.findall(r"^authorcli .*", "".join(blocks(name, "sh")), re.M)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for line in lines:
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", line],
            cwd=folder,
            env=os.environ | {"PATH": path},
            capture_output=True,
            text=True,
        )
        answers = (0, 1, 3) if line.startswith("authorcli verify") else (0,)
        assert (done.returncode in answers, bool(done.stdout)) == (True, True), line + done.stderr
    return len(lines)


def test_the_readmes_commands_run(examples, tmp_path):
    shutil.copytree(examples / "corpus", tmp_path / "corpus")
    shutil.copytree(examples / "corpus" / "ashby", tmp_path / "known")
    letter = (examples / "questioned.txt").read_text(encoding="utf-8")
    (tmp_path / "doc.docx").write_bytes(containers.docx(letter.split("\n\n")))
    for writer, texts in imaginary_writers(8, 2).items():
        (tmp_path / "others" / writer).mkdir(parents=True)
        for each in texts:
            (tmp_path / "others" / writer / f"{each.id}.txt").write_text(each.text)
    (tmp_path / "chat.txt").write_bytes(containers.whatsapp(chat_of(FIVE, 0, 4)))
    assert run_commands("README.md", tmp_path) >= 4
    assert (tmp_path / "doc.html").is_file()


def chat_of(names, first_day, last_day):
    """Each sentence of the imaginary writers is a message."""
    return [
        (day + 1, name, sentence.strip())
        for day in range(first_day, last_day)
        for name, own in zip(names, imaginary_writers(5, 12).values(), strict=False)
        for sentence in re.findall(r"[^.!]+[.!]+", own[day].text)
    ]


def test_a_chat_of_five_people_is_trained_on_pooled_and_verified(tmp_path):
    (tmp_path / "group.txt").write_bytes(containers.whatsapp(chat_of(FIVE, 0, 10)))
    (tmp_path / "anon.txt").write_bytes(containers.whatsapp(chat_of(["Unknown", "Kim"], 10, 12)))
    assert run_commands("docs/conversations.md", tmp_path) == 5
    runs = run_command(tmp_path, "runs", "--json").records
    answers = {each["command_line"]: each["first_lines"] for each in runs}
    unknown, kim = (line.split("\t") for line in answers["authorcli attribute anon.txt --pool"])
    assert (unknown[:3], kim[0], kim[3]) == (["Unknown", "attributed", "Bea Muster"], "Kim", "Kim")


def test_the_tutorials_commands_run(examples, tmp_path):
    """On stand-ins, so that no corpus is needed. test_real_corpora.py has the real papers."""
    for ours, theirs in {"ashby": "madison", "kerr": "hamilton", "molina": "jay"}.items():
        shutil.copytree(examples / "corpus" / ours, tmp_path / "corpus" / theirs)
    for name in ("disputed/57.txt", "joint/20.txt"):
        (tmp_path / name).parent.mkdir()
        shutil.copy(examples / "questioned.txt", tmp_path / name)
    assert run_commands("docs/tutorial.md", tmp_path) >= 8


def test_the_python_examples_run(examples, tmp_path):
    shutil.copytree(examples, tmp_path / "examples")
    program = "\n".join(blocks("docs/python.md", "python"))
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert "characters ashby" in printed


def test_every_setting_and_command_is_documented():
    documented = re.findall(r"^\| `(\w+\.\w+)`", page("docs/settings.md"), re.M)
    assert sorted(documented) == sorted(
        f"{name}.{key}" for name, section in Settings() for key, _ in section
    )
    listed = re.findall(r"^\| `(\w+)", page("docs/commands.md").partition("\n## ")[0], re.M)
    assert sorted(listed) == plugins.names("command")


@pytest.mark.parametrize("source", PAGES, ids=lambda each: str(each.relative_to(ROOT)))
def test_links_lead_somewhere(source):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page(source)):
        headings = re.findall(r"^#+ (.*)", page(source.parent / file if file else source), re.M)
        assert not anchor or anchor in [each.lower().replace(" ", "-") for each in headings]

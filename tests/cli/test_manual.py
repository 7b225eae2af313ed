from pathlib import Path

from authorcli.cli.manual import generated_files

ROOT = Path(__file__).parents[2]


def test_man_pages_and_completions_are_current():
    stored = {
        path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
        for folder in ("man", "completions")
        for path in (ROOT / folder).iterdir()
    }
    assert stored == generated_files(), "run `make manual`"


def test_the_shell_can_complete_a_method(cli):
    env = {
        "_AUTHORCLI_COMPLETE": "complete_bash",
        "COMP_WORDS": "authorcli train --method sy",
        "COMP_CWORD": "3",
    }
    assert cli(env=env).out.split() == ["syntax-cnn"]

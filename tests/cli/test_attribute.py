import hashlib
import json
import os
import pty
import subprocess
import sys

import pytest

SPANISH = (
    "La semana pasada fuimos al huerto con los vecinos y encontramos la puerta abierta. Nadie sabe "
    "quién la dejó así, pero faltaban varias herramientas y el presidente "
    "prometió cambiar la cerradura."
)


def test_json_follows_the_contract(cli, trained, examples):
    letter = examples / "questioned.txt"
    run = cli("attribute", letter, "--project", trained, "--json")
    result = run.record
    assert (run.status, run.err) == (0, "")
    assert (result["id"], result["verdict"], result["author"]) == (
        str(letter),
        "attributed",
        "ashby",
    )
    assert result["sha256"] == hashlib.sha256(letter.read_bytes()).hexdigest()
    probabilities = [each["probability"] for each in result["ranking"]]
    assert len(probabilities) == 3
    assert probabilities == sorted(probabilities, reverse=True)
    assert sum(probabilities) == pytest.approx(1)
    assert result["p_none"] < 0.5
    assert result["warnings"] == []
    assert result["signature"].startswith("ensemble|model:")


def test_piped_output_is_one_line_per_document(cli, trained, examples):
    stdin = (examples / "questioned.txt").read_bytes()
    run = cli("attribute", "-", stdin=stdin, env={"AUTHORCLI_PROJECT": str(trained)})
    *cells, probability = run.out.removesuffix("\n").split("\t")
    assert cells == ["-", "attributed", "ashby", "ashby"]
    assert 0.9 <= float(probability) < 1


def test_an_export_answers_the_same_elsewhere_without_torch(cli, trained, examples, tmp_path):
    letter = examples / "questioned.txt"
    assert cli("export", "m.onnx", "--project", trained).status == 0
    run = cli(
        "attribute", letter, "--model", "m.onnx", "--json", env={"PYTHONPROFILEIMPORTTIME": "1"}
    )
    at_home = cli("attribute", letter, "--project", trained, "--json").record
    assert run.record | {"warnings": []} == at_home
    assert [each["code"] for each in run.record["warnings"]] == ["checks-skipped"]
    imported = {line.rpartition("|")[2].strip() for line in run.err.splitlines()}
    assert "onnxruntime" in imported
    assert not imported & {"torch._C", "numba", "scipy", "onnx"}
    assert [each.name for each in tmp_path.iterdir()] == ["m.onnx"]


def test_export_overwrites_only_a_model(cli, trained, tmp_path):
    (tmp_path / "letter.txt").write_text("Evidence.")
    assert cli("export", "letter.txt", "--project", trained).status == 2
    assert (tmp_path / "letter.txt").read_text() == "Evidence."
    assert [cli("export", "m.onnx", "--project", trained).status for _ in range(2)] == [0, 0]


def test_a_batch_answers_around_what_it_cannot_judge(cli, trained, examples, tmp_path):
    texts = {
        "letter": (examples / "questioned.txt").read_text(),
        "short": "I regret that it must be so; nevertheless, I shall.",
        "blank": " ",
        "spanish": SPANISH,
    }
    rows = (json.dumps({"id": name, "text": text}) for name, text in texts.items())
    (tmp_path / "batch.jsonl").write_text("\n".join(rows))
    run = cli("attribute", "missing.txt", "batch.jsonl", "--project", trained, "--json")
    missing, letter, short, blank, spanish = run.records
    assert run.status == 2
    assert set(missing) == set(blank) == {"id", "error"}
    assert (letter["id"], letter["verdict"]) == ("letter", "attributed")
    for result, code in ((short, "too-short"), (spanish, "other-language")):
        assert (result["verdict"], result["author"], len(result["ranking"])) == (
            "inconclusive",
            None,
            3,
        )
        assert [each["code"] for each in result["warnings"]] == [code]


def test_a_file_name_stays_text(cli, trained, examples, tmp_path):
    name = "=SUM(1)\t[red]\x1b[2J.txt"
    (tmp_path / name).write_bytes((examples / "questioned.txt").read_bytes())
    cells = cli("attribute", name, "--project", trained).out.split("\t")
    assert (len(cells), cells[0]) == (5, r"'=SUM(1)\t[red]\x1b[2J.txt")
    screen = on_a_terminal(tmp_path, "attribute", name, "--project", trained)
    assert r"[red]\x1b[2J.txt" in screen
    assert "\x1b[2J" not in screen


def on_a_terminal(cwd, *arguments):
    reader, terminal = pty.openpty()
    env = os.environ | {"NO_COLOR": "1", "TERM": "xterm", "COLUMNS": "200"}
    command = [sys.executable, "-m", "authorcli", *map(str, arguments), "--quiet"]
    subprocess.run(command, cwd=cwd, stdout=terminal, env=env)
    os.close(terminal)
    with os.fdopen(reader, "rb", buffering=0) as screen:
        return screen.read(1 << 16).decode()


def test_terminal_reports_open_with_a_sentence(trained, examples):
    screen = on_a_terminal(examples, "attribute", "questioned.txt", "--project", trained)
    assert "The style of questioned.txt points to ashby." in screen.splitlines()[0]
    assert "█" in screen
    assert "\x1b[36m" not in screen
    screen = on_a_terminal(
        examples, "verify", "corpus/ashby", "questioned.txt", "--project", trained
    )
    assert "as likely if the known author wrote it" in screen.splitlines()[0]
    assert "lambdag" in screen
    assert "ROOT -root->" in screen


def test_settings_can_change_the_rule(cli, trained, examples, tmp_path):
    (tmp_path / "strict.yaml").write_text("verdict: {min_probability: 0.999}")
    run = cli(
        "attribute", examples / "questioned.txt", "--project", trained, "--config", "strict.yaml"
    )
    assert run.out.split("\t")[1:3] == ["inconclusive", "-"]

import functools
import http.server
import shutil
import threading

import pytest

from authorcli.errors import AuthorcliError
from authorcli.project.parse_cache import ParseCache
from authorcli.syntax import parsing
from authorcli.syntax.constituency import shipped_parser
from authorcli.syntax.parsing import Parser
from authorcli.syntax.pipelines import find_pipeline
from tests.conftest import as_lists, start_command, wait_until


def test_offline_says_how_to_supply_a_missing_pipeline(cli, tmp_path):
    run = cli(
        "parse", "-", "--offline", stdin=b"This is English.", env={"AUTHORCLI_CACHE": str(tmp_path)}
    )
    assert run.status == 2
    assert "authorcli download en" in run.err
    assert "--pipeline" in run.err
    assert not (tmp_path / "pipelines").exists()


def test_a_named_or_installed_pipeline_needs_no_download(cli, tmp_path):
    folder, empty = find_pipeline("en").folder, {"AUTHORCLI_CACHE": str(tmp_path / "empty")}
    named = cli(
        "parse", "-", "--offline", "--pipeline", folder, stdin=b"This is English.", env=empty
    )
    package = tmp_path / "site" / "en_core_web_sm"
    shutil.copytree(folder, package / folder.name)
    (package / "__init__.py").touch()
    env = empty | {"PYTHONPATH": str(package.parent)}
    installed = cli("parse", "-", "--offline", stdin=b"This is English.", env=env)
    assert named.out == installed.out != ""


def test_a_download_is_announced_and_dropped_if_its_checksum_fails(cli, tmp_path):
    served = tmp_path / "channel" / "noarch"
    served.mkdir(parents=True)
    (served / "spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0.conda").write_bytes(b"not it")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        channel = f"http://127.0.0.1:{server.server_port}/channel"
        env = {"AUTHORCLI_CACHE": str(tmp_path / "cache"), "AUTHORCLI_CHANNEL": channel}
        run = cli("parse", "-", "--quiet", stdin=b"This is English.", env=env)
        server.shutdown()
    assert run.status == 2
    assert "Fetching" in run.err
    assert "checksum" in run.err
    assert not [each for each in (tmp_path / "cache" / "pipelines").iterdir() if each.is_dir()]


def test_a_model_refuses_a_pipeline_with_other_weights(tmp_path):
    pinned = find_pipeline("en")
    shutil.copytree(pinned.folder, tmp_path / "copy")
    assert find_pipeline("en", named=str(tmp_path / "copy"), identity=pinned.identity)
    (tmp_path / "copy" / "tagger" / "model").write_bytes(b"retrained")
    with pytest.raises(AuthorcliError, match="trained with"):
        find_pipeline("en", named=str(tmp_path / "copy"), identity=pinned.identity)


def test_no_text_is_parsed_twice_and_a_damaged_entry_is_rebuilt(tmp_path, monkeypatch):
    parser = Parser(find_pipeline("en"), True, shipped_parser(), store=ParseCache(tmp_path))
    texts = ["The first text is here.", "Here is another."]
    fresh = list(map(as_lists, parser(texts)))
    with monkeypatch.context() as patch:
        patch.setattr(parsing, "_dependency_parser", None)
        patch.setattr(parsing, "_constituency_parser", None)
        assert list(map(as_lists, parser(texts))) == fresh
    for entry in tmp_path.glob("*/*"):
        entry.write_bytes(entry.read_bytes()[:-3])
    assert list(map(as_lists, parser(texts))) == fresh


def test_a_download_that_is_killed_midway_is_never_used(cli, tmp_path):
    asked, hung_up = threading.Event(), threading.Event()

    class Stalling(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Length", "13000000")
            self.end_headers()
            self.wfile.write(bytes(100_000))
            asked.set()
            hung_up.wait()

    (tmp_path / "a.txt").write_text("This is English.")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Stalling) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        channel = f"http://127.0.0.1:{server.server_port}/channel"
        env = {"AUTHORCLI_CACHE": str(tmp_path / "cache"), "AUTHORCLI_CHANNEL": channel}
        with start_command(tmp_path, "parse", "a.txt", env=env) as process:
            wait_until(asked.is_set)
            process.kill()
        hung_up.set()
        server.shutdown()
    assert "en_core_web_sm is missing" in cli("parse", "a.txt", "--offline", env=env).err


def test_a_pipeline_damaged_in_the_cache_is_refused_until_it_is_cleaned(cli, tmp_path):
    env, pinned = {"AUTHORCLI_CACHE": str(tmp_path / "cache")}, find_pipeline("en").folder
    copy = shutil.copytree(pinned, tmp_path / "cache" / "pipelines" / pinned.name)
    weights = bytearray((copy / "parser" / "model").read_bytes())
    weights[len(weights) // 2] ^= 1
    (copy / "parser" / "model").write_bytes(weights)
    (tmp_path / "cache" / "pipelines" / "mine").mkdir()
    assert "was damaged" in cli("parse", "-", stdin=b"This is English.", env=env).err
    assert cli("clean", "--downloads", env=env).status == 0
    assert [each.name for each in copy.parent.iterdir()] == ["mine"]


def test_download_prepares_a_folder_for_a_machine_with_no_network(cli, tmp_path):
    made = cli("download", "EN", "es", "--to", "stick", "--json").records
    assert [each["language"] for each in made] == ["en", "es"]
    assert cli("download", "en", "--to", "stick", "--json").record == made[0]
    (tmp_path / "en.txt").write_text("This sentence is written in English.")
    (tmp_path / "es.txt").write_text("Esta frase está escrita en español.", encoding="utf-8")
    env = {"AUTHORCLI_CACHE": str(tmp_path / "empty"), "AUTHORCLI_PIPELINE": "stick"}
    run = cli("parse", "en.txt", "es.txt", "--offline", "--json", env=env)
    assert (run.status, [each["language"] for each in run.records]) == (0, ["en", "es"])
    assert "choose from de, el" in cli("download", "xx").err


def test_a_project_parsed_here_trains_on_a_machine_without_spacy(cli, examples, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['spacy'] = None")
    bare = {"PYTHONPATH": str(tmp_path), "AUTHORCLI_CACHE": str(tmp_path / "empty")}
    (tmp_path / "brief.yaml").write_text("syntax_cnn: {max_epochs: 1}")
    train = ("train", examples / "corpus", "--config", "brief.yaml", "--json", "--project")
    assert cli(*train, "laptop", "--parse-only").record["documents"] == 15
    shutil.copytree(tmp_path / "laptop", tmp_path / "host")
    assert cli(*train, "host", env=bare).record["model"] == cli(*train, "laptop").record["model"]
    lacking = cli("attribute", examples / "questioned.txt", "--project", "host", env=bare)
    assert (lacking.status, lacking.err.count("\n")) == (2, 1)
    assert "spaCy is not installed" in lacking.err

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


def as_lists(parse):
    return [list(each) for each in (vars(parse) | {"trees": ()} | vars(parse.trees)).values()]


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

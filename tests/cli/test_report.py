"""The HTML reports, read as a browser reads them."""

import hashlib
import json
import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from lxml import html

from authorcli.evidence.sources import read_texts
from tests.conftest import run_command

HOSTILE = '<img src=x onerror="document.title=1">[bold]\x1b'
REPORTS = {
    "attribute": ("Authorship attribution", 4),
    "verify": ("Authorship verification", 4),
    "evaluate": ("Validation on texts of known authorship", 1),
}


@pytest.fixture(scope="module")
def case(tmp_path_factory, examples):
    """With markup in a candidate's name, a file's name and the text."""
    case = tmp_path_factory.mktemp("case")
    corpus = shutil.copytree(examples / "corpus", case / "corpus")
    (corpus / "kerr").rename(corpus / HOSTILE)
    name = f"{HOSTILE}.txt"
    script = "<script>document.title = 2</script> </p></svg>"
    (case / name).write_text(f"{script}\n\n{(examples / 'questioned.txt').read_text()}")
    texts = [
        [each.read_text() for each in sorted(one.iterdir())] for one in sorted(corpus.iterdir())
    ]
    pairs = {f"{a}{b}": [texts[a][0], texts[b][1]] for a in range(3) for b in range(3)}
    for file, rows in {
        "pairs": [{"id": key, "pair": pair} for key, pair in pairs.items()],
        "truth": [{"id": key, "same": key[0] == key[1]} for key in pairs],
    }.items():
        (case / f"{file}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    for command in (
        ("train", "corpus", "--method", "linear"),
        ("attribute", name, "--rolling", "--window", "100", "--report", "attribute.html"),
        ("verify", "corpus/ashby", name, "--report", "verify.html"),
        ("evaluate", "pairs.jsonl", "--report", "evaluate.html"),
        ("evaluate", "corpus", "--method", "delta", "--report", "evaluate-attribution.html"),
    ):
        run = run_command(case, *command)
        assert run.status in (0, 3), run.err
        assert "\x1b" not in run.out + run.err
    return case


@pytest.mark.parametrize("command", REPORTS)
def test_a_report_is_whole_and_users_text_stays_text(case, command):
    page = html.parse(case / f"{command}.html").getroot()
    words = " ".join(page.text_content().split())
    assert not page.xpath("//script | //img | //*[@src or @onerror or (@href and @href!='data:,')]")
    assert len(page.xpath("//svg")) == REPORTS[command][1]
    assert all(
        each in words for each in ("Hypotheses", "rror rates", "Limits", f"authorcli {command}")
    )
    read = ["pairs.jsonl"] if command == "evaluate" else [f"{HOSTILE}.txt", "corpus/ashby/gate.txt"]
    assert all(hashlib.sha256((case / each).read_bytes()).hexdigest() in words for each in read)
    assert command == "evaluate" or "<script>document.title = 2</script>" in words
    assert "\x1b" not in words


def test_an_attribution_evaluation_has_a_report_too(case):
    assert "Commonest mistakes of delta" in (case / "evaluate-attribution.html").read_text()


@pytest.mark.parametrize("command", REPORTS)
def test_chromium_shows_and_prints_it_with_no_other_request(case, command, tmp_path):
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    requests = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            requests.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=case)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        shown = subprocess.run(
            [
                chromium, "--headless", "--no-sandbox", "--disable-gpu", "--no-first-run",
                "--disable-background-networking", "--disable-component-update", "--disable-sync",
                f"--user-data-dir={tmp_path}", f"--print-to-pdf={tmp_path / 'printed.pdf'}",
                "--dump-dom", f"http://127.0.0.1:{server.server_port}/{command}.html",
            ],
            capture_output=True, check=True, timeout=120,
        ).stdout  # fmt: skip
        server.shutdown()
    assert html.fromstring(shown).findtext(".//title") == REPORTS[command][0]
    assert requests == [f"/{command}.html"]
    assert "How to repeat this" in read_texts(tmp_path / "printed.pdf")[0].text

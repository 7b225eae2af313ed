"""Both constituency parsers. benepar runs an untrained, shrunken model of its own architecture."""

import hashlib
import re
import shutil
import zipfile
from functools import partial

import pytest
import torch
from benepar.integrations import downloader
from hypothesis import assume, example, given
from hypothesis import strategies as st

from authorcli.commands.attribute import attribute
from authorcli.commands.export import export
from authorcli.commands.train import train
from authorcli.errors import AuthorcliError
from authorcli.evidence.normalise import normalise, with_typography
from authorcli.reports.syntax import bracketed
from authorcli.runtime.progress import Progress
from authorcli.runtime.workers import Workers
from authorcli.syntax import benepar_models
from authorcli.syntax.benepar_models import find_benepar
from authorcli.syntax.constituency import shipped_parser
from authorcli.syntax.parsing import Parser
from authorcli.syntax.pipelines import find_pipeline
from benchmarks.benepar_model import build_model


@pytest.fixture(scope="module")
def weights(tmp_path_factory):
    try:
        return build_model(tmp_path_factory.mktemp("benepar"), full_size=False)
    except OSError as error:
        pytest.skip(f"T5's tokenizer cannot be fetched: {error}")


def benepar(folder, device="cpu"):
    return find_benepar(folder and str(folder), "en", device, False, Progress())


@pytest.fixture(scope="module", params=["builtin", "benepar"])
def parser(request):
    is_builtin = request.param == "builtin"
    model = shipped_parser() if is_builtin else benepar(request.getfixturevalue("weights"))
    return Parser(find_pipeline("en"), True, model, workers=Workers(1))


@given(
    st.text(max_size=80) | st.text('ab .()\n"\u200d\u0301\ufffd\ufeff', max_size=60), st.booleans()
)
@example("One.\n\n\n \nTwo \u200b three \u200d\n", True)
@example("so " + " ".join(f"ꙮ{n}qzx{n}ѯ," for n in range(150)), False)
@example("\ufdfa" * 300 + " and no stop " * 200, False)
def test_any_text_gives_trees_whose_leaves_are_its_tokens(parser, text, keep_typography):
    assume(cleaned := (with_typography if keep_typography else normalise)(text))
    (parse,) = parser([cleaned])
    lines = list(bracketed(parse))
    leaves = [leaf for line in lines for leaf in re.findall(r" ([^ ()]+)\)", line)]
    assert leaves == [word.replace("(", "-LRB-").replace(")", "-RRB-") for word in parse.words]
    assert "".join(parse.words) == "".join(parse.text.split())
    assert all(line.count("(") == line.count(")") for line in lines)
    assert all(map(parse.text.startswith, parse.words, parse.offsets.tolist()))
    roots = [at for at, shared in enumerate(parse.trees.shared.tolist()) if not shared]
    assert roots == parse.sentence_starts.tolist()


def test_the_command_prints_benepars_own_tree(cli, weights):
    from benepar import InputSentence, Parser

    from authorcli.syntax.benepar_parser import restore_special_tokens_method

    restore_special_tokens_method()
    words = ["there", "are", "no", "absolute", "claims"]
    tree = Parser(str(weights)).parse(InputSentence(words))[0]
    options = ("--parser", "benepar", "--parser-model", weights, "--format", "paths")
    run = cli("parse", "-", *options, stdin=" ".join(words).encode() + b"\n")
    assert run.err == ""
    assert [line.split("\t")[1].split()[:-1] for line in run.out.splitlines()] == [
        [
            tree[tree.leaf_treeposition(n)[:depth]].label()
            for depth in range(len(tree.leaf_treeposition(n)) - 1)
        ]
        for n in range(len(words))
    ]


def test_a_model_answers_only_with_the_weights_it_was_trained_with(weights, examples, tmp_path):
    options = {"project": tmp_path / "p", "parser_model": weights}
    train(examples / "corpus", method="linear", parser="benepar", **options)
    (here,) = attribute(examples / "questioned.txt", **options)
    export(tmp_path / "m.onnx", project=tmp_path / "p")
    assert str(weights).encode() not in (tmp_path / "m.onnx").read_bytes()
    answer = partial(
        attribute, examples / "questioned.txt", model=tmp_path / "m.onnx", offline=True
    )
    copy = shutil.copytree(weights, tmp_path / "copy")
    assert answer(parser_model=copy)[0].scores == here.scores
    assert benepar(weights).identity in here.signature
    with pytest.raises(AuthorcliError, match="name the weights that it was trained with"):
        answer()

    # Weights saved by an old transformers still load, but they are other weights.
    state = torch.load(copy / "benepar_model.bin")
    torch.save(
        state | {"pretrained_model.position_ids": torch.zeros(1)}, copy / "benepar_model.bin"
    )
    assert next(Parser(find_pipeline("en"), True, benepar(copy))(["It loads."])).trees
    with pytest.raises(AuthorcliError, match="is not the model's parser"):
        answer(parser_model=copy)


def test_the_default_comes_from_benepars_downloader_and_never_from_here(
    weights, tmp_path, monkeypatch
):
    with zipfile.ZipFile(tmp_path / "m.zip", "w") as archive:
        for path in weights.iterdir():
            archive.write(path, f"benepar_en3/{path.name}")
    content = (tmp_path / "m.zip").read_bytes()
    unzipped = sum(each.stat().st_size for each in weights.iterdir())
    (tmp_path / "benepar_en3").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("AUTHORCLI_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("nltk.data.path", [])
    (tmp_path / "index.xml").write_text(
        f'<nltk_data><packages><package id="benepar_en3" subdir="models" unzip="1" '
        f'url="https://example.invalid/m.zip" size="{len(content)}" '
        f'unzipped_size="{unzipped}" '
        f'checksum="{hashlib.md5(content).hexdigest()}"/></packages><collections/></nltk_data>'
    )

    def stand_in_for_the_network(url, *_, **__):
        return (tmp_path / getattr(url, "full_url", url).rpartition("/")[2]).open("rb")

    monkeypatch.setattr("nltk.downloader.urlopen", stand_in_for_the_network)
    monkeypatch.setattr(downloader, "_downloader", None)
    fetched = benepar(None)
    assert fetched.folder == tmp_path / "cache" / "benepar" / "benepar_en3"
    assert fetched.identity == benepar(weights).identity


def test_without_the_extra_the_error_gives_the_install_command(monkeypatch):
    monkeypatch.setattr(benepar_models, "find_spec", lambda name: None)
    with pytest.raises(AuthorcliError, match=re.escape("pip install '.[benepar]'")):
        benepar(None)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
def test_benepar_on_cuda_agrees_with_the_cpu(weights):
    parsers = (
        Parser(find_pipeline("en"), True, benepar(weights, each)) for each in ("cpu", "cuda")
    )
    on_cpu, on_cuda = (next(each(["There are no absolute claims."])) for each in parsers)
    assert on_cpu.trees.chains == on_cuda.trees.chains

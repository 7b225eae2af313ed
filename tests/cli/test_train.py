import json
import shutil

import pytest

QUICK = "syntax_cnn: {max_epochs: 2}"


@pytest.fixture
def train(cli, examples, tmp_path):
    def run(*options, settings=QUICK, corpus=examples / "corpus"):
        (tmp_path / "settings.yaml").write_text(settings)
        done = cli("train", corpus, "--config", "settings.yaml", "--json", *options)
        assert done.status == 0, done.err
        return done

    return run


@pytest.fixture
def letter(cli, examples):
    return lambda *options: cli("attribute", examples / "questioned.txt", "--json", *options).record


def test_a_seed_reproduces_the_model_and_progress_is_shown(train):
    first, again, other = (train("--method", "syntax-cnn", "--seed", seed) for seed in (1, 1, 2))
    assert first.record["model"] == again.record["model"] != other.record["model"]
    assert all(each in first.err for each in ("loss", "validation accuracy", "left"))
    held_out = first.record["held_out"]
    assert [each["name"] for each in held_out["by_author"]] == ["ashby", "kerr", "molina"]
    assert len(held_out["by_length"]) == 3


def test_early_stopping(train):
    run = train("--method", "syntax-cnn", settings="syntax_cnn: {min_improvement: 9, patience: 2}")
    assert run.err.count("epoch") == 3


@pytest.mark.parametrize(
    ("options", "members"),
    [
        (["--method", "syntax-cnn"], ["syntax_cnn"]),
        (["--method", "delta", "--preset", "paper"], ["delta"]),
        (
            ["--topic-blind"],
            ["punctuation", "masked", "masked_dependencies", "constituents", "syntax_cnn"],
        ),
        (
            ["--method", "linear", "--language", "la"],
            ["characters", "words", "words_bayes", "frequent_words", "punctuation", "masked"],
        ),
    ],
)
def test_each_method_finds_the_author(train, letter, options, members):
    result = train(*options, "--quiet")
    assert result.err == ""
    assert [each["code"] for each in result.record["warnings"]] == ["no-pipeline"] * (
        "la" in options
    )
    answer = letter()
    assert (answer["ranking"][0]["author"], list(answer["scores"])) == ("ashby", members)


@pytest.mark.parametrize(
    "ablation",
    [
        "characters: {enabled: false}, position_vectors: false",
        "syntax: {enabled: false}",
        "syntax: {dimension: 5}",
    ],
)
def test_the_paper_preset_and_its_ablations_train_and_answer(train, letter, ablation):
    result = train("--preset", "paper", settings=f"syntax_cnn: {{max_epochs: 2, {ablation}}}")
    assert (result.record["method"], result.record["held_out"]["texts"]) == ("syntax-cnn", 3)
    assert len(letter()["ranking"]) == 3


def test_one_document_for_an_author_is_enough_to_rank(train, letter, examples, tmp_path):
    corpus = tmp_path / "corpus"
    shutil.copytree(examples / "corpus", corpus)
    for path in sorted((corpus / "ashby").iterdir())[1:]:
        path.unlink()
    result = train("--method", "linear", corpus=corpus).record
    assert [each["code"] for each in result["warnings"]] == ["little-known-text", "single-work"]
    assert letter()["ranking"][0]["author"] == "ashby"


def test_an_outsider_is_named_only_when_the_set_is_called_closed(train, letter, examples, tmp_path):
    shutil.copytree(examples / "corpus", tmp_path / "two", ignore=shutil.ignore_patterns("ashby"))
    train("--method", "linear", corpus=tmp_path / "two")
    answer = letter()
    assert (answer["verdict"], answer["author"]) == ("none", None)
    assert answer["p_none"] > 0.9
    closed = letter("--closed-set")
    assert closed["verdict"] != "none"
    assert (closed["p_none"], closed["ranking"]) == (0, answer["ranking"])


def test_too_little_text_is_refused(cli, tmp_path):
    rows = (json.dumps({"author": name, "text": f"This is {name}."}) for name in ("ann", "bob"))
    (tmp_path / "tiny.jsonl").write_text("\n".join(rows))
    run = cli("train", "tiny.jsonl")
    assert run.status == 2
    assert "too little text" in run.err

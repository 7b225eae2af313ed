import json
import shutil

QUICK = ("--method", "linear")


def test_cross_validation_compares_methods(cli, examples, tmp_path):
    linear, delta = cli(
        "evaluate", examples / "corpus", *QUICK, "--method", "delta", "--json"
    ).records
    assert (linear["texts"], linear["confusion"]) == (15, [[5, 0, 0], [0, 5, 0], [0, 0, 5]])
    assert linear["accuracy"]["low"] < linear["accuracy"]["value"] == 1
    assert (linear["change"], delta["change"]["against"]) == (None, "linear")
    assert not list(tmp_path.iterdir())


def test_a_pair_with_outsiders(cli, examples, tmp_path):
    shutil.copytree(
        examples / "corpus",
        tmp_path / "set/train",
        ignore=shutil.ignore_patterns("ashby", "gate.txt"),
    )
    for author in ("ashby", "kerr", "molina"):
        (tmp_path / "set/test" / author).mkdir(parents=True)
        shutil.copy(examples / "corpus" / author / "gate.txt", tmp_path / "set/test" / author)
    result = cli("evaluate", "set", *QUICK, "--json").record
    assert (result["outsiders"], result["labels"]) == (1, ["kerr", "molina", "(none)"])
    assert result["rates"]["outsiders_attributed"] == 0
    assert cli("evaluate", "set/train", "--test", "set/test", *QUICK, "--json").record == result | {
        "id": "set/train"
    }


def test_a_pan_collection_gets_answer_files(cli, examples, tmp_path):
    problem = tmp_path / "pan" / "problem00001"
    (problem / "unknown").mkdir(parents=True)
    for name, author in (("candidate00001", "kerr"), ("candidate00002", "molina")):
        shutil.copytree(examples / "corpus" / author, problem / name)
    (problem / "candidate00002" / "gate.txt").rename(problem / "unknown" / "unknown00001.txt")
    shutil.copy(examples / "questioned.txt", problem / "unknown" / "unknown00002.txt")
    truth = {"unknown00001.txt": "candidate00002", "unknown00002.txt": "<UNK>"}
    files = {
        "../collection-info.json": [{"problem-name": problem.name, "language": "en"}],
        "problem-info.json": {
            "unknown-folder": "unknown",
            "candidate-authors": [{"author-name": f"candidate0000{n}"} for n in (1, 2)],
        },
        "ground-truth.json": {
            "ground_truth": [
                {"unknown-text": name, "true-author": who} for name, who in truth.items()
            ]
        },
    }
    for name, content in files.items():
        (problem / name).write_text(json.dumps(content))
    run = cli("evaluate", "pan", *QUICK, "--answers", "out")
    assert [line.split("\t")[:3] for line in run.out.splitlines()] == [
        ["problem00001", "linear", "2"],
        ["pan", "linear", "2"],
    ]
    answers = json.loads((tmp_path / "out" / "answers-problem00001.json").read_text())
    assert {each["unknown-text"]: each["predicted-author"] for each in answers} == truth

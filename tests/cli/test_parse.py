import networkx as nx
import pytest

SENTENCES = {
    "es": "Mi hermana compró un libro nuevo en la ciudad y lo leyó durante el viaje.",
    "nl": "Mijn zus heeft gisteren een nieuw boek gekocht in de stad.",
    "el": "Η αδελφή μου αγόρασε χθες ένα καινούργιο βιβλίο στην πόλη.",
    "de": "Meine Schwester hat gestern (in der Stadt) ein neues Buch gekauft.",
    "fr": "Ma sœur a acheté hier un nouveau livre dans la ville.",
    "it": "Mia sorella ha comprato ieri un nuovo libro che aveva visto in città.",
    "pt": "A minha irmã comprou ontem um livro novo na cidade.",
    "pl": "Moja siostra kupiła wczoraj nową książkę w mieście.",
}


def test_trees_escape_parentheses_and_write_nothing(cli, tmp_path):
    run = cli("parse", "-", stdin=b"The dog (a spaniel) barked. It was late.")
    first, second = run.out.splitlines()
    assert "(-LRB- -LRB-)" in first
    assert second.startswith("(S (NP (PRP It)) (VP (VBD was)")
    assert not list(tmp_path.iterdir())


def test_paths(cli):
    run = cli("parse", "-", "--format", "paths", stdin=b"there are no absolute claims")
    assert run.out.splitlines()[::2] == ["there\tS NP EX", "no\tS VP NP DT", "claims\tS VP NP NNS"]


def test_tokenized_input_keeps_its_tokens_and_sentences(cli):
    run = cli(
        "parse",
        "-",
        "--tokenized",
        "--format",
        "conllu",
        stdin=b"It can't be . We left .\nNew-York -LRB- too",
    )
    sentences = [
        [row.split("\t")[1] for row in block.splitlines() if row[0] != "#"]
        for block in run.out.strip().split("\n\n")
    ]
    assert sentences == [
        ["It", "can't", "be", ".", "We", "left", "."],
        ["New-York", "-LRB-", "too"],
    ]


def test_conllu(cli):
    run = cli("parse", "-", "--format", "conllu", stdin=b"She saw the dogs.")
    rows = [line.split("\t") for line in run.out.splitlines() if line[:1].isdigit()]
    assert rows[3] == [
        "4",
        "dogs",
        "dog",
        "NOUN",
        "NNS",
        "Number=Plur",
        "2",
        "dobj",
        "_",
        "SpaceAfter=No",
    ]
    assert rows[1][6:8] == ["0", "root"]
    assert run.out.endswith("\n\n")


def test_graphml_is_the_collapsed_graph(cli):
    run = cli(
        "parse", "-", "--format", "graphml", stdin=b"She saw the <dog> & cat. She saw the bird."
    )
    graph = nx.parse_graphml(run.out, force_multigraph=True)
    (edge,) = graph["ROOT"]["see_VBD"].values()
    assert edge == {"label": "root", "count": 2, "weight": 4}


@pytest.mark.parametrize("language", SENTENCES)
def test_other_languages_are_detected_and_take_paths_from_dependencies(cli, language):
    result = cli(
        "parse", "-", "--format", "paths", "--json", stdin=SENTENCES[language].encode()
    ).record
    paths = [line.split("\t")[1].split() for line in result["output"].splitlines()]
    assert result["language"] == language
    assert {path[0] for path in paths} == {"ROOT"}
    assert max(map(len, paths)) >= 4


def test_a_named_project_caches_the_parse(cli, tmp_path):
    cli("parse", "-", "--project", "case", stdin=b"This is English.")
    assert len(list((tmp_path / "case" / "parses").glob("*/*"))) == 2

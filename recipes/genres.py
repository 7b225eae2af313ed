"""English writers by genre, from the corpora's training splits."""

import json
from collections import defaultdict
from dataclasses import replace

from authorcli.evidence.corpus import read_labelled
from authorcli.evidence.datasets import read_collection
from authorcli.evidence.documents import Document
from recipes.data import DATA, unpacked

CORPORA = {
    "news": "ccat50",
    "reviews": "imdb62",
    "blogs": "blogs50",
    "e-mail": "pan11_large",
    "essays": "ebg",
    "novels": "novels",
}
# The blogs are for non-commercial use only.
SHIPPED_GENRES = (*(name for name in CORPORA if name != "blogs"), "fan fiction")


def genre_texts(genre: str, split: str = "train") -> list[Document]:
    """The novels have no split: each author's last-listed one is the test."""
    if genre == "fan fiction":
        return _fan_fiction()
    folder = DATA / "attribution" / CORPORA[genre]
    if genre != "novels":
        return read_labelled(folder / f"{split}.jsonl.gz").documents
    # "Anon" is one of the other authors.
    novels = [
        one for one in read_labelled(folder / "all.jsonl.gz").documents if one.author != "Anon"
    ]
    last = {each.author: each.id for each in novels}
    return [each for each in novels if (each.id == last[each.author]) == (split == "test")]


def _fan_fiction() -> list[Document]:
    """Each candidate of the English problems. Problems that share a text share its writer."""
    writers: dict[str, str] = {}
    texts: dict[str, dict[str, Document]] = defaultdict(dict)
    for name in ("pan18_train", "pan19_train"):
        with unpacked("attribution", name) as folder:
            index = next(folder.rglob("collection-info.json"))
            languages = {e["problem-name"]: e["language"] for e in json.loads(index.read_bytes())}
            for problem in read_collection(index.parent):
                for author in problem.train.authors if languages[problem.id] == "en" else ():
                    own = [each for each in problem.train.documents if each.author == author]
                    known = (writers[each.text] for each in own if each.text in writers)
                    writer = next(known, f"{name}/{problem.id}/{author}")
                    for each in own:
                        writers[each.text] = writer
                        texts[writer][each.text] = replace(each, author=writer, id=each.sha256)
    return [each for own in texts.values() for each in own.values()]

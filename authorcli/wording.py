"""Phrases that several messages share."""

from collections.abc import Sequence

from authorcli.records import Notice

_NAMED = 5
_QUOTED_CHARACTERS = 80


def some_of(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
    return ", ".join(names[:_NAMED]) + more


def shortened(text: str, characters: int = _QUOTED_CHARACTERS) -> str:
    line = text.replace("\n", " ")
    return line if len(line) <= characters else line[:characters].rsplit(" ", 1)[0] + " …"


def overlap_notice(
    passages: Sequence[str], whole: str, files: Sequence[str], authors: Sequence[str] = ()
) -> tuple[Notice, ...]:
    if not passages:
        return ()
    share = sum(map(len, passages)) / len(whole)
    source = "the known texts" + f" of {some_of(list(dict.fromkeys(authors)))}" * bool(authors)
    source += f" ({some_of(files)})" * bool(files)
    message = (
        f"{max(share, 0.01):.0%} of the questioned text is also in {source}, and is not "
        f'counted as style: "{shortened(max(passages, key=len))}"'
    )
    return (Notice("overlap", message),)

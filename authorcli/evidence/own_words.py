"""Taking out of a text what its writer did not write.

Each rule needs positive evidence, and keeps the text where it is in doubt. The rules read only
the text, so mail gives the same result whatever it was saved as.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from authorcli.evidence import phrases
from authorcli.evidence.files import Envelope, Extract
from authorcli.evidence.normalise import BLANK_LINE, SENTENCE_END

_ADDRESS = r"\w(?:@| at )[\w-]+\.\w"
_WHOLE_ADDRESS = re.compile(r"[\w.+=%'-]+(?:@| at (?=[\w-]+\.))[\w.-]+")
_CONTACT = (
    rf"{_ADDRESS}|www\.|https?://|\+\d[\d ()./-]{{8}}|\d{{2}}\)?[ ./-]\d{{3,4}}[ .-]?\d{{3,4}}\b"
)
_TIME = r"\d[:h]\d\d"
_RULE = r"[-_=*~—]{2,}"
_FAREWELL_LINE = rf"({phrases.FAREWELL})[,.!]?$"
_SERVER_LINE = rf"({phrases.SERVER_LINE})$"
_QUOTED = r" {0,3}>"
_HEAD_CHARACTERS, _TAIL_CHARACTERS = 20_000, 4000
"""How far into a text a title page, and from its end a signature, is looked for."""
_LONGEST_LINE = 300
"""Of a line that a program wrote, such as "On 3 March, Sam wrote:"."""
_LABEL_WORDS = 12
"""At most, in a job title, a line of an address, or a line of a title page."""
_NAME_WORDS, _NOTICE_WORDS, _TAIL_LINES = 6, 300, 40
_WRAPPED_RECIPIENT_LINES = 20


def own_words(extract: Extract) -> Extract:
    """The text must have plain line ends."""
    if "\n" not in extract.text and len(extract.text) < _LONGEST_LINE and ">" not in extract.text:
        return extract  # Most chat messages end here, which makes a large export quick to read.
    extract = extract.cut_to(_without_gutenberg(extract.text), "Project Gutenberg boilerplate")
    extract = extract.cut_to(_without_armour(extract.text), "PGP armour")
    extract = _without_own_headers(extract)
    is_mail = bool(extract.envelope and extract.envelope.is_mail)
    for kind, rule in (
        ("earlier or forwarded messages", _without_earlier_messages),
        ("quoted text", _without_quoted_lines),
        ("automatic notices", _without_notices),
        ("signature", _without_signature),
        ("title page", _without_title_page),
    ):
        extract = extract.cut_to(rule(extract.text, is_mail), kind)
    return extract


@cache
def _pattern(source: str) -> re.Pattern[str]:
    """Compiled on first use, since most texts need few of them and start-up matters."""
    return re.compile(source, re.IGNORECASE | re.MULTILINE)


def _has(source: str, text: str) -> bool:
    return _pattern(source).search(text) is not None


def _opens(source: str, text: str) -> bool:
    return _pattern(source).match(text) is not None


def _words_in(line: str) -> list[str]:
    """Without numbers, and without mail and web addresses."""
    return [
        each
        for each in re.findall(r"[^\W\d_][\w'’@./:-]*", line)
        if "@" not in each and not each.startswith(("www.", "http"))
    ]


def _is_capitalised(line: str) -> bool:
    """As a name or a heading is. Short words such as "van" and "of" may be in lower case."""
    words = _words_in(line)
    return all(each[0].isupper() for each in words[:1]) and not any(
        each[0].islower() and len(each) > len("van") for each in words
    )


def _without_gutenberg(text: str) -> str:
    if "GUTENBERG" not in text and "Gutenberg" not in text:
        return text
    closing = _pattern(
        r"^\W{0,5}END OF (TH(E|IS) )?PROJECT GUTENBERG('s|.{0,5}\b(E-?BOOK|E-?TEXT))"
    ).search(text)
    text = text[: closing.start()] if closing else text
    openings = _pattern(
        r"^(\*{3} ?START OF TH(E|IS) PROJECT GUTENBERG[^*]{0,400}\*{3}|\*END\W*THE SMALL PRINT.*)"
        r"(\s*(Produced by|E-?text prepared by|This e(Book|text) was produced by)(.+\n)+)?"
    ).finditer(text)
    # Some files have their licence after the book, and then what precedes it is the longer part.
    return max(
        (text[each.end() :] for each in openings if each.end() < _HEAD_CHARACTERS),
        key=len,
        default=text,
    )


def _without_armour(text: str) -> str:
    """RFC 4880, sections 6.2 and 7."""
    if "-----BEGIN PGP" not in text:
        return text
    text, signed = _pattern(r"^-----BEGIN PGP SIGNED MESSAGE-----\s*\n(\w+: .*\n)*").subn("", text)
    text = _pattern(
        r"^-----BEGIN PGP [A-Z ]+-----\s*\n(\w+: .*\n|[\w+/=]* *\n)*-----END PGP [A-Z ]+-----"
    ).sub("", text)
    return _pattern("^- (?=-)").sub("", text) if signed else text


class _Headers(NamedTuple):
    """A block of lines such as From, To and Subject."""

    lines: range
    fields: dict[str, str]
    """By their roles in `phrases.HEADER_FIELDS`, in the order written."""

    @property
    def is_of_mail(self) -> bool:
        """A memo names its readers first, and a travel plan has no subject and no addresses."""
        fields, subject = self.fields, self.fields.get("subject")
        if "sender" not in fields:
            return {"to", "copy", "subject"} <= fields.keys()
        return (
            "sent" in fields
            or _has(_ADDRESS, fields["sender"])
            or bool(subject and _has(_TIME, fields.get("date", "")))
            or _opens(rf"({phrases.REPLY_PREFIX}) ?:", subject or "")
        )


def _header_blocks(text: str, lines: Sequence[str]) -> Iterator[_Headers]:
    roles = phrases.HEADER_FIELDS
    if ":" not in text or not _has(rf"^[ \t*]*({roles['sender']}|cc)\s?:", text):
        return
    named = "|".join(f"(?P<{role}>{names})" for role, names in roles.items())
    field = _pattern(rf"[ \t*]*(?:{named})\*?\s?:\*?").match
    at = 0
    while at < len(lines):
        start, fields = at, dict[str, str]()
        while at < len(lines) and (found := field(lines[at])):
            role = found.lastgroup or ""
            if role in fields and role not in ("copy", "other"):
                break
            fields[role], at = lines[at][found.end() :].strip(), at + 1
            # A blank line, or a wrapped list of recipients, may lie between two fields.
            ahead = lines[at : at + _WRAPPED_RECIPIENT_LINES]
            gap = list(takewhile(lambda line: line.strip() and not field(line), ahead))
            gap = gap or list(takewhile(lambda line: not line.strip(), ahead))
            if len(gap) < len(ahead) and field(ahead[len(gap)]):
                at += len(gap)
            else:
                at += len(list(takewhile(lambda line: line[0] in " \t", filter(str.strip, gap))))
        block = _Headers(range(start, at), fields)
        if len(fields) > 1 and (block.is_of_mail or {"sender", "subject"} <= fields.keys()):
            yield block
        at = max(at, start + 1)


def _without_own_headers(extract: Extract) -> Extract:
    """Those of a memo, with any letterhead above them, or of a mail that was saved as text."""
    lines = extract.text.split("\n")
    if not (block := next(_header_blocks(extract.text, lines), None)):
        return extract
    above = [each.strip() for each in lines[: block.lines.start] if each.strip()]
    is_letterhead = all(map(_is_letterhead, above))
    is_memo = next(iter(block.fields)) == "to" and "sender" in block.fields
    is_memo |= any(_opens(rf"\W*(\w+\W+){{0,2}}({phrases.MEMO})\W*$", each) for each in above)
    if not is_memo and (extract.envelope or not is_letterhead):
        return extract
    if block.is_of_mail and not is_memo:
        sender, name = sender_in(block.fields.get("sender", ""))
        time = block.fields.get("sent") or block.fields.get("date")
        extract = replace(extract, envelope=Envelope(sender, time, sender_name=name, is_mail=True))
    kept = [*([] if is_letterhead else lines[: block.lines.start]), *lines[block.lines.stop :]]
    return extract.cut_to("\n".join(kept), "memo headers" if is_memo else "mail headers")


def _is_letterhead(line: str) -> bool:
    """Not a brief reply such as "Yes.", "FYI" or "Thanks Sam"."""
    is_brief_reply = len(line.split()) == 1 and line[0].isalpha() and not _has(_CONTACT, line)
    is_brief_reply &= not (line.isupper() and len(line) > len("ASAP"))
    is_reply = is_brief_reply or line[-1] in "!?" or _opens(rf"({phrases.FAREWELL})\b", line)
    return _is_capitalised(line) and not is_reply and not _has(phrases.EARLIER_MESSAGE, line)


class _Attribution(NamedTuple):
    """The lines that say who wrote a quoted message."""

    lines: range
    text: str
    has_marked_quote: bool


def _attributions(text: str, lines: Sequence[str]) -> Iterator[_Attribution]:
    if ":" not in text:
        return
    for last, line in enumerate(lines):
        if not line.rstrip().endswith(":") or len(line) > _LONGEST_LINE or _opens(_QUOTED, line):
            continue
        following = next((each for each in lines[last + 1 : last + 5] if each.strip()), "")
        starts = list(takewhile(lambda at: lines[at].strip(), range(last, max(last - 3, -1), -1)))
        # The nearest line that can begin one: with its date, else with a name and an address.
        for opening in (
            rf"\s*({phrases.ATTRIBUTION_OPENING}) .*(\d{{4}}|\d[./-]\d\d?[./-]\d\d|{_TIME})",
            rf"\s*[^\s<].*{_ADDRESS}",
            r"\s*(\S+,? ((?-i:[^\sa-z])\S* ){0,4})"
            rf"({phrases.WROTE_AT_THE_END}|{phrases.WROTE_BEFORE_NAME})",
        ):
            if found := [at for at in starts if _opens(opening, lines[at])]:
                whole = " ".join(" ".join(lines[found[0] : last + 1]).split())
                if _says_who_wrote(whole):
                    yield _Attribution(range(found[0], last + 1), whole, _opens(_QUOTED, following))
                break


def _says_who_wrote(line: str) -> bool:
    if _has(rf"(?-i:[^\sa-z])(?<! I)\S* ({phrases.WROTE_AT_THE_END}) ?:$", line):
        return True
    if _has(
        rf"^\S+ ({phrases.WROTE_AT_THE_END}) ?:$|({_ADDRESS}[^ ]*>| schrieb| schreef) ?:$", line
    ):
        return True
    # "schrieb Sam:" or "schrieb am Mo., 10. März", but not "schrieb ich an Sam:".
    name_or_date = r"(?-i:(?!(ich|ik|er|sie|hij|zij|m[ei]\w*) )(\S+ ){0,3}\S*\d|[^a-z])"
    return _has(rf"\b({phrases.WROTE_BEFORE_NAME}) {name_or_date}", line)


def _without_earlier_messages(text: str, is_mail: bool) -> str:
    """All that follows the first sign of another message whose lines are not marked as quoted."""
    lines = text.split("\n")
    starts = [each.lines.start for each in _header_blocks(text, lines) if each.is_of_mail]
    # A person who quotes a letter in a complaint does not write dates as these programs do.
    stamped = rf"{_ADDRESS}|, \w+ \d\d?:\d\d,"
    stamped += rf"|{_TIME}( [AP]M)?,|\d[./]\d\d[./]\d\d" * is_mail
    starts += [
        each.lines.start
        for each in _attributions(text, lines)
        if not each.has_marked_quote and _has(_TIME, each.text) and _has(stamped, each.text)
    ]
    kept = "\n".join(lines[: min(starts)]) if starts else text
    if "--" in text or ":" in text:
        separators = _pattern(
            rf"(^[ \t]*-{{2,}}|(?<!-)-{{5,}}) ?({phrases.EARLIER_MESSAGE})"
            rf"(.{{0,120}}--|.{{0,80}}$)|^({phrases.FORWARD_OPENING})\s?:\s*$"
        ).finditer(kept)
        for each in separators:
            is_ruled = each[0].endswith("--") or not each[1] or len(each[1].strip()) > 2
            if is_ruled and not _opens(_QUOTED, kept[kept.rfind("\n", 0, each.start()) + 1 :]):
                kept = kept[: each.start()]
                break
    if kept == text:
        return text
    # mutt marks where a forwarded message ends, and the writer may go on below.
    after = _pattern(r"^-+ End forwarded message -+$").split(text[len(kept) :])[1:][-1:]
    return "\n\n".join([kept.rstrip("-_ \t\n"), *after])


def _without_quoted_lines(text: str, is_mail: bool) -> str:
    if ">" not in text:
        return text
    lines = text.split("\n")
    marked = [False, *(_opens(_QUOTED, each) for each in lines), False]
    gone = {at for each in _attributions(text, lines) if each.has_marked_quote for at in each.lines}
    for at, line in enumerate(lines):
        # A lone line may start with "greater than", or with a face such as >:(
        is_sign = not (marked[at] or marked[at + 2]) and _opens(r"\s*>( ?\d|[=:;_.<)])", line)
        if marked[at + 1] and not is_sign:
            gone.add(at)
    return "\n".join("" if at in gone else line for at, line in enumerate(lines))


def _without_notices(text: str, is_mail: bool) -> str:
    """What servers and phones add: warnings, legal notices, list footers and "Sent from my …"."""
    blocks = [each for each in BLANK_LINE.split(text) if each.strip()]
    if is_mail and blocks and (banner := _banner_in(blocks[0])):
        text = text.replace(banner, "", 1)
    head, lines = _split_tail(text)
    filled = [at for at, line in enumerate(lines) if line.strip()]
    for at in reversed(filled):
        line, is_first = lines[at].strip(), at == filled[0] and not head
        if is_mail and _opens(_SERVER_LINE, line):
            lines[at] = ""
        elif is_first:
            break
        elif _is_from_a_device(line):
            lines[at] = ""
        elif not lines[at - 1].strip() or _opens(_RULE, line) or line.split()[0].isupper():
            block = list(takewhile(str.strip, lines[at:]))
            if _is_footer(" ".join(block), is_ruled=_opens(_RULE, line)):
                lines[at : at + len(block)] = [""] * len(block)
    return head + "\n".join(lines)


def _banner_in(block: str) -> str | None:
    """The lines at the top of a mail with which a server warns of an outside sender."""
    opening = block[: _LONGEST_LINE * 2]
    is_announced = _opens(rf"\W*({phrases.CAUTION})(\w*\W*[:!\]*]|(?-i:[A-ZΑ-Ω]* [A-Z]))", opening)
    is_standard = _opens(r"\W*This (e-?mail|message) (originated|was sent|came) from outs", opening)
    if not (is_announced or is_standard) or not _has(phrases.FROM_OUTSIDE, opening):
        return None
    if not (_has(phrases.THIS_MAIL, opening) or _opens(r"\W*(e-?mail )?e[xs]tern", opening)):
        return None
    # The writer's first line may follow without a gap, so it ends with the sentence on links.
    ending = _pattern(rf"(?s:.*)({phrases.DO_NOT_OPEN})[^.!]*[.!]?.*").match(opening)
    return ending[0] if ending else opening.strip().partition("\n")[0]


def _is_from_a_device(line: str) -> bool:
    if not (_opens(phrases.SENT_FROM, line) and _has(phrases.DEVICE, line)):
        return False
    return len(re.sub(r"<?https?://\S+", "", line).split()) <= _LABEL_WORDS and ", " not in line


def _is_footer(block: str, is_ruled: bool) -> bool:
    if not _LABEL_WORDS / 2 < len(block.split()) <= _NOTICE_WORDS:
        return False
    if is_ruled and _has(phrases.LIST_FOOTER, block) and _has(_CONTACT, block):
        return True
    signs = phrases.CONFIDENTIAL, phrases.THIS_MAIL, phrases.WRONG_RECIPIENT
    return all(_has(each, block) for each in (*signs, phrases.NOTIFY_OR_DELETE))


def _without_signature(text: str, is_mail: bool) -> str:
    """A name with its titles and addresses. The farewell above and any postscript below stay."""
    head, lines = _split_tail(text)
    filled = [at for at, line in enumerate(lines) if line.strip()][-_TAIL_LINES:]
    for place, (at, start) in enumerate(pairwise(filled)):
        above, name = lines[at].strip(), lines[start].strip()
        if len(name) > _LONGEST_LINE or name[0].islower():
            continue
        is_brief = len(above) < _LONGEST_LINE and above.count(" ") < _NAME_WORDS and (place or head)
        is_delimiter = is_brief and _opens(rf"{_RULE}$", above)
        is_farewell = is_brief and _opens(_FAREWELL_LINE, above)
        is_closing = is_brief and above.endswith(",")
        if not (is_delimiter or is_farewell or is_closing or (is_mail and start > at + 1)):
            continue
        block = list(takewhile(lambda n: _may_be_in_a_signature(lines[n]), filled[place + 1 :]))
        if not block:
            continue
        stop, is_standard = block[-1] + 1, is_mail and lines[at] == "-- "
        if is_standard:  # Under the delimiter of RFC 3676, a motto belongs to the signature too.
            stop += len([*takewhile(lambda e: e.strip() and not _is_postscript(e), lines[stop:])])
        below, name = "\n".join(lines[stop:]).strip(), re.split(r"[,|(]| [-–—] ", name)[0].strip()
        is_name = name.count(" ") < _NAME_WORDS and _is_capitalised(name)
        is_name &= _has(r"^[^\W\d]\D*$", name)
        is_titled = is_name and " " in name and len(block) > 1
        has_contact = any(_has(_CONTACT, lines[each]) for each in block)
        is_last = not below or _is_postscript(below)
        if is_farewell:
            is_signature = has_contact or is_titled or (is_name and " " in name and is_last)
        elif is_delimiter:
            is_signature = is_last and (has_contact or is_titled or (is_standard and is_name))
            is_signature |= is_name and has_contact
        else:
            is_one_block = all(_has(r"\w", each) for each in lines[start:stop])
            is_signature = (
                is_titled and is_last and bool(is_closing or (has_contact and is_one_block))
            )
        if is_signature:
            return head + "\n".join([*lines[: at + (not is_delimiter)], "", *lines[stop:]])
    return text


def _split_tail(text: str) -> tuple[str, list[str]]:
    """The lines at the end of a text, and all that precedes them."""
    cut = max(text.rfind("\n", 0, max(len(text) - _TAIL_CHARACTERS, 0)), 0)
    return text[:cut], text[cut:].split("\n")


def _may_be_in_a_signature(line: str) -> bool:
    line = line.strip()
    if len(line) > _LONGEST_LINE or len(words := _words_in(line)) > _LABEL_WORDS:
        return False
    if line.endswith(("?", "!")) or _is_postscript(line) or _opens(_FAREWELL_LINE, line):
        return False
    if _is_capitalised(line) and not (SENTENCE_END.search(line) and len(words) == 1):
        return not _has(r"\b(I|me|my|we|you)\b(?![.@])", line)
    is_label = _has(_CONTACT, line) or not (line[0].islower() or SENTENCE_END.search(line))
    return is_label and not _has(rf"(?<![\w./@-])({phrases.PERSONAL})(?![\w:.@])", line)


def _is_postscript(line: str) -> bool:
    return _opens(rf"\W*(?-i:{phrases.POSTSCRIPT}|p\.? ?s\b)", line)


def _without_title_page(text: str, is_mail: bool) -> str:
    """The headings that a text opens with, if a byline, an imprint or a first chapter is there."""
    lines = text[:_HEAD_CHARACTERS].split("\n")
    headings = list(takewhile(_is_heading, lines[:-1]))
    filled = [each.strip() for each in headings if each.strip()]
    if is_mail or len(filled) < 2:
        return text
    signs = (
        rf"({phrases.BYLINE})($| (?-i:[^\sa-z]))|\w+ \w+ed by$",
        phrases.FRONT_MATTER,
        phrases.FIRST_CHAPTER,
    )
    # A note written wholly in capitals is all headings, and has no prose below them.
    body = text[sum(map(len, headings)) + len(headings) :]
    is_title_page = any(_opens(sign, line) for line in filled[1:] for sign in signs)
    return body if is_title_page and any(map(str.islower, body[:_LONGEST_LINE])) else text


def _is_heading(line: str) -> bool:
    line = line.strip()
    if not line or line.isupper() or _opens(phrases.FRONT_MATTER, line):
        return len(line) < _LONGEST_LINE
    is_spoken = line.startswith(tuple("\"'“‘„«»—–-")) or line.endswith(("!", "?"))
    unsigned = _pattern(rf"^({phrases.BYLINE})\b|^\w+ \w+ed by$").sub("", line)
    return len(line.split()) <= _LABEL_WORDS and not is_spoken and _is_capitalised(unsigned)


def sender_in(header: str) -> tuple[str | None, str | None]:
    """A From header's address, else its name; and its name.

    The standard parser takes the comma of "Muster, Bea" to part two addresses, and does not know
    the "bea at example.org" of list archives.
    """
    addresses = _WHOLE_ADDRESS.findall(header)
    name = re.sub(r"<[^<>]*>|\[mailto:[^\]]*\]", " ", header)
    name = " ".join(_WHOLE_ADDRESS.sub(" ", name).split()).strip("\"'() ").replace("\\", "")
    own_name, is_relayed, _ = name.partition(" via ")
    # A list that rewrites its mail gives all its members one address.
    if is_relayed or not addresses:
        return own_name.strip("\"' ") or None, None
    return addresses[-1].replace(" at ", "@").strip("'").lower(), name or None

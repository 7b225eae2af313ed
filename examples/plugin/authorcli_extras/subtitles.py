"""A reader: SubRip subtitles, without their numbers and times."""

import re

from authorcli import Extract, decode

_CUE_HEADING = re.compile(r"\s*^\ufeff?\d+\s+[\d:,]+ --> [\d:,]+.*", re.MULTILINE)


def read_srt(name: str, content: bytes) -> Extract:
    whole = Extract(decode(name, content))
    return whole.cut_to(_CUE_HEADING.sub("", whole.text), "cue numbers and times")

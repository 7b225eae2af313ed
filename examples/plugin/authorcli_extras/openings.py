"""A representation: how a writer's sentences begin."""

from authorcli import Parse, Representation


def openings(text: Parse) -> list[str]:
    """The parts of speech of each sentence's first two words."""
    return [" ".join(text.universal_tags[each.start : each.stop][:2]) for each in text.sentences()]


VIEW = Representation(openings, hides_topic=True, needs_syntax=True)

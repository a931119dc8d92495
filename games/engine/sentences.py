"""What the rules say to a player: English, which a server can put into other languages."""


class Sentence(str):
    """An English text that remembers what it was made from."""

    pattern: str
    values: dict[str, object]


def gettext(pattern: str, **values: object) -> Sentence:
    """Fills in a pattern. It has this name so that the pattern is found for the catalogues."""
    sentence = Sentence(pattern.format(**values))
    sentence.pattern, sentence.values = pattern, values
    return sentence


def gettext_noop(pattern: str) -> str:
    """Marks a pattern that `gettext` is given later."""
    return pattern

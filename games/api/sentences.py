"""The engine's sentences, in the active language."""

from django.utils.translation import gettext, pgettext_lazy

from games.engine.sentences import Sentence

_LETTERS: dict[object, object] = {
    "A": pgettext_lazy("the letter in a card's corner", "A"),
    "J": pgettext_lazy("the letter in a card's corner", "J"),
    "Q": pgettext_lazy("the letter in a card's corner", "Q"),
    "K": pgettext_lazy("the letter in a card's corner", "K"),
}


def translate(sentence: Sentence) -> str:
    values = {name: _LETTERS.get(value, value) for name, value in sentence.values.items()}
    return gettext(sentence.pattern).format(**values)

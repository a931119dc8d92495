import random
import re

import pytest

from games.engine.cards import CARDS, DECK, parse_card, parse_suit


@pytest.mark.parametrize("text", ["10H", "10h", " TH\n", "t♥", "10♥\ufe0f", "10♡", "\u00a010H"])
def test_a_card_as_people_type_it(text):
    assert parse_card(text) is CARDS["10H"]


@pytest.mark.parametrize("text", ["spades", "SPADES", " Spade ", "s", "S", "♠", "♠\ufe0e"])
def test_a_suit_as_people_type_it(text):
    assert parse_suit(text) == "spades"


@pytest.mark.parametrize(
    "text", ["", "H", "10", "1H", "11H", "010H", "H10", "AS KS", "A\0S", "８S"]
)
def test_what_is_no_card_is_refused_without_naming_one(text):
    with pytest.raises(ValueError, match="Not a card") as caught:
        parse_card(text)
    assert not set(re.findall(r"\w+", str(caught.value))) & set(CARDS)


@pytest.mark.parametrize("text", ["", "x", "spad", "spadess", "AS", "♠♠"])
def test_what_is_no_suit_is_refused(text):
    with pytest.raises(ValueError, match="Not a suit"):
        parse_suit(text)


def test_every_card_reads_back():
    assert [parse_card(card.lower()) for card in DECK] == list(DECK)


def test_random_text_is_read_as_a_pattern_reads_it():
    rng = random.Random(8)
    pieces = [*"AaTtKqJ0128CdHsx ♣♦♥♠\t\0\ud800İ", "10", "heart", "clubs"]
    pattern = re.compile(r"\s*(10|[2-9ATJQK])([CDHS♣♦♥♠]|hearts?|clubs)\s*", re.IGNORECASE)
    letters, read = str.maketrans("♣♦♥♠", "CDHS"), set()
    for _ in range(20_000):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 4)))
        if found := pattern.fullmatch(text):
            rank, suit = found[1].upper().replace("T", "10"), found[2][0].upper()
            assert parse_card(text) == rank + suit.translate(letters)
            read.add(parse_card(text))
        else:
            with pytest.raises(ValueError, match="Not a card"):
                parse_card(text)
    assert len(read) > 20

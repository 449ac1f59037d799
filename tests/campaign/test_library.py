import pytest

from roundkeeper.games.campaign import Campaign
from roundkeeper.games.cards import card_of, matching, row_of
from roundkeeper.games.creature_rows import Record
from roundkeeper.systems.pathfinder.model.profile import Profile

WIGHT = Profile(name="Fen Wight", cr="3", type="undead", hp=26, notes=(("Environment", "cold marshes"),))
IMP = Profile(name="Ash Imp", cr="1/2", type="outsider", subtypes=("fire",), hp=6)
KING = Profile(name="King of the Fen", cr="12", type="fey", hp=150)


def test_a_creature_in_the_library_joins_any_campaign():
    with Campaign() as another:
        another.shelf.store([WIGHT], shared=True)
    with Campaign() as campaign:
        assert campaign.run("add fen wight").ok
        assert campaign.view()["creatures"]["fen-wight"]["hp"] == 26


def test_looking_makes_no_file(data_folder):
    with Campaign() as campaign:
        assert {card.source for card in campaign.shelf.stored.cards()} == {"starter"}
    assert list(data_folder.iterdir()) == []


def test_a_library_that_is_something_else_is_named_and_left(data_folder):
    file = data_folder / "library.sqlite"
    file.write_bytes(b"my shopping list" * 100)
    with Campaign() as campaign:
        assert "library.sqlite cannot be used" in campaign.run("add fen wight").error
    assert file.read_bytes() == b"my shopping list" * 100


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("fen", ["Fen Wight", "King of the Fen"]),
        ("undead marsh", ["Fen Wight"]),
        ("fire", ["Ash Imp"]),
        ("cr 1/2", ["Ash Imp"]),
        ("CR 1", []),
        ("cr 1/2-3", ["Ash Imp", "Fen Wight"]),
        ("fen cr 12", ["King of the Fen"]),
    ],
)
def test_a_search_goes_by_name_type_environment_and_rating(typed, names):
    cards = [card_of(row_of("key", each, Record()), "library") for each in (KING, WIGHT, IMP)]
    assert [card.name for card in matching(cards, typed)] == names

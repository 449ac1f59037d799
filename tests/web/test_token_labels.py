from roundkeeper.web.pathfinder.token_labels import token_labels
from tests.web.test_seats import Room


def test_tokens_that_would_read_alike_are_told_apart():
    names = {"a": "Brannoc", "b": "Branin", "c": "Ilsa", "orc1": "Orc 1", "ogre1": "Ogre 1", "x": "X", "y": "X"}
    assert token_labels(names) == {"a": "Bn", "b": "Bi", "c": "Il", "orc1": "Or1", "ogre1": "Og1", "x": "X1", "y": "X2"}


def test_a_hidden_creature_does_not_change_a_seats_labels():
    room = Room("add brannoc ac 15 hp 20 side party at 0,0\nadd branin ac 15 hp 20 side foes at 3,3 hidden")
    room.seat = room.campaign.seating.add("Player", ("brannoc",))
    assert [token["label"] for token in room.view["board"]["tokens"]] == ["Br"]

"""What a Cypher player's phone is offered, and what its cards and its log tell."""

import json

import pytest

from tests.web.test_seats import Room

TABLE = """
    system cypher
    add ann might 10 speed 10 intellect 10 effort 2 edge speed 1 traits guild-taught mender
    add bo might 10 speed 10 intellect 10
    skill ann lockpicking specialized
    weapon ann axe might damage 4
    add spy level 4 damage 5 armor 1 named "Old Woman"
"""
DEEDS = ("attack old-woman with axe damage-effort 1", "defend old-woman speed", "initiative", "move 100")


@pytest.fixture
def room():
    return Room(TABLE, "ann")


def cards(room, deed, who="ann"):
    return room.ask("POST", "/api/page-requests", json={"kind": "cards", "values": [who, deed]}).json()


def lines(card):
    return {line["label"]: line["text"] for line in card["lines"]}


def panel(room):
    return room.view["own"][0]["panel"]


def walked(room, label, *picks):
    offers = [*panel(room)["follow_ups"], *(each for group in panel(room)["upkeep"].values() for each in group)]
    offer = next(each for each in offers if each["label"] == label)
    begun = {"command": offer["command"], "needs": offer["needs"], "picks": [[each] if each else [] for each in picks]}
    return room.say(
        room.ask("POST", "/api/steps", json=begun).json()["command"] if offer["needs"] else offer["command"]
    )


def test_a_specialist_with_lockpicks_sees_the_chance_of_an_announced_task_and_rolls_it(room):
    room.play("announce party speed difficulty 6 skill lockpicking\ndice d20 6")
    assert panel(room)["announced"] == {"stat": "speed", "difficulty": 6, "skill": "lockpicking"}
    plain, effort, _ = cards(room, "task speed difficulty 6 skill lockpicking")["cards"]
    assert (plain["headline"], plain["caption"]) == ("60%", "roll 9+")
    assert (effort["headline"], lines(effort)) == ("75%", {"cost": "2", "difficulty": "2"})
    assert room.say(effort["command"]).json()["log"] == [
        "Ann tries a task: Speed, difficulty 2, target 6.",
        "Ann rolls 6: a success.",
        "Ann spends 2 Speed (8 left).",
    ]


@pytest.mark.parametrize("deed", DEEDS)
def test_a_card_tells_nothing_of_an_opponents_figures_or_of_hidden_ones(room, deed):
    before = cards(room, deed)
    room.play("set spy level 9 damage 1 health 50\narmor spy 3\nadd lurker level 10 hidden")
    assert before["cards"] and cards(room, deed) == before


def test_an_attacks_card_has_what_the_character_brings_and_the_chance_only_if_the_gm_shows_odds(room):
    deed = "attack old-woman with axe damage-effort 1"
    card = cards(room, deed)["cards"][1]
    assert lines(card) == {"cost": "5", "eased by": "1", "damage": "7"}
    assert "%" not in json.dumps(card)
    room.play("house players-see-odds on")
    shown = cards(room, deed)["cards"][1]
    assert (shown["headline"], shown["lines"]) == ("60%", card["lines"])


def test_cards_are_only_for_the_seats_own_characters_and_known_names(room):
    room.play("add lurker level 3 hidden")
    assert cards(room, "move 100", "bo") is None
    refusals = {json.dumps(cards(room, f"defend {who} speed")).replace(who, "X") for who in ("lurker", "spy", "nobody")}
    assert len(refusals) == 1


@pytest.mark.parametrize(
    ("deed", "is_the_gms"),
    [
        ("task speed difficulty 3 using lockpicks retry", False),
        ("treat bo might difficulty 3", False),
        ("task speed difficulty 3 helper bo", True),
        ("task speed difficulty 3 assets 1", True),
        ("defend old-woman speed to intellect", True),
        ("attack old-woman might damage 9", True),
    ],
)
def test_a_card_says_when_it_will_ask_the_gm(room, deed, is_the_gms):
    answer = cards(room, deed)
    assert answer["asks_gm"] is is_the_gms
    assert room.say(answer["cards"][0]["command"]).json()["ok"] is not is_the_gms
    assert (room.seat.id in room.desk.tries) is is_the_gms


def test_an_announced_attack_names_the_foe_as_the_players_know_it(room):
    room.play("announce ann defend spy speed to intellect")
    assert panel(room)["announced"] == {"stat": "speed", "foe": "old-woman", "pool": "intellect"}
    room.play("hide spy")
    assert panel(room)["announced"] is None


def test_a_defense_against_a_hidden_opponent_stays_untold_once_that_has_left(room):
    room.play("intrude ann")
    before = room.view
    room.play("add lurker level 1 hidden\ndice d20 12\nann defend lurker speed\nremove lurker")
    assert room.view == before


def test_a_player_answers_an_intrusion_and_places_a_nominations_second_point(room):
    room.play("add cy might 9 speed 9 intellect 9\nbo nominate ann")
    room.say(f"answer {room.view['questions'][0]['id']} Cy")
    room.play("intrude ann")
    log = room.say(f"answer {room.view['questions'][0]['id']} Refuse").json()["log"]
    assert log == ["Ann refuses an intrusion, and has 0 brownie points."]
    assert [each.brownie_points for each in room.campaign.state.characters] == [0, 0, 1]


def test_the_log_tells_what_an_effect_and_an_ability_did(room):
    room.play("dice d20 20\nann defend spy speed\ndamage bo 13\ndice d6 2")
    assert walked(room, "An asset").json()["log"] == ["Ann gains an asset on the next task involving Old Woman."]
    assert walked(room, "knit", "bo", "speed").json()["log"][2:] == ["It heals 3.", "Bo regains 3 Speed."]


def test_each_advance_is_bought_by_steps(room):
    room.play("xp 16")
    walked(room, "4 pool points", "might", "speed", "might", "might")
    walked(room, "1 Edge", "intellect")
    walked(room, "A skill", "", "rope use")
    assert walked(room, "1 Effort").json()["log"][-1] == "Ann reaches tier 2."
    ann = room.campaign.state.creatures["ann"]
    assert (ann.max_pools.might, ann.max_pools.speed, ann.edge.intellect, ann.kit.training("rope use")) == (
        13,
        11,
        1,
        1,
    )

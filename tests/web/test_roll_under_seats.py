"""A roll-under phone's panel, its steps and its log."""

import json

from tests.web.test_seats import Room

TABLE = """
    system roll-under
    add ann mage level 9 int 16 hp 30
    add bo fighter level 9 str 16 hp 30
    add spy foe attack {attack} hp 977 damage 1 named "Old Woman"
    {more}
    initiative ann 20
    initiative bo 15
    initiative spy 5
    start
"""
LURKER = "add lurker foe attack 10 hp 613 damage 1 hidden\ninitiative lurker 1\nengage lurker spy"
AREA = 'skill "Hail" class mage cost action target area damage 3 spell'


def room_with(more="", attack=17, owned="ann"):
    return Room(TABLE.format(attack=attack, more=more or "note nothing more"), owned)


def offers(room):
    panel = room.view["own"][0]["panel"]
    return {each["label"]: each for each in (*panel["ordinary"], *panel["downtime"], *panel["skills"])}


def step_of(room, offer):
    return room.ask("POST", "/api/steps", json={"command": offer["command"], "needs": offer["needs"]}).json()


def chances(room, who="ann"):
    return room.ask("POST", "/api/page-requests", json={"kind": "opposed-chances", "values": [who, False]}).json()


def all_received(room):
    steps = [step_of(room, offer) for offer in offers(room).values() if offer["needs"]]
    return room.view, steps, chances(room)


def test_no_offer_step_or_request_tells_of_a_score_a_hidden_foe_or_the_gms_skill():
    plain = room_with(f"{AREA} no-stack Nothing")
    secret = room_with(f'{LURKER}\nskill "Grave Rot" class cleric cost bonus\n{AREA} no-stack "Grave Rot"', attack=3)
    assert all_received(secret) == all_received(plain)
    assert "spy" not in json.dumps(all_received(secret))


def test_a_counter_that_waits_does_not_show_in_a_chance():
    room = room_with(
        'add hag mage side foes hidden\ninitiative hag 1\nskill "Hush" class mage cost reaction '
        "target enemy duration encounter counter"
    )
    room.play("dice d20 2\nhag use Hush on ann")
    assert offers(room)["Spell"]["chances"][""]["least"] == "80%"


def test_an_opposed_chance_is_told_only_where_the_gm_shows_odds_and_only_of_ones_own():
    room = room_with(LURKER, attack=16)
    assert (offers(room)["Oppose"]["chances"], chances(room)) == ({}, {})
    room.play("house players-see-odds on")
    # Both succeed and tie on 16 of 400 rolls, and both fail on 16 more. Each wins half of the rest.
    assert chances(room) == {"ann": "46%", "bo": "46%", "old-woman": "46%"}
    assert chances(room, "bo") == chances(room, "lurker") == {}


def test_a_skill_can_be_read_and_says_why_it_is_barred():
    room = room_with(AREA + "\nnote then", owned="bo")
    charge = offers(room)["Combat Charge"]
    assert charge["line"]["effect"] == "A weapon hit with +1d4; a shove."
    assert charge["obstacle"] == "It is Ann's turn. Only a Reaction is taken out of turn."


def test_an_area_warns_of_an_ally_and_its_log_leaves_the_hidden_out():
    room = room_with(f"{AREA}\n{LURKER}\nengage bo spy\nhouse offer-reactions off\ndice d20 5")
    first = step_of(room, offers(room)["Hail"])["step"]["choices"][0]
    assert (first["value"], first["detail"]) == ("old-woman", "also catches Bo (an ally!)")
    assert room.say("ann use Hail on old-woman").json()["log"] == [
        "Ann uses Hail on Old Woman, Bo.",
        "Ann rolls 5 against 16: a success.",
        "Old Woman takes 3 damage.",
        "Bo takes 3 damage (27 hp left).",
    ]


def test_the_log_tells_what_came_of_the_partys_skill_and_not_of_a_foes():
    room = room_with("add hag fighter str 16 side foes\ninitiative hag 10\ndice d20 19 5 5", owned="bo")
    room.play("next")
    assert room.say("bo use Weapon Charge").json()["log"][-1].startswith("Weapon Charge has no effect, and the use is")
    room.play("bo use Weapon Charge")
    assert room.log[-1] == "Bo: the next weapon hit deals +1d6 (1 round)."
    room.play("next\nhag use Weapon Charge")
    assert room.log[-2:] == ["Hag uses a skill.", "Hag succeeds."]


def test_where_reactions_are_not_offered_one_is_tapped_after_its_trigger():
    room = room_with("house offer-reactions off\nengage bo spy", owned="bo")
    riposte = offers(room)["Riposte"]
    assert (riposte["needs"], riposte["obstacle"]) == ("", "")
    assert "Use it straight after one." in room.say(riposte["command"]).json()["error"]
    room.play("next\nnext\ndice d20 19\nspy attack bo")
    assert room.say(riposte["command"]).json()["log"][0] == "Bo uses Riposte on Old Woman."


def test_a_level_and_a_rest_are_the_gms_to_allow():
    room = room_with()
    room.play("end")
    before = room.campaign.state
    for label, wish in (("Ask to rest", "a night's rest for the party."), ("Ask to level up…", "level 10 for Ann.")):
        assert "The GM has been asked" in room.say(offers(room)[label]["command"]).json()["error"]
        tried = room.desk.tries[room.seat.id]
        assert (tried.wish, tried.can_allow) == (wish, True)
    assert room.campaign.state == before

"""What the steps of Pathfinder's offers ask, offer and warn of. A seat walks them, so each is also free of secrets."""

import pytest

from roundkeeper.systems.pathfinder.formats.statblock import read_blocks
from tests.systems.pathfinder.sparring import block
from tests.web.test_seats import Room

SPELLS = """Special Attacks channel positive energy 5/day (DC 14, 2d6)
Cleric Spells Prepared (CL 5th)
3rd—fireball, summon monster III
1st—bless, cure light wounds
STATISTICS"""


def room_with(feats="Selective Channeling", script=""):
    text = block(feats=feats, gear="wand of cure light wounds, longsword").replace("STATISTICS", SPELLS)
    (profile,) = read_blocks(text).profiles
    room = Room("note the table is set")
    room.campaign.shelf.store([profile])
    room.play(f"""
        add "{profile.name}" as mira side party at 0,0 named Mira
        bonus mira +4 untyped cha
        add bram ac 15 hp 20 level 1 side party at 5,0
        add orc as orc side foes at 6,0
        add orc as fallen side foes at 2,2 named Fallen
        add orc as lurker side foes at 6,1 hidden
        damage fallen 12
        condition fallen unconscious
        damage bram 5
        initiative mira 20
        initiative bram 3
        initiative foes 2
        start alert
        {script}""")
    room.seat = room.campaign.seating.add("Player", ("mira",))
    return room


def offer(room, label):
    offers = [each for group in room.view["own"][0]["panel"]["groups"] for each in group["offers"]]
    return next(each for each in offers if each["label"].lower().startswith(label))


def walk(room, label, *picks, **more):
    begun = {key: offer(room, label)[key] for key in ("command", "needs")}
    return room.ask("POST", "/api/steps", json=begun | {"picks": picks} | more).json()


def labels(step):
    return [each["label"] for each in step["choices"] if not each["aside"] and not each["obstacle"]]


def test_a_summons_is_the_spell_a_creature_of_its_list_and_a_square():
    room = room_with()
    first = walk(room, "summon monster")["step"]
    assert "Leopard" in labels(first) and "Wolf" not in labels(first)
    assert next(each["detail"] for each in first["choices"] if each["label"] == "Wolf") == "1d3 of them"
    assert walk(room, "summon monster", ["leopard"])["step"]["kind"] == "square"
    assert "the range is 35" in walk(room, "summon monster", ["leopard"], ["20,0"], trying=True)["sketch"]["obstacle"]
    assert room.say(walk(room, "summon monster", ["leopard"], ["3,0"])["command"]).json()["ok"]
    assert walk(room, "summon monster", ["tarrasque"]) == {"error": "That is no longer one of the choices."}


def test_selective_channeling_leaves_the_foes_out_the_fallen_first():
    room = room_with()
    step = walk(room, "channel to heal")["step"]
    assert [each["label"] for each in step["choices"] if each["ticked"]] == ["Fallen", "Orc"]
    room.say(walk(room, "channel to heal", ["fallen", "orc"])["command"])
    creatures = room.campaign.view()["creatures"]
    assert creatures["fallen"]["hp"] == -6 and creatures["bram"]["hp"] > 15


def test_without_the_feat_a_channel_that_would_heal_foes_asks_first():
    assert walk(room_with("Dodge"), "channel to heal")["step"]["prompt"] == "It would also heal Fallen, Orc."


def test_a_fireball_shows_its_area_and_warns_of_an_ally_but_not_of_the_hidden():
    sketch = walk(room_with(), "fireball", ["8,1"], trying=True)["sketch"]
    assert len(sketch["area"]) == 44
    assert (sketch["label"], sketch["warning"]) == ("Catches Orc", "also catches Bram, of its own side")


def test_a_touch_on_an_ally_out_of_reach_says_so_before_a_charge_is_spent():
    room = room_with()
    assert walk(room, "wand of cure", ["bram"])["step"]["prompt"].startswith("Bram is out of reach.")
    assert "command" in walk(room, "wand of cure", ["mira"])
    room.play("mira move 0,1")
    (bram,) = (each for each in walk(room, "wand of cure")["step"]["choices"] if each["label"] == "Bram")
    assert bram["obstacle"] == "Bram is 25 feet away, and a touch strikes up to 5 feet."


def test_only_a_foe_in_reach_is_a_legal_target():
    room = room_with(script="place orc 1,0\nadd orc as far side foes at 9,9 named Far")
    assert labels(walk(room, "longsword")["step"]) == ["Orc"]


def test_a_move_goes_round_a_wall_and_tells_what_it_provokes():
    room = room_with(script="place orc 1,1\nwall -1,0")
    sketch = walk(room, "move", ["-2,0"], trying=True)["sketch"]
    assert [-1, 0] not in sketch["route"] and sketch["warning"] == "may provoke Orc"


@pytest.mark.parametrize("label", ["fireball", "wand of cure"])
def test_a_spell_is_barred_once_its_action_is_spent(label):
    room = room_with()
    assert "obstacle" not in offer(room, label)
    room.play("mira total-defense")
    assert offer(room, label)["obstacle"] == "Mira has no standard action left this turn."


def test_a_full_attack_on_paper_asks_for_a_blow_and_offers_the_next():
    room = room_with(script="next")
    room.seat = room.campaign.seating.add("Player", ("bram",))
    reply = room.say(walk(room, "full attack", ["orc"])["command"]).json()
    assert "attack on Orc" in reply["questions"][0]["text"]
    room.say(f"answer {reply['questions'][0]['id']} 2")
    assert offer(room, "next blow")["command"] == "bram follow-up {}"


def test_a_player_sunders_a_foes_weapon_without_knowing_its_name():
    room = room_with(script="place orc 1,0\nopportunities orc never")
    assert labels(walk(room, "sunder", ["orc"])["step"]) == ["Its weapon", "Its shield", "Its armor"]
    refusals = {room.say(walk(room, "sunder", ["orc"], [kind])["command"]).text for kind in ("shield", "weapon")}
    assert len(refusals) == 1
    room.play(f"dice d20 19\n{room.desk.tries[room.seat.id].command}")
    assert "falchion" in str(room.campaign.log(1))


def test_a_seat_walks_only_its_own_characters_offers():
    reply = room_with().ask("POST", "/api/steps", json={"command": "orc attack {}", "needs": "target"}).json()
    assert reply == {"error": "A seat acts only with its own characters."}


def test_the_terminal_lists_a_creatures_actions_with_their_commands():
    reply = room_with().campaign.run("actions mira fireball")
    assert reply.lines[0].text == "fireball (×1): mira cast fireball X,Y"
    assert [(each["command"], each["needs"]) for each in reply.result["offers"]] == [("mira cast fireball {}", "area")]


def test_a_route_tells_nothing_of_a_foes_invisible_wall_nor_of_a_way_that_is_too_long():
    plain = walk(room_with(), "move", ["0,-3"], trying=True)
    walled = room_with(script='force orc cast "wall of force" from -2,-1 to 3,-1 cl 9')
    assert walled.campaign.state.zones and walk(walled, "move", ["0,-3"], trying=True) == plain
    far_round = walk(room_with(script="wall -7,-1 to 7,-1"), "move", ["0,-3"], trying=True)["sketch"]
    assert far_round["obstacle"] and all(x == 0 for x, _ in far_round["route"])


def test_a_summons_previews_all_of_its_space():
    room = room_with()
    assert len(walk(room, "summon monster", ["leopard"], ["3,0"], trying=True)["sketch"]["area"]) == 1
    assert len(walk(room, "summon monster", ["aurochs"], ["3,0"], trying=True)["sketch"]["area"]) == 4


def test_a_move_is_said_to_take_both_actions_only_if_it_can():
    def label(script, square):
        return walk(room_with(script=script), "move", [square], trying=True)["sketch"]["label"]

    assert label("", "0,8") == "40 ft, both actions"
    assert label("", "0,14") == "70 ft"
    assert label("mira total-defense", "0,8") == "40 ft"

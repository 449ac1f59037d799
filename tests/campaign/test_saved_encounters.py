import pytest
from msgspec import structs

from roundkeeper.engine.gathering import HiddenSet
from roundkeeper.games.starter import starter_creatures
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.play.encounters import EncounterSaved
from roundkeeper.systems.pathfinder.state.events import Joined
from roundkeeper.systems.pathfinder.state.fight import Encounter, Member


@pytest.fixture
def party(game):
    return game.play("add ana ac 15 hp 20 at 0,0\nadd bo ac 15 hp 20 at 0,1")


def creatures(game):
    return game.campaign.state.creatures


def names(game):
    return {who: each.name for who, each in creatures(game).items() if each.side != "party"}


def conditions(game, who):
    return set(creatures(game)[who].sheet.conditions)


def untimed(creature):
    effects = tuple(structs.replace(each, id=0, began=0, ends=None, course=None) for each in creature.effects)
    return structs.replace(creature, effects=effects, last_cast=None)


def test_every_creature_comes_back_as_it_was_prepared(party):
    party.add("mage", "tower_mage", 'at 9,9 named "Old Woman"').play("""
        add orc count 3 at 4,4 side raiders
        remove orc2
        add horse as steed at 6,0
        add goblin at 5,0 hidden
        goblin mount steed
        orc1 drop falchion
        condition orc3 prone
        bonus orc1 +2 morale attack
        mage cast mage armor mage
        initiative mage 17
        object door is strong wooden door
    """)
    before, things = {who: untimed(each) for who, each in creatures(party).items()}, party.campaign.state.things
    party.play("encounter save camp\nclear-table keeping party\npass 2 days\nencounter load camp")
    assert {who: untimed(each) for who, each in creatures(party).items()} == before
    assert party.campaign.state.things == things
    assert creatures(party)["mage"].used and creatures(party)["goblin"].mount == "steed"


@pytest.mark.parametrize("lead_in", ["pass 4 rounds", "start\nnext\nnext\nnext\nnext\nend\npass 3 rounds"])
def test_an_effect_has_the_time_left_that_it_had_when_saved(party, lead_in):
    party.play(f"add orc\ncondition orc shaken 10 rounds\n{lead_in}\nencounter save camp\npass 1 hour")
    party.play("encounter load camp\npass 5 rounds")
    assert "shaken" in conditions(party, "orc")
    assert "shaken" not in conditions(party.play("pass 1 round"), "orc")


def test_a_lasting_area_waits_with_its_encounter(party):
    party.add("mage", "tower_mage", "at 9,9").play("force mage cast fog cloud at 5,5")
    (zone,) = party.campaign.state.zones
    party.play("encounter save camp\npass 1 day\nencounter load camp")
    (again,) = party.campaign.state.zones
    assert (again.squares, again.ends[0]) == (zone.squares, zone.ends[0] + 14_400)


def test_the_fallen_come_back_fresh_and_nobody_is_flat_footed_from_the_last_fight(party):
    party.play("add orc count 2 at 4,4\nstart\ndamage orc1 50\ndamage orc2 1\nencounter save camp")
    assert "Wounds are not saved: Orc 1, Orc 2." in party.transcript
    party.play("encounter load camp")
    fresh = party.play("add orc as model").campaign.state.creatures["model"]
    for orc in ("orc1", "orc2"):
        assert (creatures(party)[orc].hp, creatures(party)[orc].gear, conditions(party, orc)) == (6, fresh.gear, set())


@pytest.mark.parametrize(("victim", "is_kept"), [("goblin", True), ("ana", False)])
def test_a_hold_is_kept_only_between_two_of_the_encounter(party, victim, is_kept):
    party.play(f"add orc at 1,0\nadd goblin at 2,0 side others\ndice d20 20\norc grapple {victim}")
    assert "grappled" in conditions(party, "orc")
    party.play("encounter save camp\nencounter load camp")
    assert ["grappled" in conditions(party, who) for who in ("orc", victim)] == [is_kept, is_kept]
    assert not conditions(party.play("encounter remove goblin from camp\nencounter load camp"), "orc")


def test_a_member_whose_id_the_party_has_taken_gets_another_and_keeps_its_rider_and_disguise(party):
    party.play("add horse at 5,5 named Mule\nadd goblin at 4,5\ngoblin mount horse\nencounter save camp")
    party.play("clear-table keeping party\nadd horse side party named Mule\nencounter load camp")
    assert names(party) == {"horse-2": "Mule (horse-2)", "goblin": "Goblin"}
    assert creatures(party)["goblin"].mount == "horse-2"


def test_the_party_takes_its_squares_and_a_newcomer_that_of_one_who_is_gone(party):
    party.play("add orc at 5,5\nencounter save camp\nremove ana\nplace bo 9,9")
    party.play("add cy ac 10 hp 5\nadd di ac 10 hp 5\nencounter load camp")
    bo, cy, di = (creatures(party)[who].at for who in ("bo", "cy", "di"))
    assert (bo, cy) == ((0, 1), (0, 0))
    assert di not in (bo, cy) and max(map(abs, di)) == 1


@pytest.mark.parametrize(
    "making",
    [
        'add doppelganger count 2 named "Town Guard"\nencounter save gate',
        'encounter add doppelganger to gate count 2 named "Town Guard"',
    ],
)
def test_a_group_keeps_its_disguise(party, making):
    party.play(making)
    assert party.transcript[-1].startswith("gate: 2 × Doppelganger as Town Guard.")
    assert names(party.play("encounter load gate")) == {
        "doppelganger1": "Town Guard 1",
        "doppelganger2": "Town Guard 2",
    }


def test_a_group_saved_by_version_1_gets_its_disguise_back_from_the_journal(party):
    party.play('add doppelganger count 2 named "Town Guard"')
    old = Encounter(members=(Member(profile=starter_creatures()["doppelganger"], who="doppelganger"),) * 2)
    EncounterSaved("gate", old).apply(party.campaign.state)
    party.play("clear-table keeping party")
    EncounterSaved("gate", structs.replace(old, notes="Later")).apply(party.campaign.state)
    assert list(names(party.play("encounter load gate")).values()) == ["Town Guard 1", "Town Guard 2"]


@pytest.mark.parametrize("making", ["add orc hidden\nencounter save camp", "encounter add orc to camp hidden"])
def test_a_hidden_member_is_hidden_as_it_joins(party, making):
    campaign = party.play(f"{making}\nencounter load camp").campaign
    events = campaign.history.events_of(campaign.last_entries(1)[0])
    joins = next(at for at, event in enumerate(events) if isinstance(event, Joined))
    assert events[joins + 1] == HiddenSet("orc", True)


def test_namesakes_in_one_encounter_stay_apart(party):
    party.campaign.shelf.store([Profile(name="Guard", hp=19), Profile(name="Guard", hp=22)])
    party.play("encounter add campaign:guard to gate\nencounter add campaign:guard-2 to gate\nencounter load gate")
    assert [party[who]["hp"] for who in names(party)] == [19, 22]
    assert "1 is Guard, 19 hp; 2 is Guard, 22 hp" in party.refusal("encounter remove guard from gate")
    party.play("encounter remove 1 from gate\nencounter load gate")
    assert party["guard"]["hp"] == 22


@pytest.mark.parametrize("spelling", ["the-ford", '"THE FORD"', "'The \"Ford\"'"])
def test_one_name_is_one_encounter_however_it_is_spelled(party, spelling):
    party.play(f'encounter add orc to "The Ford"\nencounter add wolf to {spelling}\nencounter add orc to mill\nadd orc')
    assert list(party.campaign.state.encounters) == ["The Ford", "mill"]
    for line in (f"encounter save {spelling} new", f"encounter rename mill to {spelling}"):
        assert "The Ford is saved already" in party.refusal(line)
    assert "it held 1 × Orc, 1 × Wolf" in party.play(f"encounter save {spelling}").transcript[0]
    assert list(party.play(f"encounter rename {spelling} to Weir").campaign.state.encounters) == ["mill", "Weir"]

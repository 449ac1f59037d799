"""Every button of a level 12 character of each class is walked to its end, as the GM and as its player."""

from pathlib import Path

import pytest

from roundkeeper import Campaign
from roundkeeper.engine.language import split
from roundkeeper.engine.offers import Begun
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.builder.characters.random_npc import random_build
from roundkeeper.systems.pathfinder.content.abilities import abilities
from roundkeeper.systems.pathfinder.content.catalog import bundled
from roundkeeper.systems.pathfinder.formats.importing import read_any
from roundkeeper.systems.pathfinder.play.menu import offers as offers_of
from roundkeeper.web.desk import Desk
from roundkeeper.web.games import PAGES
from roundkeeper.web.pathfinder.panel import panel
from roundkeeper.web.seats.service import SeatService

CLASSES = bundled().classes
QUICK = ("cleric", "paper")
EACH_CLASS = [pytest.param(name, marks=() if name in QUICK else pytest.mark.long) for name in (*CLASSES, "paper")]
FOE = read_any((Path(__file__).parent.parent / "creatures" / "ogre.txt").read_bytes(), "ogre.txt").profiles[0]
SQUARES = ("4,5", "5,4", "9,5", "7,9")
# What a refusal says when a command is not finished, or is to be typed again.
GRAMMAR = ("Usage:", "Say ", "Name ", "choosing", "X,Y", "TARGET", '" is not ', "does not fit", "stops before")


def table_with(class_name, *, on_map):
    campaign = Campaign(seed=1)
    if class_name == "paper":
        hero = "add hero ac 20 hp 70 level 12 armed"
    else:
        build = random_build(class_name, min(12, CLASSES[class_name].most_levels), seed=12, npc=False)
        profile = Character(build).profile
        campaign.shelf.store([profile])
        hero = f'add "{profile.name}" as hero'
    campaign.shelf.store([FOE])
    at = (lambda square: f" at {square}") if on_map else (lambda square: "")
    script = [
        f"{hero} side party{at('5,5')}",
        f"add friend ac 15 hp 30 armed side party{at('5,6')}",
        f'add "{FOE.name}" as near side foes{at("6,5")}',
        f'add "{FOE.name}" as far side foes{at("5,0")}',
        *(f"give hero {item}" for item in ("potion of haste", "staff of fire", "wand of summon monster i")),
        "damage friend 9",
        *("initiative hero 30", "initiative friend 3", "initiative near 2", "initiative far 1", "start alert"),
    ]
    for line in script:
        assert (reply := campaign.run(line)).ok, f"{line}: {reply.error}"
    return campaign


def panel_of(campaign):
    hero = campaign.state.creatures["hero"]
    return panel(campaign.state, hero, offers_of(campaign.state, hero))


def pick_for(step, ask, picks):
    if step.kind in ("square", "corner", "area"):
        sketches = {square: ask([*picks, [square]], trying=True).sketch for square in SQUARES if [square] not in picks}
        assert all(sketches.values())
        return [min(sketches, key=lambda square: bool(sketches[square].obstacle))]
    if step.kind == "text":
        return ["the door opens"]
    assert step.choices, step.prompt
    return [min(step.choices, key=lambda choice: bool(choice.obstacle)).value]


def walked(offer, progress_of):
    """The command that comes of the first legal choice at each step."""

    def ask(picks, trying=False):
        return progress_of(Begun(offer.command, offer.needs, picks, trying=trying))

    picks = []
    while offer.needs and (progress := ask(picks)).step:
        picks.append(pick_for(progress.step, ask, picks))
    assert not offer.needs or not progress.error, f"{offer.command}: {progress.error}"
    return progress.command if offer.needs else offer.command


def check_all(campaign, panel, progress_of, run, known=frozenset()):
    offers = [offer for group in panel.groups for offer in group.offers if offer.obstacle != "None left."]
    assert len(offers) > 20
    head, faults = campaign.head, []
    for offer in (each for each in offers if each.command not in known):
        command = walked(offer, progress_of)
        error = run(command) or ""
        if any(words in error for words in GRAMMAR) or "{}" in split(command):
            faults.append(f"{command}: {error}")
        while campaign.waiting or campaign.head > head:
            assert campaign.run("undo").ok
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("class_name", EACH_CLASS)
def test_the_gm_walks_every_offer_to_its_end(class_name):
    for on_map in (True, False):
        campaign, pages = table_with(class_name, on_map=on_map), PAGES["pathfinder"]
        check_all(
            campaign,
            panel_of(campaign),
            lambda begun, campaign=campaign, pages=pages: pages.progress(campaign, begun),
            lambda command, campaign=campaign: campaign.run(command, attended=True).error,
        )


@pytest.mark.parametrize("class_name", EACH_CLASS)
def test_a_player_walks_every_offer_to_its_end_and_needs_the_gm_only_to_name_a_foes_gear(class_name):
    campaign = table_with(class_name, on_map=True)
    service, seat = SeatService(Desk(campaign, "Test"), PAGES), campaign.seating.add("Player", ("hero",))

    def run(command):
        error = service.run(seat, command, None).error or ""
        return f"Usage: {error}" if "cannot do that by itself" in error and " sunder " not in command else error

    check_all(campaign, service.view(seat).own[0].panel, lambda begun: service.progress(seat, begun), run)


@pytest.mark.long
def test_the_gm_walks_every_offer_of_every_magic_item():
    campaign, pages = table_with("sorcerer", on_map=True), PAGES["pathfinder"]

    known = {offer.command for group in panel_of(campaign).groups for offer in group.offers}
    powers = {key for each in abilities().values() for key in each.includes}
    for key, ability in abilities().items():
        if key.startswith("item:") and (ability.use or ability.includes) and key not in powers:
            assert campaign.run(f'give hero "{key.removeprefix("item:")}"').ok
            check_all(
                campaign,
                panel_of(campaign),
                lambda begun: pages.progress(campaign, begun),
                lambda command: campaign.run(command, attended=True).error,
                known,
            )
            campaign.run("undo")


def test_a_player_walks_the_offers_of_spells_that_are_at_work():
    campaign = table_with("paper", on_map=True)
    known = {offer.command for group in panel_of(campaign).groups for offer in group.offers}
    aims = {"flaming sphere": "far", "spiritual weapon": "far", "sunbeam": "0,5", "produce flame": "", "levitate": ""}
    for spell, aim in aims.items():
        assert campaign.run(f'force hero cast "{spell}" {aim} cl 12 dc 5').ok
    for line in ("heal foes 99", "next", "next", "next", "next"):
        assert campaign.run(line).ok
    service, seat = SeatService(Desk(campaign, "Test"), PAGES), campaign.seating.add("Player", ("hero",))
    own = service.view(seat).own[0].panel
    offers = [offer for group in own.groups for offer in group.offers if offer.command not in known]
    assert all(any(spell in offer.command and "use" in offer.command for offer in offers) for spell in aims)
    head = campaign.head
    for offer in offers:
        command = walked(offer, lambda begun: service.progress(seat, begun))
        assert not service.run(seat, command, None).error, command
        while campaign.waiting or campaign.head > head:
            assert campaign.run("undo").ok

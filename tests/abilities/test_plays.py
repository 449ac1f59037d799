"""Each ability that is listed as played has a short play in plays/*.rk, which fails if its record is emptied.

    == quality:holy
    > a Melee +1 holy longsword +10 (1d8+4/19–20)
    > b CE Medium outsider (evil)
    dice d20 10
    dice d8 3
    dice d6 5 6
    a attack b
    #= b.hp 82

`a` and `c` are of the party and `b` is a foe. Each is BLOCK, with its `>` lines added or put in place of those that
begin alike. Nobody is on a map or in an encounter. `#=` states what holds after the command above it: a path of the
state or the result with a value, `has` or `lacks`; `refused`; or `log has WORDS`. An ability may have several plays.
Nobody is asked anything, unless `answer CHOICE` follows the command.
"""

import re
from pathlib import Path

import msgspec
import pytest

from roundkeeper import Campaign
from roundkeeper.systems.pathfinder.content.abilities import abilities
from roundkeeper.systems.pathfinder.formats.statblock import read_blocks
from roundkeeper.systems.pathfinder.model.abilities import Ability
from roundkeeper.systems.pathfinder.stats import printed_abilities
from roundkeeper.systems.pathfinder.stats.holdings import status_of

BLOCK = """
Human warrior 8
N Medium humanoid (human)
Init +0; Senses Perception +0
Aura
AC 15, touch 10, flat-footed 15 (+5 natural)
hp 100 (8d10+56)
Fort +5, Ref +5, Will +5
Defensive Abilities
DR
Immune
Resist
SR
Speed 30 ft.
Melee longsword +10/+5 (1d8+4/19–20)
Ranged
Special Attacks
Spell-Like Abilities
Spells
Str 16, Dex 10, Con 14, Int 14, Wis 14, Cha 14
Base Atk +8; CMB +11; CMD 21
Feats
Skills
SQ
Gear
SPECIAL ABILITIES
""".strip().splitlines()
# Lines that do not start with their label. A ` / ` in a `>` line is a line break.
UNLABELLED = {
    r"[LNC]?[GNE] \w+ ": "N Medium",
    r"[\w' -]+ Spell-Like Abilities": "Spell-Like Abilities",
    r"[\w' -]+ Spells (Prepared|Known)": "Spells",
    r"[A-Z][\w-]+ ([a-z ]+ \d+/?)+$": "Human",
}


def plays_in(file):
    for play in re.split(r"^== ", file.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]:
        key, *lines = play.strip().splitlines()
        yield key.strip(), [line.strip() for line in lines if line.strip()]


PLAYS = [play for file in sorted((Path(__file__).parent / "plays").glob("*.rk")) for play in plays_in(file)]


def block_for(who, lines):
    block = dict.fromkeys(BLOCK)
    for line in (line.removeprefix(f"> {who} ") for line in lines if line.startswith(f"> {who} ")):
        labelled = (label for label in block if label.split()[0] == line.split()[0] and label[:2] != "N ")
        start = next(labelled, None) or next(start for each, start in UNLABELLED.items() if re.match(each, line))
        block[next(label for label in block if label.startswith(start))] = line.replace(" / ", "\n")
    kept = [line or usual for usual, line in block.items() if line or re.search(r"\d|Medium", usual)]
    (profile,) = read_blocks("\n".join([f"{who.upper()} CR 7", *kept])).profiles
    assert not profile.problems
    return profile


def look_up(campaign, reply, path):
    view = campaign.view()
    value = view["creatures"] | view | {"result": reply.result, "log": " ".join(line.text for line in reply.lines)}
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def faults_in(lines):
    campaign, reply = Campaign(seed=1), None
    campaign.shelf.store([block_for(who, lines) for who in "abc"])
    commands = [f"add {who} as {who} side {side}" for who, side in zip("abc", ("party", "foes", "party"), strict=True)]
    script = [*commands, *(line for line in lines if line[0] not in ">#" or line.startswith("#="))]
    for line, following in zip(script, [*script[1:], ""], strict=True):
        if not line.startswith("#="):
            if line.startswith("answer "):
                line = line.replace("answer", f"answer {reply.questions[0].id}" if reply.questions else "answer")
            reply, command = campaign.run(line, attended=following.startswith("answer ")), line
            assert "Roundkeeper failed" not in (reply.error or ""), reply.error
            if reply.ok == (following == "#= refused") and not reply.questions:
                yield f"{line}: {reply.error or 'accepted'}"
        elif line != "#= refused":
            path, _, wanted = line.removeprefix("#= ").partition(" ")
            got, (verb, _, word) = look_up(campaign, reply, path), wanted.partition(" ")
            spelled = ",".join(map(str, got)) if isinstance(got, list | tuple) else msgspec.json.encode(got).decode()
            if not (
                (word in (got or ())) == (verb == "has") if verb in ("has", "lacks") else spelled.strip('"') == wanted
            ):
                yield f"{command}: wanted {path} {wanted}, got {spelled}. {look_up(campaign, reply, 'log')}"


@pytest.fixture
def emptying(monkeypatch):
    def empty(key):
        records = printed_abilities.Records(abilities() | {key: Ability()})
        monkeypatch.setattr(printed_abilities, "bundled_records", lambda: records)
        printed_abilities.records_with.cache_clear()

    yield empty
    printed_abilities.records_with.cache_clear()


@pytest.mark.parametrize(("key", "lines"), PLAYS, ids=[key for key, _ in PLAYS])
def test_it_plays_and_would_not_without_its_record(key, lines, emptying):
    assert list(faults_in(lines)) == []
    assert key in abilities()
    emptying(key)
    assert any(faults_in(lines))


def recipes():
    page = (Path(__file__).parents[2] / "docs" / "recipes.md").read_text(encoding="utf-8")
    return re.findall(r"```toml\n(\[ability.*?)```.*?```text\n== (.*?)\n(.*?)```", page, re.DOTALL)


@pytest.mark.parametrize(("entry", "key", "play"), recipes(), ids=[key for _, key, _ in recipes()])
def test_each_recipe_in_the_manual_is_all_that_its_play_needs(entry, key, play, emptying, data_folder):
    emptying(key)
    assert any(faults_in(play.splitlines()))
    (data_folder / "homebrew").mkdir()
    (data_folder / "homebrew" / "recipe.toml").write_text(entry, encoding="utf-8")
    assert list(faults_in(play.splitlines())) == []


def test_each_ability_that_is_listed_as_played_has_a_play():
    played = {key for key, ability in abilities().items() if status_of(ability) in ("automated", "partly")}
    assert sorted(played - {key for key, _ in PLAYS}) == []

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted, split
from roundkeeper.games.campaign import Campaign
from tests.campaign.random_commands import spell_out


@pytest.fixture
def duel(game):
    return game.add("guard", "guard", "side party").add("ogre", "ogre").start()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("  a\tcast  bless # at last", ["a", "cast", "bless"]),
        ('a cast "magic #missile" b', ["a", "cast", "magic #missile", "b"]),
        ("a cast “magic missile”", ["a", "cast", "magic missile"]),
        ("a cast 'magic missile'", ["a", "cast", "magic missile"]),
        ("a cast bull's strength", ["a", "cast", "bull's", "strength"]),
        ("# only a comment", []),
    ],
)
def test_quotes_hold_a_name_and_a_hash_starts_a_comment(line, words):
    assert split(line) == words


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('a cast "bless', "never closed"),
        ("note \x1b[2J", "Column 6 holds a control character"),
        ("a" * 2001, "at most 2,000 characters"),
        ("a " * 401, "at most 400 words"),
    ],
)
def test_a_line_that_cannot_be_split_says_why(line, message):
    with pytest.raises(Refused, match=message):
        split(line)


@pytest.mark.parametrize("name", ["bless", "magic missile", "#1", "'tis'"])
def test_a_quoted_name_reads_back_as_itself(name):
    assert split(quoted(name)) == [name]


def test_letter_case_is_ignored(duel):
    assert duel.play("DAMAGE Ogre 5 FIRE")["ogre"]["hp"] == 35


def test_dice_may_hold_spaces(duel):
    assert duel.play("dice d6 1 2\ndamage ogre 2D6 + 3 fire")["ogre"]["hp"] == 34


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("nxt", '"nxt" is neither a command nor a creature here. Did you mean "next"?'),
        ("guard atack ogre", '"atack" is not something that a creature can do. Did you mean "attack"?'),
        ("guard attack orge", '"orge" is not a creature here. Did you mean "ogre"? Usage: ID attack TARGET'),
        ("guard attack", "The command stops before a creature here."),
        ("attack ogre", "Start with the id of the creature that does it. Usage: ID attack TARGET"),
        ("condition ogre pron", 'Did you mean "prone"?'),
        ("roll 10d6>4", "has two meanings"),
        ("help atack", 'Did you mean "attack"?'),
    ],
)
def test_a_mistake_is_named_with_what_would_fit(duel, line, message):
    assert message in duel.refusal(line)


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("gua", ["guard"]),
        ("guard attack o", ["guard attack ogre"]),
        ("force guard attack ogre with bat", ["force guard attack ogre with battleaxe"]),
        ("add toll g", ['add "Toll Guard"']),
        ('add "mill', ['add "Mill Ogre"']),
        ("nonsense ", []),
    ],
)
def test_completion_carries_a_line_on(duel, typed, lines):
    assert duel.campaign.completions(typed) == lines


def test_every_usage_has_a_summary_and_a_spelling(game):
    assert [usage.text for usage in game.campaign.language.usages if not (usage.summary and usage.spelled)] == []


def test_the_longest_lines_are_read_without_backtracking_for_ever(duel):
    for start, word in [("guard cast bless", "ogre"), ("guard move", "1,1"), ("dice d20", "1"), ("add", "as")]:
        line = f"{start} {f'{word} ' * 390}?"
        assert duel.refusal(line)
        assert duel.campaign.completions(line) == []


def test_a_garbled_command_is_never_a_fault(duel):
    chance, campaign = random.Random(1), duel.campaign
    lines = [line.split() for usage in campaign.system.usages if (line := spell_out(usage, campaign, chance))]
    for words in lines:
        stranger = chance.choice([*chance.choice(lines), '""', "0", "-1", "999999", "٣", "İ", "{}", "..", "'"])
        at = chance.randrange(len(words))
        garbled = " ".join([*words[:at], stranger, *words[at + chance.randrange(2) :]])
        assert "Roundkeeper failed" not in (campaign.obstacle(garbled) or ""), garbled
        campaign.completions(garbled[: chance.randint(0, len(garbled))])


@settings(max_examples=60)
@given(st.sampled_from(["", "add ", "roll ", "help ", "house ", "force ", "dice "]), st.text())
def test_any_text_is_run_or_refused(start, text):
    with Campaign(seed=1) as campaign:
        assert "Roundkeeper failed" not in (campaign.run(start + text).error or "")
        campaign.completions(start + text)

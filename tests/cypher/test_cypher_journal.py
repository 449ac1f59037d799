import random
import re
from pathlib import Path

import msgspec

from roundkeeper.games.campaign import Campaign
from roundkeeper.systems.cypher import system
from roundkeeper.systems.cypher.scene import Scene
from roundkeeper.web.cypher.pages import CYPHER_PAGES

DEEDS = """
    next|next|next|start|end|new-day|xp 4|undo|remove defeated|add rat{n} level {n}|remove {foe}|damage {pc} {n} {stat}
    heal {pc} 30|heal {foe} 9|{pc} task {stat} difficulty {n} effort 1|{pc} attack {foe} {stat} damage {n} helper oru
    {pc} defend {foe} {stat}|{pc} reroll|intrude {pc} accept|{pc} rest|{pc} recover {stat} 2|{pc} rest 2 {stat}
    {pc} effect impress {foe}|{pc} effect asset against {foe}|condition {foe} slow {n} rounds|{pc} move {n}0
    oru use knit on {pc}|oru use foresee on {pc}|tam use quicken|{pc} advance edge {stat}|no-retry {pc}
    {pc} treat tam {stat} difficulty {n}|initiative {pc} 1{n}|{pc} initiative
"""


def test_random_play_never_fails_and_replays_to_the_same_state(tmp_path):
    chance, deeds = random.Random(1), re.split(r"\||\n", DEEDS.strip())
    with Campaign(tmp_path / "game.roundkeeper", seed=1) as campaign:
        campaign.run("system cypher")
        CYPHER_PAGES.set_up_demo(campaign)
        for _ in range(700):
            line = chance.choice(deeds).format(
                pc=chance.choice(["ilse", "tam", "oru"]),
                foe=chance.choice([foe.id for foe in campaign.state.opponents] or ["nobody"]),
                stat=chance.choice(["might", "speed", "intellect"]),
                n=chance.randint(1, 7),
            )
            reply = campaign.run(line, lenient=chance.random() < 0.3)
            assert "Roundkeeper failed" not in (reply.error or ""), line
            assert msgspec.json.encode(CYPHER_PAGES.data(campaign, campaign.state, ""))
            for each in campaign.state.characters:
                assert all(0 <= points <= each.max_pools[stat] for stat, points in each.pools.by_stat().items())
        live = campaign.state
    assert msgspec.json.decode(msgspec.json.encode(live), type=Scene) == live
    with Campaign(tmp_path / "game.roundkeeper") as reopened:
        assert reopened.state == live


def test_every_rule_that_a_line_or_an_entry_points_to_has_an_entry():
    source = "".join(file.read_text(encoding="utf-8") for file in Path(system.__file__).parent.glob("*.py"))
    topics = {*re.findall(r'topic="([\w ]+)"', source), *re.findall(r'(?:breach|Refused)\(.*", "([\w ]+)"\)', source)}
    entries = system.CYPHER.rulebook.entries.values()
    assert topics | {title for entry in entries for title in entry.see} <= {entry.title for entry in entries}

"""Reads when a paragraph comes into play, and its figures."""

from roundkeeper.systems.pathfinder.model.cues import Cue, When
from roundkeeper.systems.pathfinder.stats.printed_powers.entries import Entry
from roundkeeper.systems.pathfinder.stats.printed_powers.phrases import action_in, dc_in, save_in


def read_cue(entry: Entry) -> Cue:
    action, said = action_in(entry.text), f"{entry.detail} {entry.text}"
    when: When = "use" if action else "always"
    return Cue(name=entry.name, when=(when,), action=action, save=save_in(said), dc=dc_in(said) or None)

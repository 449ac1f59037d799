"""Entries for what only this table has: its homebrew, and its monsters' own powers."""

from roundkeeper.engine.rulebook import Entry
from roundkeeper.systems.pathfinder.state.fight import Fight


def own_entry(fight: Fight, term: str) -> Entry | None:
    """For the GM alone. It comes before the digest's, since a near miss there would be another rule."""
    # Imported here, since they bring in all the digest's content.
    from roundkeeper.systems.pathfinder.play.digest.catalog import catalog
    from roundkeeper.systems.pathfinder.play.digest.derived import spell_draft
    from roundkeeper.systems.pathfinder.play.digest.recorded import draft_of
    from roundkeeper.systems.pathfinder.play.digest.spelling import key_of

    name = term.strip().lower()
    if spell := fight.own_magic.spells.get(name):
        return spell_draft(name, spell, spell.effect).entry
    for held in (each for creature in fight.order for each in creature.profile.homebrew):
        if held.own and held.key.endswith(f":{name}"):
            return draft_of(held.key, held.own).entry
    if key_of(name) in catalog().titles:
        return None
    if name in fight.defined:
        return Entry(name, "The GM defined this effect.", (f'ID use "{name}"', f'apply "{name}" to WHO'))
    paragraphs = (each for creature in fight.order for each in creature.profile.specials if each.name.lower() == name)
    return next((Entry(name, each.text) for each in paragraphs), None)

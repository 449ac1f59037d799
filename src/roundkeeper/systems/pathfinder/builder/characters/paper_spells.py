"""The spell pages of a player's sheet."""

from collections.abc import Iterator

from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.builder.characters.paper_parts import Figure, Paragraph, Section
from roundkeeper.systems.pathfinder.builder.characters.spellbook import Book
from roundkeeper.systems.pathfinder.model.formulas import SAMPLE_FIGURES, dice_of, number_of, split_span, word_rounds
from roundkeeper.systems.pathfinder.model.profile import Casting, ListedSpell
from roundkeeper.systems.pathfinder.model.spell_facts import SpellFacts
from roundkeeper.systems.pathfinder.stats import wording as words
from roundkeeper.systems.pathfinder.stats.burden import spell_failure
from roundkeeper.systems.pathfinder.stats.sheet import printed_sheet

_RANGES = {"close": "25+5*(cl/2)", "medium": "100+10*cl", "long": "400+40*cl"}


def spell_sections(character: Character) -> Iterator[Section]:
    castings = character.profile.casting
    for book in character.books:
        casting = next((each for each in castings if each.source == book.caster.name), None) or book.printed()
        yield _overview(character, book, casting)
        yield from (_level(book, casting, level) for level in sorted(book.caster.slots))
    yield Section(
        title="Spell-like abilities",
        paragraphs=[
            _spell(
                character.catalog.spells,
                spell,
                casting.caster_level or 1,
                line.uses or 0,
                words.line_title(line).lower(),
            )
            for casting in castings
            if casting.kind == "spell-like"
            for line in casting.lines
            for spell in line.spells
        ],
    )


def _overview(character: Character, book: Book, casting: Casting) -> Section:
    caster = book.caster
    figures = [
        Figure("Caster level", str(caster.caster_level)),
        Figure("Concentration", words.signed(casting.concentration)),
    ]
    if caster.casting.tradition == "arcane" and (failure := spell_failure(printed_sheet(character.profile))):
        figures.append(Figure("Armor's failure", f"{failure}%", "unless a class feature lifts it"))
    return Section(title=f"{words.title(caster.name)} spells", figures=figures)


def _level(book: Book, casting: Casting, level: int) -> Section:
    """A prepared copy has its own box; a caster who knows its spells ticks the level's."""
    caster = book.caster
    is_prepared, slots = caster.casting.kind == "prepared", caster.slots[level]
    listed = [spell for line in casting.lines if line.level == level for spell in line.spells]
    paragraphs = [
        _spell(caster.spells, spell, caster.caster_level, spell.count if is_prepared and level else 0)
        for spell in listed
    ]
    if is_prepared and level:
        paragraphs += [Paragraph("Open slot", boxes=1)] * (slots - book.used[level])
    spare = {name for name in book.known if caster.spell_list.get(name) == level} - {spell.name for spell in listed}
    if is_prepared and spare:
        paragraphs.append(Paragraph("Also in the book", ", ".join(map(words.spell_name, sorted(spare)))))
    allowance = f"{slots}{' + 1' if level in caster.extra else ''} a day" if level else "at will"
    return Section(
        title=f"Level {level}",
        note=f"{allowance}, DC {10 + level + caster.modifier}",
        boxes=0 if is_prepared or not level else slots,
        minor=True,
        paragraphs=paragraphs,
    )


def _spell(
    spells: dict[str, SpellFacts], spell: ListedSpell, caster_level: int, boxes: int, allowance: str = ""
) -> Paragraph:
    name = words.capitalized(" ".join((*spell.metamagic, words.spell_name(spell.name))))
    if (facts := spells.get(spell.name)) is None:
        return Paragraph(name, note=allowance, boxes=boxes)
    figures = {**SAMPLE_FIGURES, "cl": caster_level}
    time = "" if facts.time == "standard" else f"cast: {facts.time}"
    reach, lasts = facts.range, ""
    if reach not in ("personal", "touch", "unlimited", "special"):
        reach = f"{number_of(_RANGES.get(reach, reach), figures):,} ft."
    if " " in facts.lasts:
        span, unit = split_span(facts.lasts)
        count = dice_of(span, figures)
        lasts = word_rounds(int(count) * unit) if count.isdecimal() else f"{count} {facts.lasts.split()[-1]}"
    save = f"{facts.save.capitalize()} DC {spell.dc} {facts.on_save or ''}".strip() if facts.save and spell.dc else ""
    notes = (allowance, "domain" if spell.domain else "", time, reach, lasts, save)
    return Paragraph(name, facts.summary, ", ".join(filter(None, notes)), boxes)

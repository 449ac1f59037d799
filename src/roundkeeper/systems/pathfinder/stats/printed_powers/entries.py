"""All that a stat block says under one name: a trait's brackets and the paragraph that goes with them."""

import re
from dataclasses import dataclass
from string import capwords

from roundkeeper.systems.pathfinder.model.profile import Attack, Profile
from roundkeeper.systems.pathfinder.model.sizes import SIZE_NAMES
from roundkeeper.systems.pathfinder.model.steps import Score, Step
from roundkeeper.systems.pathfinder.stats.printed_abilities import innate_holdings
from roundkeeper.systems.pathfinder.stats.printed_figures import printed_modifier
from roundkeeper.systems.pathfinder.stats.printed_powers.phrases import DC, dc_in, plain, sentences

_ABOUT_THE_DC = re.compile(
    r"(?:(?:the|this|these|its) )?(?:(?:fort|ref|will) )?(?:saves?|dcs?|save dcs?)(?: (?:for|of|against) [a-z' ]+?)?"
    r" (?:(?:is|are) \w+[ -]based|includes).*"
)


@dataclass(frozen=True)
class Entry:
    """`detail` and `text` are in plain spelling."""

    profile: Profile
    name: str
    detail: str = ""
    text: str = ""
    section: str = ""

    @property
    def sentences(self) -> list[str]:
        """The paragraph, less its remarks on how the DC was worked out."""
        return [sentence for sentence in sentences(self.text) if not _ABOUT_THE_DC.fullmatch(sentence)]

    @property
    def reminder(self) -> Step:
        return Step(remind=f"See its {capwords(self.name)} entry for the rest.")

    def reminder_if(self, has_more: object) -> tuple[Step, ...]:
        return (self.reminder,) if has_more else ()

    def dc(self, ability: Score) -> int:
        """The printed DC, else the universal one. 0 if several are printed."""
        for printed in (self.detail, self.text):
            if re.search(DC, printed):
                return dc_in(printed)
        profile = self.profile
        racial_dice = profile.level - sum(levels for _, levels in profile.classes)
        based_on = "cha" if ability == "con" and profile.type == "undead" else ability
        focus = sum(
            each.value
            for held in innate_holdings(profile)  # a sheet cannot be asked, since it is made with these powers
            for each in held.ability.modifiers
            if isinstance(each.value, int) and held.words((each.to,)) == (f"dc:{self.name}",)
        )
        return (
            10 + (racial_dice if racial_dice > 0 else profile.level) // 2 + printed_modifier(profile, based_on) + focus
        )


def entries_of(profile: Profile) -> list[Entry]:
    """Each trait with its paragraph, then the paragraphs that no trait names."""
    paragraphs: dict[str, str] = {}
    for special in profile.specials:
        name = special.name.lower().strip()
        paragraphs[name] = f"{paragraphs.get(name, '')} {plain(special.text)}".strip()
    entries = []
    for trait in profile.traits:
        titles = [trait.name]
        if trait.section == "aura":
            titles = [f"{trait.name} aura", f"aura of {trait.name}", trait.name, trait.name.removesuffix(" aura")]
        if trait.name == "breath weapon" and (carried := re.search("poison|disease", trait.detail)):
            titles.append(f"{carried[0]} breath")
        text = next((paragraphs[title] for title in titles if title in paragraphs), "")
        entries.append(Entry(profile, trait.name, plain(trait.detail), text, trait.section))
    claimed = {(entry.name, entry.text) for entry in entries}
    return entries + [
        Entry(profile, name, text=text) for name, text in paragraphs.items() if (name, text) not in claimed
    ]


def attacks_of(profile: Profile) -> list[Attack]:
    return [attack for together in profile.melee + profile.ranged for attack in together]


def size_beside(profile: Profile, steps: int) -> str:
    """The size so many categories larger than the creature's, as far as the scale goes."""
    return SIZE_NAMES[max(0, min(SIZE_NAMES.index(profile.size) + steps, len(SIZE_NAMES) - 1))]

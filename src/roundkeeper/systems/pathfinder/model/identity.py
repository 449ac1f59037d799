"""Whether two sheets are of one character. A name alone never says so."""

from roundkeeper.systems.pathfinder.model.profile import Profile


def is_built_alike(one: Profile, other: Profile) -> bool:
    """Levels and purchases change neither the race nor the first class."""
    first_classes = [[name for name, _ in each.classes[:1]] for each in (one, other)]
    return one.race == other.race and first_classes[0] == first_classes[1]


def is_same_character(known: Profile, filed: Profile) -> bool:
    """By their ids. Where one has none, by the file that both were read from."""
    old, new = known.origin, filed.origin
    if not (old and new) or old.companion != new.companion:
        return False
    if old.id and new.id:
        return old.id == new.id
    if not old.place or old.place != new.place or not new.formerly:
        return False
    return known.name in (filed.name, new.formerly) or is_built_alike(known, filed)


def is_companion_of(animal: Profile, master: Profile) -> bool:
    own, masters = animal.origin, master.origin
    if not (own and own.companion and masters) or masters.companion:
        return False
    return own.id == masters.id if own.id else own.place == masters.place


def may_be_same_character(known: Profile, filed: Profile) -> bool:
    """For a creature that records no id, and a file that once had none. It takes `agrees` too, and no rival."""
    old, new = known.origin, filed.origin
    if known.on_paper or known.text or (old and old.id) or not (new and new.formerly):
        return False
    return known.name in (filed.name, new.formerly) and is_built_alike(known, filed)


def agrees(known: Profile, filed: Profile) -> bool:
    """More than namesakes of one race and class would."""
    keeps_feats = bool(known.feats) and set(known.feats) <= set(filed.feats)
    return known.scores == filed.scores or (keeps_feats and known.notes == filed.notes)

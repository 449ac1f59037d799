// How long a word stays ticked, on the GM screen and on a phone.
const SPANS = ["blow", "attack", "turn", "encounter"];
const LASTS = {
  // Each costs a daily use.
  blow: ["stunning-fist", "channel-smite", "quivering-palm", "arrow-of-death", "impromptu-sneak-attack"],
  // These weaken or expose their user, so they are chosen anew every turn.
  turn: ["defensively", "combat-expertise", "lunge", "cleave"],
  // A creature's way of fighting.
  encounter: ["power-attack", "deadly-aim", "rapid-shot", "vital-strike", "arcane-strike", "nonlethal"],
};

// Any other word, such as flanking or cover, tells of one attack with all its blows.
const spanOf = (word) => SPANS.find((span) => LASTS[span]?.includes(word)) ?? "attack";

export const outlasting = (span, words) => words.filter((word) => SPANS.indexOf(spanOf(word)) > SPANS.indexOf(span));

// What ends between two states of the table, each with its `running`, `round` and `turn`.
export function spanEnded(was, now) {
  if (was.running && !now.running) return "encounter";
  return was.round !== now.round || was.turn !== now.turn ? "turn" : null;
}

// What stays ticked after a command with the `said` words. Without turns, nothing is left of a turn afterwards.
export function afterUse(ticked, said, { running, hasBlowsLeft }) {
  const kept = outlasting(hasBlowsLeft ? "blow" : running ? "attack" : "turn", ticked);
  return ticked.filter((word) => kept.includes(word) || !said.includes(word));
}

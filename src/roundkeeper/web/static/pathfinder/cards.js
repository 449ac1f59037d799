// Speaking of stored creatures: where one is on the server, what tells it from a namesake, and what an import did.
const COUNTED = { replaced: "replaced", "already there": "already there", corrected: "kept as corrected" };

export const pathOf = (id) => `/api/creatures/${encodeURIComponent(id)}`;

export function marksOf(card) {
  return [card.cr && `CR ${card.cr}`, card.figures, card.origin].filter(Boolean).join(", ");
}

export function summaryOf(taken) {
  const count = (outcome) => taken.filter((each) => each.outcome === outcome).length;
  const shared = new Set(
    taken.flatMap((each) => (each.namesakes.length ? [each, ...each.namesakes] : [])).map((each) => each.id),
  );
  const beside = taken.filter((each) => each.outcome === "stored" && shared.has(each.id)).length;
  const others = Object.entries(COUNTED).filter(([outcome]) => count(outcome));
  return [
    `${count("stored")} stored in the library${beside ? ` (${beside} with a namesake)` : ""}`,
    ...others.map(([outcome, words]) => `${count(outcome)} ${words}`),
  ].join(", ");
}

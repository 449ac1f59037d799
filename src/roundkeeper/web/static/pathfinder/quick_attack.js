// The button on a foe's row: the acting creature attacks it, in one click, as hard as the rules allow.
import { ask, store } from "../store.js";
import { pick, switchesFor, take } from "../walk.js";
import { nextBlow } from "./toggles.js";

// The best first.
function attacksOf(panel) {
  const offers = panel.groups.find((group) => group.name === "Attack")?.offers ?? [];
  const ofVerb = (verb) => offers.filter(({ command }) => command.startsWith(`${panel.word} ${verb} {}`));
  return nextBlow(panel) ? [nextBlow(panel)] : [...ofVerb("full-attack"), ...ofVerb("attack")];
}

export function isOpenTo({ side, down }) {
  const { panel, running, questions } = store.data;
  const hasBlow = running && panel.canAct && (panel.actions.standard || nextBlow(panel));
  return Boolean(hasBlow && side !== panel.side && !down && !questions.length && attacksOf(panel).length);
}

async function isLegal(offer, { id }) {
  const { command, needs } = offer;
  const progress = await ask("steps", { command, needs, picks: [], switches: switchesFor(offer) });
  return progress?.step?.choices.some((choice) => choice.creature === id && !choice.obstacle);
}

// If no attack is legal, none is made: the first one's step opens, and says why.
export async function attack(row) {
  const { data } = store;
  const attacks = attacksOf(data.panel);
  for (const offer of attacks) {
    const isFit = await isLegal(offer, row);
    if (store.data !== data || store.armed) return;
    if (!isFit) continue;
    take(offer);
    return pick(row);
  }
  return take(attacks[0]);
}

// Taking an offer, and walking through its steps. The server says what each step is, and spells the command.
import { ask, disarm, run, showTab, store, togglesOf } from "./store.js";

const MOST_RECENT = 4;
let arriving = null; // the step that has been asked for

export const isOnMap = (step) => ["square", "corner", "area"].includes(step?.kind);
export const switchesFor = (offer) => togglesOf(store.data.panel.id).filter((word) => offer.toggles?.includes(word));

function begun(picks) {
  const { command, needs } = store.armed;
  return { command, needs, picks, switches: switchesFor(store.armed) };
}

async function carryOut(offer, command) {
  const { id } = store.data.panel;
  const reply = await run(command);
  if (reply.ok) {
    const others = (store.recent[id] ?? []).filter((each) => each !== offer.command);
    store.recent = { ...store.recent, [id]: [offer.command, ...others].slice(0, 2 * MOST_RECENT) };
    sessionStorage.setItem("recent", JSON.stringify(store.recent));
  }
  return reply;
}

export const recentAmong = (offers) =>
  (store.recent[store.data.panel.id] ?? [])
    .map((command) => offers.find((offer) => offer.command === command))
    .filter(Boolean)
    .slice(0, MOST_RECENT);

async function advance(picks) {
  const offer = store.armed;
  const progress = (await ask("steps", begun(picks))) ?? { error: "No answer came. Try it again." };
  if (store.armed !== offer) return;
  if (progress.command) return carryOut(offer, progress.command);
  if (progress.error) {
    store.notice = { tone: "refusal", text: progress.error };
    return store.step || disarm();
  }
  const { step } = progress;
  const picked = step.choices.filter((choice) => choice.ticked).map((choice) => choice.value);
  Object.assign(store, { step, picks, picked, sketch: null, tried: null, notice: null });
  if (isOnMap(step) && !store.isSeat) showTab("map");
}

function goTo(picks) {
  const mine = advance(picks).finally(() => {
    if (arriving === mine) arriving = null;
  });
  arriving = mine;
  return mine;
}

export function take(offer) {
  if (!offer.needs) return carryOut(offer, [offer.command, ...switchesFor(offer)].join(" "));
  const isAgain = store.armed?.command === offer.command;
  disarm();
  if (isAgain) return;
  store.armed = offer;
  return goTo([]);
}

// The values for the present step. What is chosen while the next one is on its way was meant for the last.
export function choose(values) {
  if (store.step && !arriving) return goTo([...store.picks, values]);
}

export function back() {
  return store.picks.length ? goTo(store.picks.slice(0, -1)) : disarm();
}

// When the table or the switches have changed. It never runs a command.
export async function refresh() {
  if (!store.step || arriving) return;
  const { picks } = store;
  const progress = await ask("steps", begun(picks));
  if (store.picks !== picks || !store.step || !progress) return;
  if (progress.step?.kind !== store.step.kind) return disarm();
  store.picked = store.picked.filter((value) => progress.step.choices.some((choice) => choice.value === value));
  store.step = progress.step;
  if (store.tried) await tryOut(store.tried);
}

export function press({ value }) {
  if (!["several", "area"].includes(store.step.kind)) return choose([value]);
  const others = store.picked.filter((each) => each !== value);
  store.picked =
    others.length < store.picked.length ? others : [...others, value].slice(-(store.step.most ?? Infinity));
  store.sketch = store.tried = null;
}

// A click on a creature: it is picked if the step can take it, and is otherwise looked at.
export async function pick(creature) {
  if (store.armed && !store.step) await arriving;
  const choice = store.step?.choices.find((each) => each.creature === creature.id);
  return choice ? press(choice) : store.armed || ask("select", creature.id);
}

export async function sketchAt(square) {
  return (await ask("steps", { ...begun([...store.picks, [square.join(",")]]), trying: true }))?.sketch ?? null;
}

// A finger cannot hover, so its first tap only shows what would come of a square.
export async function tryOut(square) {
  Object.assign(store, { tried: square, picked: [], sketch: null });
  const sketch = await sketchAt(square);
  if (store.tried === square) store.sketch = sketch;
}

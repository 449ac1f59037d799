// The character being edited. Each edit is saved to its file at once, and the server answers with all that follows.
import { shallowReactive } from "vue";
import { request } from "../requests.js";

export const ABILITIES = { str: "Strength", dex: "Dexterity", con: "Constitution", int: "Intelligence", wis: "Wisdom", cha: "Charisma" };

export const draft = shallowReactive({
  id: "", revision: "", build: null, view: null, faults: [], offers: null,
  step: "scores", level: 1, earlier: [], notice: null, busy: false,
});

export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
export const pathOf = (id, rest = "") => `/api/characters/${encodeURIComponent(id)}${rest}`;

export async function call(method, path, body) {
  const reply = await request(method, path, body);
  if (reply.ok === false) draft.notice = { tone: "refusal", text: reply.error };
  return reply.ok === false ? null : reply;
}

export function roll(expression) {
  return call("POST", "/api/roll", { expression });
}

// The file leaves out whatever has its default.
function withDefaults(build) {
  return {
    name: "", race: "", alignment: "", favored: [], languages: [], track: "medium", waived: [], picks: {}, details: {}, spells: {}, gear: [],
    ...build,
    scores: { method: "purchase", points: 15, pool: 24, rolls: [], assigned: {}, ...build.scores },
    levels: (build.levels ?? []).map((level) => ({ favored: "hp", ranks: {}, picks: {}, ...level })),
  };
}

function take(reply, withBuild) {
  Object.assign(draft, { id: reply.id, revision: reply.revision, view: reply.builder, faults: reply.faults });
  if (withBuild) draft.build = withDefaults(reply.build);
  history.replaceState(null, "", `#${encodeURIComponent(reply.id)}`);
}

const lookedAt = () => `?level=${draft.step === "race" ? 0 : draft.level}`;
let queue = Promise.resolve();

// One request at a time, so that each carries the revision that the last one left.
function enqueue(work) {
  draft.busy = true;
  const mine = (queue = queue.then(work).catch(console.error).then(() => (draft.busy = queue !== mine)));
  return mine;
}

export function settled() {
  return queue;
}

export async function openCharacter(id) {
  const [reply, offers] = await Promise.all([call("GET", pathOf(id, "?level=1")), call("GET", pathOf(id, "/offers"))]);
  if (!reply || !offers) return;
  const isStarted = reply.build.levels?.length;
  Object.assign(draft, { offers, earlier: [], notice: null, level: 1, step: isStarted && !reply.builder.open ? "sheet" : "scores" });
  take(reply, true);
  const firstOpen = Math.min(...reply.faults.filter((fault) => fault.kind === "open" && fault.level).map((fault) => fault.level));
  if (firstOpen > 1 && firstOpen <= draft.build.levels.length) go("level", firstOpen);
}

export async function closeCharacter() {
  await queue;
  Object.assign(draft, { id: "", view: null, notice: null });
  history.replaceState(null, "", location.pathname);
}

export function go(step, level = draft.level) {
  Object.assign(draft, { step, level: Math.max(1, Math.min(level, draft.build.levels.length)) });
  scrollTo(0, 0);
  enqueue(async () => {
    const build = draft.build;
    const reply = await call("GET", pathOf(draft.id, lookedAt()));
    if (reply && draft.build === build) take(reply, true);
  });
}

function slotCounts(view, level) {
  const counts = {};
  for (const slot of (level ? view.stages[level - 1]?.slots : view.race_slots) ?? []) counts[slot.pick.name] = (counts[slot.pick.name] ?? 0) + 1;
  return counts;
}

// A new race, class or option no longer asks what the old one did.
function withoutOrphans(build, before, after) {
  const pruned = structuredClone(build);
  [pruned, ...pruned.levels].forEach((holder, level) => {
    const now = slotCounts(after, level);
    for (const [name, count] of Object.entries(slotCounts(before, level))) {
      if (!now[name]) delete holder.picks[name];
      else if (now[name] < count) holder.picks[name]?.splice(now[name]);
    }
  });
  return JSON.stringify(pruned) === JSON.stringify(build) ? null : pruned;
}

async function save(build, complete) {
  if (draft.build !== build) return; // a later edit holds this one too
  const before = draft.view;
  const reply = await call("PUT", pathOf(draft.id, lookedAt()), { build, revision: draft.revision, complete });
  if (!reply) {
    const stored = await call("GET", pathOf(draft.id, lookedAt()));
    return stored && take(stored, true);
  }
  take(reply, complete);
  const pruned = draft.build === build && withoutOrphans(build, before, reply.builder);
  if (pruned) await save((draft.build = pruned), false);
}

export function edit(change, complete = false) {
  const build = structuredClone(draft.build);
  change(build);
  Object.assign(draft, { earlier: [...draft.earlier, draft.build], build, notice: null });
  return enqueue(() => save(build, complete));
}

export function undo() {
  const build = draft.earlier.at(-1);
  Object.assign(draft, { earlier: draft.earlier.slice(0, -1), build, level: Math.max(1, Math.min(draft.level, build.levels.length)) });
  enqueue(() => save(build, false));
}

// An empty field is no number at all.
export function numberIn(event) {
  const text = event.target.value.trim();
  return text === "" ? undefined : Math.round(Number(text));
}

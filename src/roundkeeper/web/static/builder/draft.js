// The character being edited. Each edit shows at once, and is kept until the server has saved it.
import { shallowReactive } from "vue";
import { request, SEAT_KEY } from "../requests.js";
import { merged } from "./merging.js";

const TRY_AGAIN_MS = 2000;
const [NOT_THERE, CHANGED_ELSEWHERE, REFUSED] = [404, 409, 422];

export const ABILITIES = { str: "Strength", dex: "Dexterity", con: "Constitution", int: "Intelligence", wis: "Wisdom", cha: "Charisma" };

export const TABLE = SEAT_KEY ? `/seat/${SEAT_KEY}/` : "/";

export const draft = shallowReactive({
  isSeat: Boolean(SEAT_KEY), // a player builds here, within the GM's rules
  id: "", revision: "", build: null, view: null, faults: [], offers: null,
  step: "scores", level: 1, earlier: [], notice: null, busy: false,
  failure: "", // why there are edits that are not saved yet
  typing: "", // what becomes of the text that is being typed
});
let stored = null; // the build as its file has it
const unsaved = []; // the edits since, each with the build before and after it
let retry = null;

export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
export const gp = (cost) => `${(cost ?? 0).toLocaleString("en-US", { maximumFractionDigits: 2 })} gp`;
export const pathOf = (id, rest = "") => `/api/characters/${encodeURIComponent(id)}${rest}`;

export async function call(method, path, body) {
  const reply = await request(method, path, body);
  if (reply.ok === false) draft.notice = { tone: "refusal", text: reply.error };
  return reply.ok === false ? null : reply;
}

export function roll(expression) {
  return call("POST", draft.isSeat ? pathOf(draft.id, "/roll") : "/api/roll", { expression });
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

const withEdits = (edits) => edits.reduce((build, { before, after }) => merged(before, after, build), stored);

function take(reply) {
  stored = withDefaults(reply.build);
  Object.assign(draft, { id: reply.id, revision: reply.revision, build: withEdits(unsaved), view: reply.builder, faults: reply.faults });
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

// Whether every edit is saved, after one more try.
export async function settled() {
  await enqueue(saveAll);
  return !unsaved.length;
}

// A file takes its character's name, so its old one may be gone or another's: the reply that said so can be lost.
async function presentId(identity, id) {
  const { characters = [] } = identity ? await request("GET", "/api/characters") : {};
  const own = characters.filter((each) => each.identity === identity).map((each) => each.id);
  return own.includes(id) ? id : (own[0] ?? id);
}

export async function openCharacter(lastId) {
  const kept = keptBeforeReload(lastId);
  const id = await presentId(kept?.identity, lastId);
  const [reply, offers] = await Promise.all([call("GET", pathOf(id, "?level=1")), call("GET", pathOf(id, "/offers"))]);
  if (!reply || !offers) return;
  const isStarted = reply.build.levels?.length;
  Object.assign(draft, { offers, earlier: [], notice: null, level: 1, step: isStarted && !reply.builder.open ? "sheet" : "scores" });
  unsaved.splice(0, Infinity, ...(kept?.edits ?? []));
  take(reply);
  if (unsaved.length) enqueue(saveAll);
  const firstOpen = Math.min(...reply.faults.filter((fault) => fault.kind === "open" && fault.level).map((fault) => fault.level));
  if (firstOpen > 1 && firstOpen <= draft.build.levels.length) go("level", firstOpen);
}

export async function closeCharacter() {
  if (!(await settled()) && !confirm("The latest changes are not saved. Leave, and lose them?")) return;
  unsaved.length = 0;
  if (draft.isSeat) return location.assign(TABLE);
  Object.assign(draft, { id: "", view: null, notice: null, failure: "" });
  history.replaceState(null, "", location.pathname);
}

export function go(step, level = draft.level) {
  Object.assign(draft, { step, level: Math.max(1, Math.min(level, draft.build.levels.length)) });
  scrollTo(0, 0);
  enqueue(async () => {
    if (unsaved.length) return saveAll(); // its reply is for this step too
    const reply = await call("GET", pathOf(draft.id, lookedAt()));
    if (reply) take(reply);
  });
}

// `more` is what the server does besides: { complete, remove, tidy }.
function change(build, more) {
  unsaved.push({ before: draft.build, after: build, ...more });
  draft.build = build;
}

// The first so many edits, as one. Gives the reply.
async function save(count) {
  const edits = unsaved.slice(0, count);
  const reply = await request("PUT", pathOf(draft.id, lookedAt()), {
    build: withEdits(edits),
    revision: draft.revision,
    complete: edits.some((each) => each.complete),
    tidy: edits.some((each) => each.tidy),
    remove: edits.flatMap((each) => each.remove ?? []),
  });
  if (reply.ok === false) return reply;
  unsaved.splice(0, count);
  take(reply);
  return reply;
}

// An edit leaves `unsaved` only by being saved, or by being refused for what it says.
async function saveAll() {
  let most = Infinity;
  while (unsaved.length) {
    const count = Math.min(most, unsaved.length);
    let reply = await save(count);
    if ([CHANGED_ELSEWHERE, NOT_THERE].includes(reply.status)) {
      reply = await request("GET", pathOf(await presentId(stored.id, draft.id), lookedAt()));
      if (reply.ok) take(reply);
    } else if (reply.status === REFUSED) {
      if (count === 1) dropEdit(reply.error);
      most = 1; // to find the one at fault
      continue;
    }
    if (reply.ok === false) return tryAgainLater(reply.error);
  }
  draft.failure = "";
}

function dropEdit(why) {
  const { before } = unsaved.shift();
  const earlier = draft.earlier.filter((build) => build !== before);
  Object.assign(draft, { build: withEdits(unsaved), earlier, notice: { tone: "refusal", text: `That change was not made. ${why}` } });
}

function tryAgainLater(why) {
  draft.failure = why;
  clearTimeout(retry);
  retry = setTimeout(() => enqueue(saveAll), TRY_AGAIN_MS);
}

export function edit(alter, more = null) {
  const build = structuredClone(draft.build);
  alter(build);
  if (!more && JSON.stringify(build) === JSON.stringify(draft.build)) return queue;
  Object.assign(draft, { earlier: [...draft.earlier, draft.build], notice: null });
  change(build, { tidy: true, ...more });
  return enqueue(saveAll);
}

export function undo() {
  const build = draft.earlier.at(-1);
  Object.assign(draft, { earlier: draft.earlier.slice(0, -1), level: Math.max(1, Math.min(draft.level, build.levels.length)) });
  change(build);
  enqueue(saveAll);
}

addEventListener("beforeunload", (event) => {
  document.activeElement?.blur(); // a field that is still being typed in is an edit too
  if (unsaved.length) event.preventDefault();
});

// The page reloads by itself when the server comes back, so what is not saved is kept outside it.
addEventListener("pagehide", () => {
  if (unsaved.length) sessionStorage.setItem("unsaved", JSON.stringify({ id: draft.id, identity: stored.id, edits: unsaved }));
});

function keptBeforeReload(id) {
  const kept = JSON.parse(sessionStorage.getItem("unsaved"));
  sessionStorage.removeItem("unsaved");
  return kept?.id === id ? kept : null;
}

// An empty field is no number at all.
export function numberIn(event) {
  const text = event.target.value.trim();
  return text === "" ? undefined : Math.round(Number(text));
}

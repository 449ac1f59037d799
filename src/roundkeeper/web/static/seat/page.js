// A player's phone, or the TV: it fills the GM screen's own store from the seat's view, and sends its requests.
import { createApp } from "vue";
import { connect, disarm, store } from "../store.js";
import "../theme.js";
import { afterUse, outlasting, spanEnded } from "../ticks.js";
import App, { line } from "./app.js";
import { follow, post, send } from "./line.js";

const LONGEST_REPAINT_MS = 3000;
const repaints = new EventTarget();
let view = null;
let lookedAt = ""; // of several characters
let unshown = 0; // commands whose outcome is not on the page yet

const isOwn = (who) => view.own.some((sheet) => sheet.id === who);

function paint() {
  const sheet = view.own.find(({ id }) => id === lookedAt) ?? view.own[0];
  store.data = Object.freeze({ ...view, sheet, panel: sheet?.panel, isOwnDoing: unshown > 0 });
}

// What was ticked or begun for a turn does not outlive it.
function endSpan(span, was) {
  store.toggles = Object.fromEntries(
    Object.entries(store.toggles).map(([who, words]) => [who, outlasting(span, words)]),
  );
  if (isOwn(was.turn) || isOwn(view.turn)) disarm();
  if (isOwn(view.turn)) lookedAt = view.turn;
}

async function show(next) {
  if (next.version === view?.version) return;
  const game = next.game === view?.game ? store.game : await gameOf(next.game);
  const was = view ?? { turn: null };
  view = next;
  const ended = spanEnded(was, view);
  if (ended) endSpan(ended, was);
  document.title = `${view.seat} · Roundkeeper`;
  const hasNews = JSON.stringify(was.log) !== JSON.stringify(view.log) && !unshown; // such as what the GM has allowed
  Object.assign(store, { game }, (ended || hasNews) && { notice: null });
  paint();
  repaints.dispatchEvent(new Event("repaint"));
}

const gameOf = async (name) => (name ? (await import(`../${name}/seat.js`)).default : {});

const repainted = () =>
  new Promise((resolve) => {
    repaints.addEventListener("repaint", resolve, { once: true });
    setTimeout(resolve, LONGEST_REPAINT_MS);
  });

function useUpTicks(who, command) {
  const offers = store.data.panel?.groups?.flatMap((group) => group.offers) ?? [];
  const situation = { running: view.running, hasBlowsLeft: offers.some((offer) => offer.label === "Next blow") };
  if (store.toggles[who])
    store.toggles = { ...store.toggles, [who]: afterUse(store.toggles[who], command.split(" "), situation) };
}

// It is done once the page shows what came of it, since until then the old buttons are still there.
async function carryOut(command) {
  const [before, who] = [view.version, store.data.sheet?.id];
  unshown++;
  store.unanswered++;
  const reply = await send(command);
  if (reply.ok && reply.state.version !== before && view.version === before) await repainted();
  unshown--;
  store.unanswered--;
  if (reply.ok) useUpTicks(who, command);
  const waits = reply.questions?.length === 0 ? [{ text: "The GM has been asked. Wait a moment." }] : [];
  return { ok: reply.ok, error: reply.error, lines: waits, questions: reply.questions ?? [] };
}

function lookAt(who) {
  if (!isOwn(who)) return;
  lookedAt = who;
  paint();
}

const REQUESTS = { run: carryOut, select: lookAt, steps: (begun) => post("/api/steps", begun) };

store.isSeat = true;
connect(async (kind, values) =>
  REQUESTS[kind] ? REQUESTS[kind](...values) : post("/api/page-requests", { kind, values }),
);
createApp(App).mount("#app");
follow(show, (trouble, isClosed = false) => {
  Object.assign(line, { trouble, isClosed });
  if (!isClosed) return;
  disarm();
  view = null;
  Object.assign(store, { data: null, dialog: null, notice: null });
});

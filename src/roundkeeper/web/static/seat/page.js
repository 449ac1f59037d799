// A player's phone, or the TV.
import { drawQuestions } from "./asked.js";
import { aim, deeds, deedsCard } from "./deeds.js";
import { follow, send } from "./line.js";
import { map } from "./map.js";
import { awaited } from "./once.js";
import { button, facts, h, logRow, numbers, orderRow } from "./parts.js";
import { spellPicker } from "./spells.js";
import "./theme.js";
import { afterUse, outlasting, spanEnded } from "./ticks.js";

const LINES_SHOWN = 25;
const LONGEST_REPAINT_MS = 3000;
const place = (id) => document.getElementById(id);
const drawn = new WeakMap();
let state = null;
let trouble = "";
let unshown = 0; // commands whose outcome is not on the page yet
const repaints = new EventTarget();
const ticks = new Map(); // by character

// A part is drawn again only if its data changed, so that typing and focus outlive others' turns.
function draw(id, data, make) {
  const json = JSON.stringify(data);
  if (drawn.get(place(id)) !== json) place(id).replaceChildren(...[make()].flat().filter(Boolean));
  drawn.set(place(id), json);
}

// The same for each row of a list.
function drawRows(id, items, make) {
  const list = place(id).querySelector("ol");
  const keys = items.map((item) => JSON.stringify(item));
  const spare = [...list.children];
  const rows = keys.map((key, at) => {
    const kept = spare.findIndex((row) => row.key === key);
    return kept < 0 ? Object.assign(make(items[at]), { key }) : spare.splice(kept, 1)[0];
  });
  spare.forEach((row) => row.remove());
  rows.forEach((row, at) => list.children[at] === row || list.insertBefore(row, list.children[at] ?? null));
  place(id).hidden = !rows.length;
}

function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

const disarm = () => place("aim").replaceChildren();

const repainted = () =>
  new Promise((resolve) => {
    repaints.addEventListener("repaint", resolve, { once: true });
    setTimeout(resolve, LONGEST_REPAINT_MS);
  });

// It is done once the page shows what came of it, since until then the old buttons are still there.
async function carryOut(command) {
  const before = state.version;
  unshown++;
  const reply = await send(command);
  if (reply.ok && reply.state.version !== before && state.version === before) await repainted();
  unshown--;
  place("notice").textContent = reply.error ?? (reply.questions?.length === 0 && state.version === reply.state.version ? "Waiting for the table…" : "");
  return reply;
}

function run(command) {
  disarm();
  return awaited(carryOut(command));
}

function choose(deed, who) {
  if (!deed.needs && !deed.most_effort) return run(deed.command);
  const runTicked = (command, said) => {
    const ticked = [...(ticks.get(who) ?? []).filter((word) => !deed.extras.includes(word)), ...said];
    ticks.set(who, afterUse(ticked, said, { running: state.running }));
    return run(command);
  };
  place("aim").replaceChildren(aim(deed, state, ticks.get(who) ?? [], runTicked, disarm));
  // Beside a map, a field's keyboard would cover the squares.
  place("aim").querySelector(place("aim").querySelector(".map") ? "button" : "input, select, button").focus({ preventScroll: true });
}

// It is drawn again, and so closes, once the spells have changed.
function preparing(who, name, picker) {
  const title = h("summary", {}, h("b", {}, `Prepare the ${picker.source} spells of ${name}`));
  return h("section", {}, h("details", {}, title, spellPicker(picker, (words) => run(`"${who}" ${words}`))));
}

function heading(isMine) {
  if (!state.running) return state.seat;
  const whose = state.turn ? `${state.creatures[state.turn].name}'s turn` : "The GM is acting";
  return `${state.round ? `Round ${state.round}` : "Surprise"} · ${isMine && state.own.length === 1 ? "Your turn" : whose}`;
}

// What was ticked or begun for a turn does not outlive it.
function endSpan(span) {
  for (const [who, words] of ticks) ticks.set(who, outlasting(span, words));
  if (state.own.some((sheet) => sheet.id === state.turn)) disarm();
}

function show(next) {
  if (next.version === state?.version) return;
  const ended = state && spanEnded(state, next);
  if (ended) endSpan(ended);
  state = next;
  const { own, creatures } = state;
  const isMine = own.some((sheet) => sheet.id === state.turn);
  const name = (sheet) => creatures[sheet.id].name;
  write(document.querySelector("title"), `${state.seat} · Roundkeeper`);
  document.body.classList.toggle("watching", !own.length);
  document.body.classList.toggle("mine", isMine);
  write(place("turn"), heading(isMine));
  write(place("notice"), "");
  write(place("latest"), state.log.slice(-2).map((line) => line.text).join(" · "));
  draw("finish", isMine, () => isMine && button("End turn", () => run("next"), "primary"));
  drawQuestions(place("questions"), state.questions, run, unshown > 0);
  draw("numbers", own.map((sheet) => [creatures[sheet.id], sheet.numbers, sheet.actions]), () => own.map((sheet) => numbers(creatures[sheet.id], sheet)));
  draw("spells", own.map((sheet) => sheet.pickers), () => own.flatMap((sheet) => sheet.pickers.map((picker) => preparing(sheet.id, name(sheet), picker))));
  draw("deeds", own.map((sheet) => [sheet.id, name(sheet)]), () => own.map((sheet) => deedsCard(name(sheet), sheet.id, run)));
  for (const sheet of own) draw(`deeds-of-${sheet.id}`, sheet.deeds, () => deeds(sheet, choose));
  draw("map", [state.terrain, state.turn, Object.values(creatures).filter((each) => each.at)], () => map(state));
  drawRows("order", state.order.map((who) => ({ ...creatures[who], acting: who === state.turn })), orderRow);
  drawRows("log", state.log.slice(-LINES_SHOWN).reverse(), logRow);
  draw("facts", own.map((sheet) => sheet.facts), () => own.map((sheet) => facts(name(sheet), sheet)));
  repaints.dispatchEvent(new Event("repaint"));
}

addEventListener("keydown", (event) => event.key === "Escape" && disarm());
follow(show, (words, isClosed) => {
  if (words !== trouble) place("notice").textContent = trouble = words;
  if (isClosed) for (const id of ["finish", "questions", "numbers", "spells", "deeds", "map", "order", "log", "facts", "aim", "latest"]) place(id).replaceChildren();
});

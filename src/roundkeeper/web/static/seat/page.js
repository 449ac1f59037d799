// A player's phone, or the TV.
import { aim, deeds } from "./deeds.js";
import { follow, send } from "./line.js";
import { map } from "./map.js";
import { button, facts, logRow, numbers, orderRow, question } from "./parts.js";
import "./theme.js";

const LINES_SHOWN = 25;
const place = (id) => document.getElementById(id);
const drawn = new Map();
let state = null;
let trouble = "";

// A part is drawn again only if its data changed, so that typing and focus outlive others' turns.
function draw(id, data, make) {
  const json = JSON.stringify(data);
  if (drawn.get(id) !== json) place(id).replaceChildren(...[make()].flat().filter(Boolean));
  drawn.set(id, json);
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

async function run(command) {
  disarm();
  const reply = await send(command);
  place("notice").textContent = reply.error ?? (reply.questions?.length === 0 ? "Waiting for the table…" : "");
  return reply.ok;
}

function choose(deed) {
  if (!deed.needs && !deed.most_effort) return run(deed.command);
  place("aim").replaceChildren(aim(deed, state, run, disarm));
  // Beside a map, a field's keyboard would cover the squares.
  place("aim").querySelector(place("aim").querySelector(".map") ? "button" : "input, select, button").focus({ preventScroll: true });
}

function heading(isMine) {
  if (!state.running) return state.seat;
  const whose = state.turn ? `${state.creatures[state.turn].name}'s turn` : "The GM is acting";
  return `${state.round ? `Round ${state.round}` : "Surprise"} · ${isMine && state.own.length === 1 ? "Your turn" : whose}`;
}

// One that is still open stays as it is, with whatever was typed into it.
function drawQuestions() {
  const open = new Map([...place("questions").children].map((card) => [card.id, card]));
  for (const asked of state.questions) {
    if (open.delete(asked.id)) continue;
    place("questions").append(Object.assign(question(asked, run), { id: asked.id }));
    scrollTo(0, 0);
  }
  open.forEach((card) => card.remove());
}

function show(next) {
  if (next.version === state?.version) return;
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
  drawQuestions();
  draw("numbers", own.map((sheet) => [creatures[sheet.id], sheet.numbers, sheet.actions]), () => own.map((sheet) => numbers(creatures[sheet.id], sheet)));
  draw("deeds", own.map((sheet) => sheet.deeds), () => own.map((sheet) => deeds(name(sheet), sheet, choose, run)));
  draw("map", [state.terrain, state.turn, Object.values(creatures).filter((each) => each.at)], () => map(state));
  drawRows("order", state.order.map((who) => ({ ...creatures[who], acting: who === state.turn })), orderRow);
  drawRows("log", state.log.slice(-LINES_SHOWN).reverse(), logRow);
  draw("facts", own.map((sheet) => sheet.facts), () => own.map((sheet) => facts(name(sheet), sheet)));
}

addEventListener("keydown", (event) => event.key === "Escape" && disarm());
follow(show, (words, isClosed) => {
  if (words !== trouble) place("notice").textContent = trouble = words;
  if (isClosed) for (const id of ["finish", "questions", "numbers", "deeds", "map", "order", "log", "facts", "aim", "latest"]) place(id).replaceChildren();
});

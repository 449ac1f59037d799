// A player's phone, or the TV.
import { aim, deeds } from "./deeds.js";
import { follow, send } from "./line.js";
import { map } from "./map.js";
import { button, facts, h, log, numbers, order, question } from "./parts.js";
import "./theme.js";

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

// For a part without controls. Only the rows that differ are replaced, which spares a phone most of its layout.
function mend(old, fresh) {
  const [before, after] = [[...old.children], [...fresh.children]];
  after.forEach((child, at) => {
    if (!before[at]) old.append(child);
    else if (before[at].isEqualNode(child)) return;
    else if (before[at].tagName === child.tagName && ["SECTION", "OL", "DL"].includes(child.tagName)) mend(before[at], child);
    else before[at].replaceWith(child);
  });
  before.slice(after.length).forEach((child) => child.remove());
}

const update = (id, parts) => mend(place(id), h("div", {}, parts));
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
  document.title = `${state.seat} · Roundkeeper`;
  document.body.classList.toggle("watching", !own.length);
  document.body.classList.toggle("mine", isMine);
  place("turn").textContent = heading(isMine);
  place("notice").textContent = "";
  place("latest").textContent = state.log.slice(-2).map((line) => line.text).join(" · ");
  draw("finish", isMine, () => isMine && button("End turn", () => run("next"), "primary"));
  drawQuestions();
  update("numbers", own.map((sheet) => numbers(creatures[sheet.id], sheet)));
  draw("deeds", own.map((sheet) => sheet.deeds), () => own.map((sheet) => deeds(name(sheet), sheet, choose, run)));
  update("map", map(state));
  update("order", order(state));
  draw("log", state.log, () => log(state.log));
  draw("facts", own.map((sheet) => sheet.facts), () => own.map((sheet) => facts(name(sheet), sheet)));
}

addEventListener("keydown", (event) => event.key === "Escape" && disarm());
follow(show, (words, isClosed) => {
  if (words !== trouble) place("notice").textContent = trouble = words;
  if (isClosed) for (const id of ["finish", "questions", "numbers", "deeds", "map", "order", "log", "facts", "aim", "latest"]) place(id).replaceChildren();
});

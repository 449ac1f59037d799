// What the components share. The fight itself lives on the server; this holds only what a hand is in the middle of.
import { shallowReactive } from "vue";
import { awaited } from "./once.js";
import "./typing.js";

export const store = shallowReactive({
  data: null,
  game: null, // what the game's own game.js gives
  isSeat: false, // on a phone or the TV
  armed: null, // an offer whose steps are being walked through
  step: null, // its present one
  picks: [], // the values of each earlier step
  picked: [], // what is ticked in this one
  tried: null, // a square that has been tapped once
  sketch: null, // what would come of that square, or of the one under the mouse
  recent: JSON.parse(sessionStorage.getItem("recent") ?? "{}"), // by creature: the commands of its last offers
  toggles: {}, // by creature
  notice: null,
  dialog: null,
  parts: null,
  tab: localStorage.getItem("tab"),
  wide: false,
  unanswered: 0, // commands on their way
});

let send = null;

export function connect(sender) {
  send = sender;
}

export function ask(kind, ...values) {
  return awaited(send(kind, values), kind === "run");
}

export function quoted(name) {
  return `"${name.replace(/["“”]/g, "")}"`;
}

export function sideClass(side) {
  return side === "party" || side === "foes" ? side : "others";
}

// `question`: the one that it answers, if it turns out to be a bare answer.
export async function run(command, question = "") {
  disarm();
  store.parts = null;
  const reply = await ask("run", command, question);
  const warnings = reply.lines.filter((line) => line.tone === "warning");
  if (!reply.ok) {
    store.notice = { tone: "refusal", text: reply.error, topic: reply.topic, force: reply.can_force && command };
  } else if (warnings.length) {
    store.notice = { tone: "warning", text: warnings.map((line) => line.text).join(" "), topic: warnings[0].topic };
  } else if (!reply.logged && !reply.questions.length && reply.lines.length) {
    store.notice = { tone: "info", text: reply.lines.map((line) => line.text).join("\n") };
  } else {
    store.notice = null;
  }
  return reply;
}

export function disarm() {
  Object.assign(store, { armed: null, step: null, picks: [], picked: [], tried: null, sketch: null });
}

export function togglesOf(who) {
  return store.toggles[who] ?? [];
}

export function flip(word) {
  const { id } = store.data.panel;
  const on = togglesOf(id);
  store.toggles = { ...store.toggles, [id]: on.includes(word) ? on.filter((each) => each !== word) : [...on, word] };
}

export function showTab(tab) {
  store.tab = tab;
  localStorage.setItem("tab", tab);
}

export function currentTab() {
  return store.tab ?? (store.data.board.tokens.length ? "map" : "sheet");
}

export function open(name, details = {}, title = null) {
  disarm();
  store.parts = null;
  store.dialog = { name, details, title };
}

export function openRule(topic = "") {
  open("Rules", { topic });
}

export function openForm(line, title) {
  open("CommandForm", { line }, title);
}

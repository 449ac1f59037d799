// What the components share. The fight itself lives on the server; this holds only what a hand is in the middle of.
import { shallowReactive } from "vue";
import { awaited } from "./once.js";
import "./typing.js";

export const store = shallowReactive({
  data: null,
  game: null, // what the game's own game.js gives
  armed: null, // an offer that waits for its target
  picked: [],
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
  store.armed = null;
  store.picked = [];
}

export function togglesOf(who) {
  return store.toggles[who] ?? [];
}

export function withToggles(offer) {
  const on = togglesOf(store.data.panel.id).filter((word) => offer.toggles?.includes(word));
  return [offer.command, ...on].join(" ");
}

export function take(offer) {
  if (offer.needs === "form") {
    openForm(offer.command, offer.label);
  } else if (!offer.needs) {
    run(withToggles(offer));
  } else if (store.armed?.command === offer.command) {
    disarm();
  } else {
    store.armed = offer;
    store.picked = [];
    if (offer.needs === "square" || (offer.needs === "area" && store.data.board.tokens.length)) showTab("map");
  }
}

export function finish(words) {
  return run(withToggles(store.armed).replace("{}", () => words));
}

// A click on a creature: it is the target if one is wanted, and is otherwise looked at.
export function pick(creature) {
  const needs = store.armed?.needs;
  if (needs === "target") {
    finish(creature.word);
  } else if (needs === "targets" || needs === "area") {
    const others = store.picked.filter((word) => word !== creature.word);
    store.picked = others.length < store.picked.length ? others : [...others, creature.word];
  } else {
    ask("select", creature.id);
  }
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

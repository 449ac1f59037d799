// What a character can do, and the choices that a deed still needs.
import { oddsOf } from "./line.js";
import { map } from "./map.js";
import { button, card, entry, h } from "./parts.js";

const OPEN_AT_FIRST = ["Now", "Attack", "Grapple", "Defend", "Skills"];
const MOST_ODDS = 8; // each counts against the seat's allowance of commands
const opened = new Map();

// The field lies outside the part that is drawn again, so what is typed into it stays.
export function deedsCard(name, who, run) {
  const typed = entry("Or type a command", "Do it", (words) => run(`"${who}" ${words}`));
  return card(`What ${name} can do`, h("div", { id: `deeds-of-${who}`, className: "deeds" }), typed);
}

export function deeds(sheet, choose) {
  return [...new Set(sheet.deeds.map((deed) => deed.group))].map((group) => {
    const buttons = sheet.deeds
      .filter((deed) => deed.group === group)
      .map((deed) => button([deed.label, deed.detail && h("small", {}, ` ${deed.detail}`)], () => choose(deed, sheet.id)));
    const open = opened.get(group) ?? OPEN_AT_FIRST.includes(group);
    const ontoggle = (event) => opened.set(group, event.target.open);
    return h("details", { open, ontoggle }, h("summary", {}, group), h("div", { className: "buttons" }, buttons));
  });
}

function tick(label, value, checked = false) {
  return h("label", {}, h("input", { type: "checkbox", value, checked }), label);
}

const ticked = (boxes) => boxes.map((label) => label.firstChild).filter((box) => box.checked).map((box) => box.value);

// `kept` are the words that are still ticked from earlier. `run` is also given those that go with the command.
export function aim(deed, state, kept, run, cancel) {
  const extras = deed.extras.map((word) => tick(word.replaceAll("-", " "), word, kept.includes(word)));
  const levels = Array.from({ length: deed.most_effort + 1 }, (_, level) => h("option", { value: level }, level));
  const effort = h("select", {}, levels);
  const spelled = (words) => [deed.needs === "form" ? `${deed.command} ${words}` : deed.command.replace("{}", () => words), ...ticked(extras)];
  const finish = (words = "") => run([...spelled(words), ...(effort.value > 0 ? ["effort", effort.value] : [])].join(" "), ticked(extras));
  const everyone = state.order.map((who) => state.creatures[who]);
  const foesFirst = [...everyone.filter((each) => each.side !== "party"), ...everyone.filter((each) => each.side === "party")];
  const named = (each) => [each.name, h("small", {}, ` ${each.health}`)];
  const boxes = foesFirst.map((each) => tick(named(each), each.word));
  const square = () => {
    const form = entry("Tap a square, or type it: 3,4", "Do it", finish);
    return [map(state, (picked) => (form.firstChild.value = picked)), form];
  };
  const chances = new Map(foesFirst.map((each) => [each, h("b")]));
  const showOdds = async () => {
    for (const foe of foesFirst.filter((each) => each.side !== "party" && each.health !== "down").slice(0, MOST_ODDS)) {
      chances.get(foe).textContent = ` ${await oddsOf(spelled(foe.word).join(" "))}`;
    }
  };
  if (state.has_odds && deed.needs === "target") {
    extras.forEach((label) => (label.onchange = showOdds));
    showOdds();
  }
  const choices = {
    "": () => button("Do it", () => finish(), "primary"),
    target: () => h("div", { className: "buttons" }, foesFirst.map((each) => button([named(each), chances.get(each)], () => finish(each.word)))),
    targets: () => [h("div", { className: "buttons" }, boxes), button("Do it", () => finish(ticked(boxes).join(" ")), "primary")],
    number: () => entry(deed.command.includes("difficulty") ? "The difficulty" : "How many", "Do it", finish, { inputMode: "numeric" }),
    form: () => entry("The rest of the command", "Do it", finish, { required: false }),
    square,
    area: square,
  };
  const options = [...extras, ...(deed.most_effort ? [h("label", {}, "Effort", effort)] : [])];
  return card(deed.label, options.length > 0 && h("div", { className: "buttons" }, options), choices[deed.needs](), button("Cancel", cancel));
}

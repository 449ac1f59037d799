// The parts of a seat's page. Text goes in as text nodes only, so no name can become markup.
import { sendTyped } from "./typing.js";

export function h(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const button = (label, onclick, className = "") => h("button", { type: "button", className, onclick }, label);
export const card = (title, ...body) => h("section", {}, h("h2", {}, title), body);
const chips = (names) => h("span", { className: "chips" }, names.map((name) => h("span", { className: "chip condition" }, name)));

export function entry(label, action, submit, properties = {}) {
  const input = h("input", { autocomplete: "off", autocapitalize: "none", required: true, placeholder: label, ...properties });
  input.setAttribute("aria-label", label);
  const onsubmit = (event) => {
    event.preventDefault();
    sendTyped(input, "value", (text) => submit(text.trim()));
  };
  return h("form", { onsubmit }, input, h("button", { className: "primary" }, action));
}

export function question({ id, text, options, dice, bonus, usual }, run) {
  const answer = (value) => run(`answer ${id} ${value}`);
  if (options) return card(text, h("div", { className: "buttons" }, options.map((option) => button(option, () => answer(option)))));
  if (usual) return card(text, h("div", { className: "faces" }, usual.map((figure) => button(`${figure}`, () => answer(figure)))), entry("Another number", "Answer", answer));
  const sides = Number(dice.match(/^1d(\d+)$/)?.[1] ?? 0);
  const faces = Array.from({ length: sides <= 20 ? sides : 0 }, (_, index) => button(index + 1, () => answer(index + 1)));
  const roll = dice && button("Roll it for me", () => answer("roll"));
  const asked = card(
    dice ? `${text}: ${dice}${bonus ? ` ${bonus > 0 ? "+" : "−"} ${Math.abs(bonus)}` : ""}` : text,
    faces.length ? h("div", { className: "faces" }, faces) : entry(dice ? "What the dice show" : "The total", "Answer", answer, { inputMode: "numeric" }),
    roll,
  );
  // Dice that are typed in are not rolled over.
  return Object.assign(asked, { oninput: ({ target }) => roll && (roll.disabled = Boolean(target.value.trim())) });
}

export function numbers({ name, conditions, at }, sheet) {
  const tiles = Object.entries(sheet.numbers).map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value)));
  const standing = [at && `At ${at}`, sheet.actions.length && `Actions left: ${sheet.actions.join(", ")}`].filter(Boolean).join(" · ");
  return card(name, h("dl", { className: "figures" }, tiles), conditions.length > 0 && chips(conditions), standing && h("p", { className: "quiet" }, standing));
}

export function facts(name, sheet) {
  const held = Object.entries(sheet.facts).filter(([, items]) => items.length);
  return held.length > 0 && card(`${name}'s sheet`, held.map(([label, items]) => h("p", {}, h("b", {}, `${label}: `), items.join(", "))));
}

export function orderRow({ name, side, health, conditions, acting }) {
  const kind = side === "party" ? "party" : "foes";
  const shape = h("i", { className: `side ${kind}`, role: "img", ariaLabel: side === "party" ? "party" : "not of the party" });
  const className = `${kind} ${acting ? "acting" : ""}`;
  return h("li", { className }, h("b", {}, shape, name), acting && h("mark", {}, "acting"), chips(conditions), h("span", { className: "health" }, health));
}

export const logRow = (line) => h("li", { className: line.tone }, line.text);

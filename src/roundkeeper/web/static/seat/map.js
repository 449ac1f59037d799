// The creatures that the party sees, on their squares. With `pick`, a tap chooses a square.
const MARGIN = 3;
const HAZY = ["fog", "dim", "dark"];

function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const outline = (squares) => squares.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("");
const initials = (name) => [...name][0] + (name.match(/\d+$/)?.[0] ?? [...name][1] ?? "");

function token({ name, side, health, at: [x, y], size }, isActing) {
  const className = `token ${side === "party" ? "party" : "foes"} ${isActing ? "acting" : ""} ${health === "down" ? "down" : ""}`;
  const [width, inset] = [size - 0.16, 0.08];
  return shape(
    "g",
    { class: className },
    shape("title", {}, `${name}, at ${x},${y}`),
    shape("rect", { x: x + inset, y: y + inset, width, height: width, rx: side === "party" ? size : 0.1 }),
    shape("text", { x: x + size / 2, y: y + size / 2 + 0.15 }, initials(name)),
  );
}

export function map(state, pick) {
  const placed = state.order.filter((who) => state.creatures[who].at);
  if (!placed.length) return null;
  const edges = (axis) => {
    const spans = placed.map((who) => state.creatures[who]).flatMap(({ at, size }) => [at[axis], at[axis] + size]);
    return [Math.min(...spans) - MARGIN, Math.max(...spans) + MARGIN];
  };
  const [[left, right], [top, bottom]] = [edges(0), edges(1)];
  const lines = (from, to, draw) => Array.from({ length: to - from + 1 }, (_, step) => draw(from + step)).join("");
  const grid = lines(left, right, (x) => `M${x} ${top}V${bottom}`) + lines(top, bottom, (y) => `M${left} ${y}H${right}`);
  const ground = Object.entries(state.terrain).map(([kind, squares]) =>
    shape("path", { d: outline(squares), class: kind === "wall" ? "wall" : HAZY.includes(kind) ? "haze" : "rough" }, shape("title", {}, kind)),
  );
  const chosen = shape("path", { class: "chosen" });
  const picture = shape(
    "svg",
    { class: "map", viewBox: `${left} ${top} ${right - left} ${bottom - top}`, role: "img", "aria-label": "The map" },
    ...ground,
    shape("path", { d: grid, class: "grid" }),
    ...placed.map((who) => token(state.creatures[who], who === state.turn)),
    chosen,
  );
  picture.onclick = pick && ((event) => {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse());
    const square = [Math.floor(point.x), Math.floor(point.y)];
    chosen.setAttribute("d", outline([square]));
    pick(square.join());
  });
  return picture;
}

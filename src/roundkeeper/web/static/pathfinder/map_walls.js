// Thin walls, doors and the walls of spells, and the stroke that draws one. They run from corner to corner.
import { run, store } from "../store.js";
import { squaresAfter } from "./strokes.js";

export const LINE_TOOLS = { "thin-wall": "Thin wall", door: "Door", "erase-line": "Rub out" };
const CORNERS_IN_A_COMMAND = 150;
const same = (one, other) => String(one) === String(other);

export const pathOf = (lines) => lines.map(([from, to]) => `M${from.join(" ")}L${to.join(" ")}`).join("");
export const linesAlong = (corners) => corners.map((corner, at) => [corners[at - 1] ?? corner, corner]);

// Going back over a stroke takes it back.
export function extendLine({ corners }, corner) {
  for (const each of [...squaresAfter(corners.at(-1), corner)]) {
    if (same(each, corners.at(-2))) corners.pop();
    else corners.push(each);
  }
}

function sideNearest(point) {
  const [across, down] = point.map((each) => Math.abs(each - Math.round(each)));
  const [x, y] =
    across < down ? [Math.round(point[0]), Math.floor(point[1])] : [Math.floor(point[0]), Math.round(point[1])];
  return [[x, y], across < down ? [x, y + 1] : [x + 1, y]];
}

// A click without a stroke takes the one side of a square that is nearest.
export async function drawLine(tool, { corners, point }) {
  const bends = (each, at) =>
    [0, 1].every((axis) => corners[at - 1]?.[axis] !== each[axis] || corners[at + 1]?.[axis] !== each[axis]);
  const turns = corners.length > 1 ? corners.filter(bends) : sideNearest(point);
  for (let at = 0; at < turns.length - 1; at += CORNERS_IN_A_COMMAND) {
    const reply = await run(`${tool} ${turns.slice(at, at + CORNERS_IN_A_COMMAND + 1).join(" ")}`);
    if (!reply.ok) return;
  }
}

export const Walls = {
  computed: { walls: () => store.data.board.walls ?? [] },
  methods: {
    pathOf,
    floorOf: (squares) => squares.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join(""),
    // An open door stands out from its hinge.
    leafOf([[[x, y], [toX]]]) {
      return `M${x} ${y}l${x === toX ? "0.6 0.45" : "0.45 0.6"}`;
    },
  },
  template: `
    <g v-for="wall in walls" class="thin" :class="'look-' + wall.look">
      <path v-if="wall.heat.length" :d="floorOf(wall.heat)" class="heat" />
      <path :d="pathOf(wall.lines)" class="run" />
      <path v-if="wall.look === 'ajar'" :d="leafOf(wall.lines)" class="leaf" />
      <path v-if="wall.command" :d="pathOf(wall.lines)" class="handle" :data-door="wall.command">
        <title>{{ wall.look === "door" ? "Open the door" : "Shut the door" }}</title></path>
      <text v-if="wall.name && wall.lines.length" :x="wall.lines[0][0][0] + 0.2" :y="wall.lines[0][0][1] - 0.2" class="zone-name">{{ wall.name }}</text>
    </g>`,
};

// A stroke of the map's brush.
import { run } from "../store.js";

const SQUARES_IN_A_COMMAND = 190; // within the length of a line, wherever on the map they are

// Each square shares a side with the last, so nothing slips or sees between two corners.
export function* squaresAfter([x, y], [toX, toY]) {
  const [across, down] = [Math.abs(toX - x), Math.abs(toY - y)];
  for (let [i, j] = [0, 0]; i < across || j < down; ) {
    if ((2 * i + 1) * down <= (2 * j + 1) * across) i++;
    else j++;
    yield [x + i * Math.sign(toX - x), y + j * Math.sign(toY - y)];
  }
}

export const strokeFrom = (square) => ({ painted: [square], last: square });

// A quick hand is many squares further by the time that the pointer is next heard of.
export function extend(stroke, square) {
  const known = new Set(stroke.painted.map(String));
  stroke.painted.push(...[...squaresAfter(stroke.last, square)].filter((each) => !known.has(String(each))));
  stroke.last = square;
}

export async function paint(tool, { painted }) {
  for (let at = 0; at < painted.length; at += SQUARES_IN_A_COMMAND) {
    const reply = await run(`${tool} ${painted.slice(at, at + SQUARES_IN_A_COMMAND).join(" ")}`);
    if (!reply.ok) return;
  }
}

// Which part of the map the TV shows: all of the creatures if their tokens can then be read, or else the one acting.
const FEWEST_ROWS = 7;
const MOST_ROWS = 12;
const MARGIN = 0.6; // squares

const clamped = (value, low, high) => Math.max(low, Math.min(high, value));

export function viewFromAfar(tokens, acting, width, height) {
  const span = (axis) => [
    Math.min(...tokens.map((token) => token[axis])) - MARGIN,
    Math.max(...tokens.map((token) => token[axis] + token.size)) + MARGIN,
  ];
  const [[left, right], [top, bottom]] = [span("x"), span("y")];
  const scale = clamped(
    Math.min(width / (right - left), height / (bottom - top)),
    height / MOST_ROWS,
    height / FEWEST_ROWS,
  );
  const focus = tokens.find(({ id }) => id === acting) ?? tokens.find(({ side }) => side === "party") ?? tokens[0];
  const offset = (axis, low, high, pixels) => {
    const half = pixels / scale / 2;
    const middle =
      high - low <= 2 * half ? (low + high) / 2 : clamped(focus[axis] + focus.size / 2, low + half, high - half);
    return pixels / 2 - middle * scale;
  };
  return { scale, x: offset("x", left, right, width), y: offset("y", top, bottom, height) };
}

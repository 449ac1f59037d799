// Making an edit again on a character that has changed since. Making it twice does no more than making it once.
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const byName = (list) => Object.fromEntries(list.map((each) => [each?.name, each]));
const isNamed = (list) => list.every((each) => each?.name) && Object.keys(byName(list)).length === list.length;

// `other`, with what differs between `before` and `after`. Where both changed one value, `after` wins.
export function merged(before, after, other) {
  if (isSame(before, after)) return other;
  if (isSame(before, other)) return after;
  const all = [before, after, other];
  if (all.every(isTable)) {
    const entries = Object.keys({ ...other, ...after }).map((key) => [key, merged(...all.map((each) => each[key]))]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }
  if (!all.every(Array.isArray)) return after;
  if (all.every(isNamed)) return Object.values(merged(...all.map(byName)));
  const { length } = after.length === before.length ? other : after;
  return Array.from({ length }, (_, at) => merged(...all.map((each) => each[at])) ?? after[at]);
}

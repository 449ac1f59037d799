// Names are kept in lower case, but a reader expects "summon monster IV".
export function withNumeral(name) {
  return name.replace(/ (?:i{1,3}|iv|vi{0,3}|ix)(?=$| \(|[,:…])/, (numeral) => numeral.toUpperCase());
}

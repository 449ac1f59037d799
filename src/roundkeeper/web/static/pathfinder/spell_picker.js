// Picking the day's spells. A phone and the GM screen both draw this.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

const press = (label, onclick, more = {}) => element("button", { type: "button", onclick, ...more }, label);
const takes = (spell) => spell.takes ?? 1;

// How many ordinary slots the spells take, and whether one is in the domain or school slot.
function filling(level, spells) {
  const taken = spells.reduce((sum, spell) => sum + takes(spell), 0);
  const bound = spells.filter((spell) => !takes(spell)).length;
  const moved = !bound && level.extra && spells.some((spell) => spell.extra) ? 1 : 0;
  const ordinary = taken - moved;
  return { ordinary, extra: bound + moved, fits: ordinary <= level.slots && bound <= (level.extra ? 1 : 0) };
}

// `picker` is one class's, as the server describes it. `submit` gets the words that follow the caster's id.
export function spellPicker(picker, submit) {
  const drafts = new Map(picker.levels.map((level) => [level, [...level.prepared]]));
  const root = element("div", { className: "spell-picker" });
  const applied = new Set();
  let adding = null;
  let lower = false;

  const names = (spells) => spells.filter((spell) => !spell.spent).map((spell) => spell.name);
  const isChanged = (level) => `${names(drafts.get(level)).sort()}` !== `${names(level.prepared).sort()}`;
  const change = (action) => () => {
    action();
    draw();
  };

  function choices(level) {
    const room = level.level - [...applied].reduce((sum, word) => sum + picker.metamagic[word], 0);
    const isOffered = (spell) => spell.level === room || (spell.level < room && (lower || applied.has("heightened")));
    const toggle = (label, isOn, flip) => press(label, change(flip), { className: "toggle", ariaPressed: `${isOn}` });
    const switches = Object.keys(picker.metamagic)
      .filter((word) => level.level >= Math.max(1, picker.metamagic[word]))
      .map((word) => toggle(word, applied.has(word), () => applied.delete(word) || applied.add(word)));
    const flipLower = () => {
      lower = !lower;
    };
    const offered = picker.choices
      .filter(isOffered)
      .map((spell) => ({ ...spell, name: [...applied, spell.name].join(" ") }))
      .filter((spell) => filling(level, [...drafts.get(level), spell]).fits);
    const buttons = offered.map((spell) => {
      const note = takes(spell) > 1 ? "two slots" : spell.extra && level.extra;
      return press(
        [spell.name, note && element("small", {}, ` ${note}`)],
        change(() => drafts.get(level).push(spell)),
      );
    });
    return element(
      "div",
      { className: "on-offer" },
      element("div", { className: "row" }, switches, level.level > 0 && toggle("lower levels", lower, flipLower)),
      buttons.length ? element("div", { className: "row choices" }, buttons) : element("p", {}, "No spell fits."),
    );
  }

  function row(level) {
    const spells = drafts.get(level);
    const { ordinary, extra } = filling(level, spells);
    const hasRoom = ordinary < level.slots || (level.extra && !extra);
    const chips = spells.map((spell, at) =>
      press(
        [spell.name, element("small", {}, spell.spent ? " cast" : " ×")],
        change(() => spells.splice(at, 1)),
        { className: "prepared", disabled: Boolean(spell.spent), ariaLabel: `Remove ${spell.name}` },
      ),
    );
    const open = () => {
      adding = adding === level ? null : level;
      applied.clear();
    };
    const add = press(adding === level ? "Hide the list" : "Add…", change(open), {
      ariaLabel: `Add at level ${level.level}`,
      ariaExpanded: `${adding === level}`,
    });
    const count = `${ordinary} of ${level.slots}${level.extra ? `, ${level.extra} slot ${extra ? "filled" : "open"}` : ""}`;
    return element(
      "div",
      { className: "level" },
      element("h3", {}, `Level ${level.level}`, element("small", {}, ` · ${count}`)),
      element("div", { className: "row" }, chips, hasRoom && add),
      hasRoom && adding === level && choices(level),
    );
  }

  function finish() {
    const words = picker.levels.filter(isChanged).flatMap((level) => {
      const chosen = names(drafts.get(level));
      return (chosen.length ? chosen : ["nothing"]).map((name) => `"${name} in ${level.level}"`);
    });
    return submit(`prepare ${words.join(" ")} as "${picker.source}"`);
  }

  // The focus stays on the button in the same place, so that a keyboard can go on from there.
  function draw() {
    const at = [...root.querySelectorAll("button")].indexOf(document.activeElement);
    const scrolled = root.querySelector(".choices")?.scrollTop;
    const done = press("Prepare", finish, { className: "primary", disabled: !picker.levels.some(isChanged) });
    root.replaceChildren(...picker.levels.map(row), element("div", { className: "finish" }, done));
    root.toggleAttribute("data-unsaved", picker.levels.some(isChanged));
    root.querySelector(".choices")?.scrollTo(0, scrolled ?? 0);
    root.querySelectorAll("button")[at]?.focus({ preventScroll: true });
  }

  draw();
  return root;
}

// Picking the day's spells. A phone and the GM screen both draw this.
import { withNumeral } from "../numerals.js";

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

const press = (label, onclick, more = {}) => element("button", { type: "button", onclick, ...more }, label);
const takes = (spell) => spell.takes ?? 1;

// Those whose name holds the text, then those that are described by it.
function found(spells, text) {
  const named = spells.filter(({ name }) => name.includes(text));
  return [...named, ...spells.filter((spell) => !named.includes(spell) && spell.about.toLowerCase().includes(text))];
}

// How many ordinary slots the spells take, and whether one is in the domain or school slot.
function filling(level, spells) {
  const taken = spells.reduce((sum, spell) => sum + takes(spell), 0);
  const bound = spells.filter((spell) => !takes(spell)).length;
  const moved = !bound && level.extra && spells.some((spell) => spell.extra) ? 1 : 0;
  const ordinary = taken - moved;
  return { ordinary, extra: bound + moved, fits: ordinary <= level.slots && bound <= (level.extra ? 1 : 0) };
}

// `picker` is one class's, as the server describes it. `submit` gets the words that follow the caster's id.
// `notes` says what each spell does, by its name.
export function spellPicker(picker, notes, submit) {
  const drafts = new Map(picker.levels.map((level) => [level, [...level.prepared]]));
  const root = element("div", { className: "spell-picker" });
  const levels = element("div", { className: "levels" });
  const applied = new Set();
  let adding = null;
  let lower = false;
  let sought = "";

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
      .map((spell) => ({ ...spell, about: notes[spell.name] ?? "", name: [...applied, spell.name].join(" ") }))
      .filter((spell) => filling(level, [...drafts.get(level), spell]).fits);
    const choice = (spell) => {
      const note = takes(spell) > 1 ? "two slots" : spell.extra && level.extra;
      const prepare = () => {
        drafts.get(level).push(spell);
        sought = "";
      };
      return press(
        [
          element("b", {}, withNumeral(spell.name)),
          note && element("mark", {}, note),
          element("small", {}, spell.about),
        ],
        change(prepare),
      );
    };
    const list = element("div", { className: "choices" });
    // Typing redraws only the list, or a phone would put its keyboard away.
    const narrow = () => {
      const buttons = found(offered, sought.trim().toLowerCase()).map(choice);
      list.replaceChildren(...(buttons.length ? buttons : [element("p", {}, "No spell fits.")]));
    };
    const search = element("input", { type: "search", value: sought, placeholder: "Find a spell" });
    Object.assign(search, { ariaLabel: "Find a spell", autocomplete: "off" }).toggleAttribute("data-disposable");
    search.oninput = () => {
      sought = search.value;
      narrow();
      list.scrollTo(0, 0);
    };
    narrow();
    return element(
      "div",
      { className: "on-offer" },
      search,
      element("div", { className: "wrapped" }, switches, level.level > 0 && toggle("lower levels", lower, flipLower)),
      list,
    );
  }

  function row(level) {
    const spells = drafts.get(level);
    const { ordinary, extra } = filling(level, spells);
    const hasRoom = ordinary < level.slots || (level.extra && !extra);
    const chips = spells.map((spell, at) =>
      press(
        [withNumeral(spell.name), element("small", {}, spell.spent ? " cast" : " ×")],
        change(() => spells.splice(at, 1)),
        { className: "prepared", disabled: Boolean(spell.spent), ariaLabel: `Remove ${spell.name}` },
      ),
    );
    const open = () => {
      adding = adding === level ? null : level;
      applied.clear();
      sought = "";
      draw();
      root.querySelector(".on-offer")?.parentElement.scrollIntoView({ block: "nearest" });
    };
    const add = press(adding === level ? "Hide the list" : "Add…", open, {
      ariaLabel: `Add at level ${level.level}`,
      ariaExpanded: `${adding === level}`,
    });
    const count = `${ordinary} of ${level.slots}${level.extra ? `, ${level.extra} slot ${extra ? "filled" : "open"}` : ""}`;
    return element(
      "div",
      { className: "level" },
      element("h3", {}, `Level ${level.level}`, element("small", {}, ` · ${count}`)),
      element("div", { className: "wrapped" }, chips, hasRoom && add),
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
    const { scrollTop } = levels;
    levels.replaceChildren(...picker.levels.map(row));
    levels.scrollTop = scrollTop;
    done.disabled = !picker.levels.some(isChanged);
    root.toggleAttribute("data-unsaved", picker.levels.some(isChanged));
    root.querySelector(".choices")?.scrollTo(0, scrolled ?? 0);
    root.querySelectorAll("button")[at]?.focus({ preventScroll: true });
  }

  const done = press("Prepare", finish, { className: "primary" });
  root.append(levels, element("div", { className: "finish" }, done));
  draw();
  return root;
}

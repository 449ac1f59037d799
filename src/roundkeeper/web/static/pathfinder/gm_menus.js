// The GM's rulings as menus: those for one creature, and those for the table.
import { CLEARING_MENU } from "../clearing.js";
import { open, openForm, run } from "../store.js";

// Menu entries that open forms, from each one's title and the first words of its command.
const forms = (lines) =>
  Object.fromEntries(Object.entries(lines).map(([title, line]) => [`${title}…`, () => openForm(line, title)]));

export const build = () => location.assign("/characters");

export function creatureMenu({ id, word, name, hidden, onPaper, isPlaced, opportunities }) {
  const filling = (line, title, filled) => () => open("CommandForm", { line, filled }, title);
  return {
    "At the table": {
      [hidden ? "Reveal to the players" : "Hide from the players"]: () => run(`${hidden ? "reveal" : "hide"} ${word}`),
      ...forms({ "Change side": `side ${word}` }),
      "Attacks of opportunity…": filling(`opportunities ${word}`, "Attacks of opportunity", { answer: opportunities }),
      ...forms(onPaper ? { "Change its totals": `update ${word}` } : {}),
      ...forms({ "Take a new sheet": `update ${word} from` }),
      ...(isPlaced ? { "Take off the map": () => run(`unplace ${word}`) } : {}),
      "Remove from the table": () => run(`remove ${word}`),
    },
    Health: forms({
      "Set hit points": `hp ${word}`,
      "Temporary hit points": `temp ${word}`,
      Bleed: `bleed ${word}`,
      "Ability damage": `ability-damage ${word}`,
      "Restore an ability": `restore ${word}`,
      "Negative levels": `negative-levels ${word}`,
    }),
    "Rolls and dangers": {
      ...forms({ Check: `${word} check`, "Saving throw": `${word} save` }),
      "Spell or effect…": filling("apply", `A spell or an effect on ${name}`, { who: [id] }),
      ...forms({
        "Poison, disease, curse": `afflict ${word}`,
        Fall: `fall ${word}`,
        Hazard: `hazard ${word}`,
        "Out of air": `air ${word}`,
      }),
    },
    "Gear and uses": forms({
      "Add to its gear": `give ${word}`,
      "Set a supply": `supply ${word}`,
      "Give back a use": `regain ${word}`,
      "Break an item": `break ${word}`,
      "Repair an item": `repair ${word}`,
      "Weight carried": `carry ${word}`,
    }),
  };
}

export const TABLE_MENU = {
  Play: {
    ...forms({ "Check for a group": "check party", "Saves for a group": "save party" }),
    ...forms({ "Let time pass": "pass" }),
    "Rest for the night": () => run("rest"),
    ...forms({ "Other rest": "rest", "Heal up from a wand": '"" activate "" until' }),
    "XP and loot…": () => open("Rewards"),
  },
  "Several at once": forms({
    Damage: "damage",
    Heal: "heal",
    Condition: "condition",
    "Spell or effect": "apply",
    "End a spell": "dispel",
    Hide: "hide",
    Reveal: "reveal",
  }),
  Prepare: {
    "Encounters…": () => open("Encounters"),
    "Traps…": () => open("Traps"),
    "Build characters": build,
    ...forms({ "Define an effect": "define", "Doors and objects": "object", "Under water": "underwater" }),
  },
  Table: {
    "Remove the dead": () => run("remove dead"),
    ...CLEARING_MENU,
    "Print the order": () => print(),
  },
};

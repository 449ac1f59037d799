// What is being set up in the panel, and the command that it spells.
import { reactive } from "vue";
import { quoted, store } from "../store.js";

export const STATS = ["might", "speed", "intellect"];

// These outlast a roll, since the next character often faces the same task.
const task = { mode: "task", stat: "might", defense: "speed", difficulty: 3, foe: "", patient: "", weapon: "", damage: 4, light: false };
const approach = () => ({ skill: "", training: "", assets: 0, damageEffort: 0, using: [], helpers: [], retry: false });

export const chosen = reactive({ ...task, ...approach() });

export const forgetApproach = () => Object.assign(chosen, approach());
const rowOf = (id) => store.data.order.find((row) => row.id === id);
export const actor = () => rowOf(store.data.panel?.id);
export const standing = (side) => store.data.order.filter((row) => row.side === side && !row.out);
export const foe = () => standing("foes").find((row) => row.id === chosen.foe) ?? standing("foes")[0];
export const patient = () => standing("party").find((row) => row.id === chosen.patient) ?? actor();

export function modes() {
  const fight = foe() ? ["attack", "defend"] : [];
  return ["task", ...fight, "move", "treat", ...(store.data.panel?.undecided ? ["initiative"] : [])];
}

export const mode = () => (modes().includes(chosen.mode) ? chosen.mode : "task");

// Null stands for a weapon that is not on the sheet.
export function weapon() {
  const names = Object.keys(actor().weapons);
  return chosen.weapon === null ? null : names.includes(chosen.weapon) ? chosen.weapon : (names[0] ?? null);
}

function stat() {
  const armed = mode() === "attack" && actor().weapons[weapon()]?.stat;
  return armed || { defend: chosen.defense, move: "speed", initiative: "speed", treat: "intellect" }[mode()] || chosen.stat;
}

// The assets and abilities that could be part of this task. An asset tied to a skill comes with that skill.
export function usable() {
  const { assets, abilities } = actor();
  const fits = (each) =>
    !each.heals && !each.extra_tasks && (!each.cost || (each.stat ?? "intellect") === stat()) && (!each.damage || mode() === "attack");
  return [...Object.keys(assets).filter((name) => !assets[name].length), ...Object.keys(abilities).filter((name) => fits(abilities[name]))];
}

export function deed() {
  const arms = () => (weapon() ? `with ${quoted(weapon())}` : `${chosen.stat} damage ${chosen.damage || 0}${chosen.light ? " light" : ""}`);
  const openings = {
    task: () => `task ${chosen.stat} difficulty ${chosen.difficulty}`,
    attack: () => `attack ${foe().id} ${arms()}${chosen.damageEffort ? ` damage-effort ${chosen.damageEffort}` : ""}`,
    defend: () => `defend ${foe().id} ${chosen.defense}`,
    move: () => "move 100",
    treat: () => `treat ${patient().id} ${chosen.stat} difficulty ${chosen.difficulty}`,
    initiative: () => "initiative",
  };
  return [
    openings[mode()](),
    chosen.skill && `skill ${quoted(chosen.skill)}`,
    chosen.training,
    chosen.assets && `assets ${chosen.assets}`,
    ...chosen.using.filter((name) => usable().includes(name)).map((name) => `using ${quoted(name)}`),
    ...chosen.helpers.map((id) => `helper ${id}`),
    chosen.retry && "retry",
  ].filter(Boolean).join(" ");
}

// What is being set up in the panel, and the command that it spells.
import { reactive } from "vue";
import { quoted, store } from "../store.js";

export const STATS = ["might", "speed", "intellect"];

// These outlast a roll, since the next character often faces the same task.
const task = {
  mode: "task",
  stat: "might",
  defense: "speed",
  difficulty: 3,
  points: 3, // to heal
  healed: "might",
  foe: "",
  patient: "",
  weapon: "",
  damage: 4,
  light: false,
};
const approach = () => ({
  skill: "",
  training: "",
  assets: 0,
  damageEffort: 0,
  using: [],
  helpers: [],
  retry: false,
  pool: "", // that an opponent's damage is aimed at
});

export const chosen = reactive({ ...task, ...approach() });

export const panel = () => store.data.panel;
const among = (creatures, id) => creatures?.find((each) => each.id === id);
export const foe = () => among(panel()?.foes, chosen.foe) ?? panel()?.foes[0];
export const patient = () => among(panel().party, chosen.patient) ?? among(panel().party, panel().id) ?? panel();

export function modes() {
  const fight = foe() ? ["attack", "defend"] : [];
  return ["task", ...fight, "move", "treat", ...(panel()?.undecided ? ["initiative"] : [])];
}

export const mode = () => (modes().includes(chosen.mode) ? chosen.mode : "task");

// Whether what is being set up is what the GM has announced.
export function isAnnounced() {
  const { announced } = panel();
  if (!announced) return false;
  if (announced.foe) return mode() === "defend" && foe().id === announced.foe;
  return mode() === "task" && chosen.stat === announced.stat && chosen.difficulty === (announced.difficulty ?? 0);
}

const tried = new Map(); // by character: the skill and tools of its last try

export function noteTry() {
  tried.set(panel().id, {
    mode: mode(),
    skill: chosen.skill,
    using: chosen.using.filter((name) => name in panel().tools),
  });
}

// A retry is the same task, so it starts with the same skill and tools.
export function setRetry(retry) {
  const last = tried.get(panel().id);
  chosen.retry = retry;
  if (!retry || last?.mode !== mode()) return;
  Object.assign(chosen, { skill: chosen.skill || last.skill, using: [...new Set([...chosen.using, ...last.using])] });
}

export function forgetApproach() {
  Object.assign(chosen, approach());
  if (panel() && isAnnounced()) {
    const { skill = "", failed = false } = panel().announced;
    chosen.skill = skill;
    setRetry(failed);
  }
}

export function setMode(name) {
  if (name === mode()) return;
  chosen.mode = name;
  forgetApproach();
}

export function takeUpAnnounced() {
  const { foe, stat, difficulty = 0 } = panel().announced;
  Object.assign(chosen, foe ? { mode: "defend", foe, defense: stat } : { mode: "task", stat, difficulty });
  forgetApproach();
}

// Null stands for a weapon that is not on the sheet.
export function weapon() {
  const names = Object.keys(panel().weapons);
  return chosen.weapon === null ? null : names.includes(chosen.weapon) ? chosen.weapon : (names[0] ?? null);
}

function stat() {
  if (mode() === "attack" && weapon()) return panel().weapons[weapon()].stat ?? "might";
  return { defend: chosen.defense, move: "speed", initiative: "speed", treat: "intellect" }[mode()] ?? chosen.stat;
}

// The tools and abilities that could be part of this task. Outside a plain task, a skill's tool applies unasked.
export function usable() {
  const { tools, abilities } = panel();
  const fits = (each) => (!each.cost || (each.stat ?? "intellect") === stat()) && (!each.damage || mode() === "attack");
  return [
    ...Object.keys(tools).filter((name) => mode() === "task" || !tools[name].length),
    ...Object.keys(abilities).filter((name) => fits(abilities[name])),
  ];
}

export const defense = () => `defend ${foe().id} ${chosen.defense}${chosen.pool ? ` to ${chosen.pool}` : ""}`;

function arms() {
  if (weapon()) return `with ${quoted(weapon())}`;
  return `${chosen.stat} damage ${Math.max(0, Math.trunc(chosen.damage) || 0)}${chosen.light ? " light" : ""}`;
}

export function deed() {
  const openings = {
    task: () => `task ${chosen.stat} difficulty ${chosen.difficulty}`,
    attack: () => `attack ${foe().id} ${arms()}${chosen.damageEffort ? ` damage-effort ${chosen.damageEffort}` : ""}`,
    defend: defense,
    move: () => "move 100",
    treat: () => `treat ${patient().id} ${chosen.healed} difficulty ${chosen.points}`,
    initiative: () => "initiative",
  };
  const words = [
    openings[mode()](),
    mode() === "task" && chosen.skill in panel().skills && `skill ${quoted(chosen.skill)}`,
    chosen.training,
    chosen.assets && `assets ${chosen.assets}`,
    ...chosen.using.filter((name) => usable().includes(name)).map((name) => `using ${quoted(name)}`),
    ...chosen.helpers.filter((id) => among(panel().party, id)).map((id) => `helper ${id}`),
    chosen.retry && "retry",
  ];
  return words.filter(Boolean).join(" ");
}

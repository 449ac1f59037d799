// What the GM has told a player to roll, and the GM's buttons for telling it.
import { quoted, run, store } from "../store.js";
import { chosen, defense, isAnnounced, mode, panel, takeUpAnnounced } from "./choices.js";

const titled = (stat) => stat[0].toUpperCase() + stat.slice(1);

export const Announced = {
  data: () => ({ store }),
  computed: {
    isAnnounced,
    text() {
      const { foe, stat, pool, skill, failed, difficulty = 0 } = panel().announced;
      const attacker = panel().foes.find((each) => each.id === foe)?.name ?? "An opponent";
      if (foe) return `${attacker} attacks: defend with ${titled(stat)}${pool ? `, or lose ${titled(pool)}` : ""}.`;
      const task = `A difficulty ${difficulty} ${titled(stat)} task${skill ? ` (${skill})` : ""}.`;
      return failed ? `${task} It has failed, so another try is a retry.` : task;
    },
  },
  methods: { run, takeUpAnnounced },
  template: `
    <p class="announced" role="status"><span><small>{{ store.isSeat ? "The GM says" : "Announced" }}</small> {{ text }}</span>
      <button v-if="!isAnnounced" class="small" @click="takeUpAnnounced">Set it up</button>
      <button v-if="!store.isSeat" class="small" @click="run('announce nothing')">Take it back</button><slot /></p>`,
};

export const Announce = {
  computed: { mode, panel },
  methods: {
    announce(who) {
      const task = `${chosen.stat} difficulty ${chosen.difficulty}${chosen.skill && ` skill ${quoted(chosen.skill)}`}`;
      run(`announce ${who} ${mode() === "defend" ? defense() : task}`);
    },
  },
  template: `
    <div v-if="mode === 'task' || mode === 'defend'" class="row"><h3>Phones</h3><div>
      <button class="offer" @click="announce(panel.id)">Announce it to {{ panel.name }}</button>
      <button v-if="mode === 'task' && panel.party.length > 1" class="offer" @click="announce('party')">To everybody</button>
    </div></div>`,
};

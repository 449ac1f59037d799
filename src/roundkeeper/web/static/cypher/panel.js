// One character's task: the GM taps a difficulty, and the player taps a level of Effort.
import { Num } from "../parts.js";
import { ask, run, store } from "../store.js";
import { STATS, actor, chosen, deed, foe, forgetApproach, mode, modes, patient, standing, usable, weapon } from "./choices.js";
import { Aftermath } from "./aftermath.js";

const DIFFICULTIES = Array.from({ length: 11 }, (_, difficulty) => difficulty);

const Efforts = {
  components: { Num },
  data: () => ({ odds: { rows: [], error: "" }, answered: "" }),
  computed: {
    deed,
    question: () => ({ data: store.data, who: store.data.panel.id, deed: deed() }),
    isStale() {
      return this.answered !== `${store.data.panel.id} ${this.deed}`;
    },
    damageLabel: () => ({ attack: "avg. dealt", defend: "avg. taken" })[mode()],
    trouble() {
      return this.odds.error || this.odds.rows[0]?.obstacle;
    },
  },
  watch: {
    question: {
      immediate: true,
      async handler(question) {
        const odds = await ask("odds", question.who, question.deed);
        if (question === this.question && odds) Object.assign(this, { odds, answered: `${question.who} ${question.deed}` });
      },
    },
  },
  methods: {
    async roll(row) {
      if (!this.isStale && (await run(row.command)).ok) forgetApproach();
    },
  },
  template: `
    <div class="efforts" :aria-busy="isStale">
      <div v-for="row in odds.rows" :key="row.effort" class="effort" :class="{ barred: row.obstacle }" :data-effort="row.effort">
        <button class="roll" :title="row.obstacle" @click="roll(row)">
          <span>{{ row.effort ? "Effort " + row.effort : "No Effort" }}</span>
          <b>{{ row.percent }}%</b>
          <span>{{ !row.target ? "no roll needed" : row.percent ? "roll " + Math.max(1, row.target - row.bonus) + "+" : "out of reach" }}</span>
        </button>
        <p><small>difficulty</small> <Num :text="String(row.difficulty)" :parts="row.parts.difficulty" /></p>
        <p v-if="row.bonus"><small>on the roll</small> <Num :text="'+' + row.bonus" :parts="row.parts.bonus" /></p>
        <p><small>cost</small> <Num :text="String(row.cost)" :parts="row.parts.cost" /></p>
        <p v-if="damageLabel" title="On average, misses included"><small>{{ damageLabel }}</small> <span>{{ row.expected_damage }}</span></p>
        <p v-if="row.warning" class="problems">⚠ {{ row.warning }}</p>
      </div>
    </div>
    <p v-if="trouble" class="quiet">{{ trouble }}</p>`,
};

export default {
  components: { Aftermath, Efforts },
  data: () => ({ store, chosen, STATS, DIFFICULTIES }),
  computed: {
    actor, foe, mode, modes, patient, usable, weapon,
    panel: () => store.data.panel,
    acting: () => store.data.order.find((row) => row.acting)?.id,
    isPlain: () => ["task", "treat"].includes(mode()),
  },
  watch: {
    "panel.id": forgetApproach,
    mode: forgetApproach,
    "store.data.turn": forgetApproach,
    "store.data.round": forgetApproach,
    acting: {
      immediate: true,
      handler(id) {
        const attacker = standing("foes").some((row) => row.id === id);
        Object.assign(chosen, attacker ? { mode: "defend", foe: id } : { mode: id ? "attack" : "task" });
      },
    },
  },
  methods: {
    run,
    standing,
    flip(key, value, off) {
      chosen[key] = chosen[key] === value ? off : value;
    },
    tick(key, value) {
      chosen[key] = chosen[key].includes(value) ? chosen[key].filter((each) => each !== value) : [...chosen[key], value];
    },
  },
  template: `
    <section class="panel party" aria-label="The task">
      <header>
        <h2>{{ actor.name }}</h2>
        <span v-if="store.data.running" class="pip" :class="{ spent: !actor.tasks_left }">{{ "●".repeat(actor.tasks_left) || "○" }} task</span>
        <nav class="tabs"><button v-for="each in modes" :aria-pressed="each === mode" @click="chosen.mode = each">{{ each }}</button></nav>
      </header>
      <div class="menu">
        <div v-if="isPlain" class="row"><h3>Difficulty</h3><div class="difficulties">
          <button v-for="each in DIFFICULTIES" class="offer main" :aria-label="'Difficulty ' + each" :aria-pressed="each === chosen.difficulty"
                  @click="chosen.difficulty = each">{{ each }}</button>
        </div></div>
        <div v-if="mode === 'attack' || mode === 'defend'" class="row"><h3>{{ mode === "attack" ? "Target" : "Against" }}</h3><div>
          <button v-for="row in standing('foes')" class="offer main" :aria-pressed="row.id === foe.id" @click="chosen.foe = row.id">
            {{ row.name }} <small>level {{ row.level }}</small></button>
        </div></div>
        <div v-if="mode === 'treat'" class="row"><h3>Patient</h3><div>
          <button v-for="row in standing('party')" class="offer" :aria-pressed="row.id === patient.id" @click="chosen.patient = row.id">{{ row.name }}
            <small v-if="panel.treated[row.id]">{{ panel.treated[row.id] === "healed" ? "treated today" : "needs a retry" }}</small></button>
        </div></div>
        <div v-if="mode === 'move'" class="row"><h3>Move</h3><div>
          <button class="offer main" @click="run(actor.id + ' move 10')">10 ft. <small>with a task</small></button>
          <button class="offer main" @click="run(actor.id + ' move 50')">50 ft. <small>a task</small></button>
          <span class="quiet further">or up to 100 ft. with a roll:</span>
        </div></div>
        <div v-if="mode === 'attack'" class="row"><h3>Weapon</h3><div>
          <button v-for="(each, name) in actor.weapons" class="offer" :aria-pressed="name === weapon" @click="chosen.weapon = name">
            {{ name }} <small>{{ each.damage }}</small></button>
          <button class="offer" :aria-pressed="!weapon" @click="chosen.weapon = null">other</button>
          <template v-if="!weapon">
            <label><small>damage</small> <input v-model.number="chosen.damage" class="amount" type="number" min="0"></label>
            <button class="toggle" :aria-pressed="chosen.light" @click="chosen.light = !chosen.light">light</button>
          </template>
        </div></div>
        <div v-if="isPlain || mode === 'defend' || (mode === 'attack' && !weapon)" class="row"><h3>{{ mode === "treat" ? "Heals" : "Stat" }}</h3><div>
          <button v-for="stat in STATS" class="offer stat" :aria-pressed="stat === chosen[mode === 'defend' ? 'defense' : 'stat']"
                  @click="chosen[mode === 'defend' ? 'defense' : 'stat'] = stat">{{ stat }} <small>{{ (mode === "treat" ? patient : actor).pools[stat] }}</small></button>
        </div></div>
        <div v-if="mode === 'attack' && actor.effort" class="row"><h3>Damage</h3><div>
          <button v-for="levels in actor.effort" class="toggle" :aria-pressed="levels === chosen.damageEffort" @click="flip('damageEffort', levels, 0)">
            +{{ 3 * levels }} for {{ levels }} Effort</button>
        </div></div>
        <div class="row"><h3>With</h3><div>
          <button v-for="name in mode === 'task' ? panel.skills : []" class="toggle own" :aria-pressed="name === chosen.skill" @click="flip('skill', name, '')">{{ name }}</button>
          <button v-for="name in usable" class="toggle own" :aria-pressed="chosen.using.includes(name)" @click="tick('using', name)">{{ name }}</button>
          <button v-for="word in ['trained', 'specialized']" class="toggle" :aria-pressed="word === chosen.training" @click="flip('training', word, '')">{{ word }}</button>
          <button v-for="count in 2" class="toggle" :aria-pressed="count === chosen.assets" @click="flip('assets', count, 0)">{{ count }} asset{{ count > 1 ? "s" : "" }}</button>
          <button v-for="each in panel.helpers" class="toggle" :aria-pressed="chosen.helpers.includes(each.id)" @click="tick('helpers', each.id)">{{ each.name }} helps</button>
          <button v-if="isPlain || mode === 'move'" class="toggle" :aria-pressed="chosen.retry" @click="chosen.retry = !chosen.retry">retry</button>
        </div></div>
        <Efforts />
        <Aftermath />
      </div>
    </section>`,
};

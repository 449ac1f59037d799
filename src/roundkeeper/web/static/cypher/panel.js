// One character's task, on the GM's screen and on a phone: what is tried, with what, and for how much Effort.
import { run, store } from "../store.js";
import { Aftermath } from "./aftermath.js";
import { Announce, Announced } from "./announcing.js";
import Approach from "./approach.js";
import Cards from "./cards.js";
import {
  chosen,
  foe,
  forgetApproach,
  isAnnounced,
  mode,
  modes,
  panel,
  patient,
  STATS,
  setMode,
  takeUpAnnounced,
  weapon,
} from "./choices.js";

const DIFFICULTIES = Array.from({ length: 11 }, (_, difficulty) => difficulty);

// What is set up follows the turn and the GM's word, and is forgotten once it has been rolled, on whatever device.
function follow(now, before = {}) {
  const changed = (key) => now[key] !== before[key];
  const { announced, attacker, running } = panel();
  if (changed("moment")) {
    Object.assign(chosen, attacker ? { mode: "defend", foe: attacker } : { mode: running ? "attack" : "task" });
  }
  const isNew = changed("moment") || changed("id");
  if (announced && (isNew ? announced.foe || !attacker : changed("announced"))) takeUpAnnounced();
  else if (isNew || changed("announced") || (changed("verdict") && panel().verdict)) forgetApproach();
}

export default {
  components: { Aftermath, Announce, Announced, Approach, Cards },
  data: () => ({ store, chosen, STATS, DIFFICULTIES, isOtherTask: false }),
  computed: {
    foe,
    mode,
    modes,
    panel,
    patient,
    weapon,
    situation() {
      const { moment, id, announced, verdict } = panel();
      return { moment, id, announced: JSON.stringify(announced), verdict: JSON.stringify(verdict) };
    },
    // A player is not asked for what the GM has just said.
    isSettled: ({ isOtherTask }) => store.isSeat && isAnnounced() && !isOtherTask,
    statKey: () => (mode() === "defend" ? "defense" : "stat"),
    hasStat: () => ["task", "defend"].includes(mode()) || (mode() === "attack" && !weapon()),
    aimedAt: () => chosen.pool || (isAnnounced() && panel().announced.pool) || "",
  },
  watch: {
    situation: { immediate: true, handler: follow },
    "panel.announced"(now) {
      if (!now) this.isOtherTask = false;
    },
  },
  methods: { run, setMode },
  template: `
    <section class="panel party" aria-label="The task">
      <header>
        <template v-if="!store.isSeat">
          <h2>{{ panel.name }}</h2>
          <span v-if="panel.running" class="pip" :class="{ spent: !panel.tasks_left }">{{ "●".repeat(panel.tasks_left) || "○" }} task</span>
        </template>
        <nav class="tabs"><button v-for="each in modes" :aria-pressed="each === mode" @click="setMode(each)">{{ each }}</button></nav>
      </header>
      <div class="menu">
        <Announced v-if="panel.announced"><button v-if="isSettled" class="small" @click="isOtherTask = true">Change</button></Announced>
        <div v-if="mode === 'task' && !isSettled" class="row"><h3>Difficulty</h3><div class="difficulties">
          <button v-for="each in DIFFICULTIES" class="offer main" :aria-label="'Difficulty ' + each" :aria-pressed="each === chosen.difficulty"
                  @click="chosen.difficulty = each">{{ each }}</button>
        </div></div>
        <div v-if="(mode === 'attack' || mode === 'defend') && !isSettled" class="row"><h3>{{ mode === "attack" ? "Target" : "Against" }}</h3><div>
          <button v-for="each in panel.foes" class="offer main" :aria-pressed="each.id === foe.id" @click="chosen.foe = each.id">
            {{ each.name }} <small v-if="each.level !== null">level {{ each.level }}</small></button>
        </div></div>
        <template v-if="mode === 'treat'">
          <div class="row"><h3>Patient</h3><div>
            <button v-for="each in panel.party" class="offer" :aria-pressed="each.id === patient.id" @click="chosen.patient = each.id">{{ each.name }}
              <small v-if="each.treated">{{ each.treated === "healed" ? "treated today" : "needs a retry" }}</small></button>
          </div></div>
          <div class="row" role="group" aria-label="The pool to heal"><h3>Pool</h3><div>
            <button v-for="stat in STATS" class="offer stat" :aria-pressed="stat === chosen.healed" @click="chosen.healed = stat">
              {{ stat }} <small>{{ patient.pools[stat] }}/{{ patient.max_pools[stat] }}</small></button>
          </div></div>
          <div class="row"><h3>Points</h3><div class="difficulties">
            <button v-for="each in 10" class="offer main" :aria-label="'Heal ' + each" :aria-pressed="each === chosen.points"
                    @click="chosen.points = each">{{ each }}</button>
          </div></div>
        </template>
        <div v-if="mode === 'move'" class="row"><h3>Move</h3><div>
          <button class="offer main" @click="run(panel.id + ' move 10')">10 ft. <small>with a task</small></button>
          <button class="offer main" @click="run(panel.id + ' move 50')">50 ft. <small>a task</small></button>
          <span class="quiet further">or up to 100 ft. with a roll:</span>
        </div></div>
        <div v-if="mode === 'attack'" class="row"><h3>Weapon</h3><div>
          <button v-for="(each, name) in panel.weapons" class="offer" :aria-pressed="name === weapon" @click="chosen.weapon = name">
            {{ name }} <small>{{ each.damage }}</small></button>
          <button class="offer" :aria-pressed="!weapon" @click="chosen.weapon = null">other</button>
          <template v-if="!weapon">
            <label><small>damage</small> <input v-model.number="chosen.damage" class="amount" type="number" min="0" max="999"></label>
            <button class="toggle" :aria-pressed="chosen.light" @click="chosen.light = !chosen.light">light</button>
          </template>
        </div></div>
        <div v-if="hasStat && !isSettled" class="row" role="group" aria-label="The stat that is rolled"><h3>Stat</h3><div>
          <button v-for="stat in STATS" class="offer stat" :aria-pressed="stat === chosen[statKey]" @click="chosen[statKey] = stat">
            {{ stat }} <small>{{ panel.pools[stat] }}</small></button>
        </div></div>
        <div v-if="mode === 'defend' && !isSettled" class="row" role="group" aria-label="The pool that the damage is aimed at"><h3>Hurts</h3><div>
          <button class="offer" :aria-pressed="!aimedAt" @click="chosen.pool = ''">As usual</button>
          <button v-for="stat in STATS" class="offer stat" :aria-pressed="stat === aimedAt" @click="chosen.pool = stat">{{ stat }}</button>
        </div></div>
        <Approach />
        <Announce v-if="!store.isSeat" />
        <Cards />
        <Aftermath />
      </div>
    </section>`,
};

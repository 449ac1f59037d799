// One creature: what it has left, and its skills with their chances. The difficulty holds for one roll.
import { Num } from "../parts.js";
import { disarm, finish, run, sideClass, store, take } from "../store.js";
import { Uses } from "./order.js";

export default {
  components: { Num, Uses },
  data: () => ({ store, difficulty: "" }),
  computed: { panel: () => store.data.panel },
  watch: {
    "panel.id"() {
      this.difficulty = "";
      disarm();
    },
    "store.data.log"(log, earlier) {
      if (log.at(-1)?.depth !== earlier.at(-1)?.depth) this.difficulty = "";
    },
  },
  methods: {
    run,
    finish,
    disarm,
    sideClass,
    signed: (number) => (number < 0 ? `−${-number}` : `+${number}`),
    atDifficulty(offer) {
      return { ...offer, command: `${offer.command} ${this.difficulty}`.trim(), against: offer.chances[this.difficulty].against };
    },
    choose(offer) {
      take(this.atDifficulty(offer));
    },
    setDifficulty(name) {
      this.difficulty = this.difficulty === name ? "" : name;
      const armed = [...this.panel.ordinary, ...this.panel.skills].find((offer) => offer.label === store.armed?.label);
      if (armed) store.armed = this.atDifficulty(armed);
    },
  },
  template: `
    <section class="panel ru-panel" :class="[sideClass(panel.side), { skilled: panel.skills.length }]" aria-label="Skills">
      <header>
        <h2>{{ panel.sheet.name }}</h2>
        <span v-for="(left, action) in panel.actions" class="pip" :class="{ spent: !left }">{{ left ? "●" : "○" }} {{ action }}</span>
        <span v-if="panel.skills.length" class="quiet"><Uses :left="panel.usesLeft" :all="panel.uses" /> {{ panel.usesLeft }} of {{ panel.uses }} uses</span>
      </header>
      <div class="menu">
        <div class="ru-roll">
          <span>{{ panel.core }}: roll <b><Num v-bind="panel.stat[difficulty]" /></b> or under</span>
          <span><button v-for="(by, name) in panel.difficulties" class="toggle" :aria-pressed="difficulty === name"
                        @click="setDifficulty(name)">{{ name }} {{ signed(by) }}</button></span>
        </div>
        <div class="ru-ordinary">
          <button v-for="offer in panel.ordinary" class="offer main" :class="{ barred: offer.obstacle }" :title="offer.obstacle"
                  :aria-pressed="store.armed?.label === offer.label" @click="choose(offer)">
            {{ offer.label }} <small>{{ offer.chances[difficulty].range }}</small>
          </button>
        </div>
        <div v-for="each in panel.sustained" class="ru-sustained">
          <span class="gap"><b>{{ each.name }}</b> {{ each.due ? "ends with this turn unless it is paid for." : "is sustained." }}</span>
          <button v-if="each.due" class="small" :class="{ primary: !each.obstacle }" :title="each.obstacle" @click="run(each.sustain)">Sustain (Bonus)</button>
          <button class="small" @click="run(each.release)">Release</button>
        </div>
        <p v-if="panel.skills.length && !store.data.running" class="quiet">Skills are used in an encounter: press Start.</p>
        <div class="ru-skills">
          <button v-for="offer in panel.skills" :key="offer.label" class="offer" :class="{ barred: offer.obstacle }" :title="offer.line.notes"
                  :aria-pressed="store.armed?.label === offer.label" @click="choose(offer)">
            <span><b>{{ offer.label }}</b><b class="ru-chance">{{ offer.chances[difficulty].range }}</b></span>
            <small><b>{{ offer.line.cost }}</b>{{ ["", ...offer.line.tags].join(" · ") }}</small>
            <span v-if="offer.obstacle && store.data.running" class="problems">{{ offer.obstacle }}</span>
            <span v-else>{{ offer.line.effect || offer.line.notes }} <small>{{ offer.line.criticals }}</small></span>
          </button>
        </div>
      </div>
      <div v-if="store.armed" class="prompt" role="status">
        <b>{{ store.armed.label }}.</b>
        {{ store.armed.needs === "target" ? "Pick the target in the order." : "Tick targets; those engaged with them are caught too." }}
        <button v-if="store.picked.length" class="primary small" @click="finish(store.picked.join(' '))">Go, on {{ store.picked.length }} <kbd>Enter</kbd></button>
        <button class="small" @click="disarm">Cancel <kbd>Esc</kbd></button>
      </div>
    </section>`,
};

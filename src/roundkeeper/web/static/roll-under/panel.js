// One creature, on the GM screen or its player's phone: what it has left, and its skills with their chances.
import { Num } from "../parts.js";
import { disarm, run, sideClass, store } from "../store.js";
import { take } from "../walk.js";
import SkillText from "./skill_text.js";
import Uses from "./uses.js";

export default {
  components: { Num, SkillText, Uses },
  data: () => ({ store, difficulty: "" }),
  computed: {
    panel: () => store.data.panel,
    // The difficulty holds for one roll.
    lastCommand: () => store.data.log.at(-1)?.depth,
    levelAndClock: () => `${store.data.panel?.sheet.subtitle} ${store.data.clock}`,
    // A phone has no tooltips.
    barredReasons() {
      return [...new Set(this.panel.ordinary.map((offer) => offer.obstacle))].join(" ").trim();
    },
  },
  watch: {
    "panel.id"() {
      this.difficulty = "";
      disarm();
    },
    // What the player asked for has been allowed.
    levelAndClock() {
      if (store.isSeat && !this.panel.running) store.notice = null;
    },
    lastCommand() {
      this.difficulty = "";
    },
  },
  methods: {
    run,
    sideClass,
    signed: (number) => (number < 0 ? `−${-number}` : `+${number}`),
    isArmed: (offer) => store.armed?.label === offer.label,
    // The GM may overrule an obstacle. On a phone, a tap on a barred skill is only a thumb that scrolls or reads.
    isLocked: (offer) => store.isSeat && Boolean(offer.obstacle),
    chance(offer) {
      return offer.chances[this.difficulty];
    },
    choose(offer) {
      if (this.isLocked(offer)) return;
      const chance = this.chance(offer);
      const command = chance ? `${offer.command} ${this.difficulty}`.trim() : offer.command;
      take({ ...offer, command, against: chance?.against });
    },
    setDifficulty(name) {
      this.difficulty = this.difficulty === name ? "" : name;
      const armed = [...this.panel.ordinary, ...this.panel.skills].find(this.isArmed);
      if (armed) this.choose(armed);
    },
  },
  template: `
    <section class="panel ru-panel" :class="[sideClass(panel.side), { skilled: panel.skills.length }]" aria-label="Skills">
      <header>
        <h2>{{ panel.sheet.name }}</h2>
        <span v-for="(left, action) in panel.running ? panel.actions : {}" class="pip" :class="{ spent: !left }">{{ left ? "●" : "○" }} {{ action }}</span>
        <span v-if="panel.skills.length" class="quiet"><Uses :left="panel.usesLeft" :all="panel.uses" /> {{ panel.usesLeft }} of {{ panel.uses }} uses</span>
      </header>
      <div class="menu">
        <div class="ru-roll">
          <span>{{ panel.core }}: roll <b><Num v-bind="panel.stat[difficulty]" /></b> or under</span>
          <span v-if="!store.isSeat"><button v-for="(by, name) in panel.difficulties" class="toggle" :aria-pressed="difficulty === name"
                        @click="setDifficulty(name)">{{ name }} {{ signed(by) }}</button></span>
        </div>
        <div class="ru-ordinary">
          <button v-for="offer in panel.ordinary" class="offer main" :class="{ barred: offer.obstacle }" :title="offer.obstacle"
                  :aria-disabled="isLocked(offer)" :aria-pressed="isArmed(offer)" @click="choose(offer)">
            {{ offer.label }} <small>{{ chance(offer)?.least ?? "resisted" }}</small>
          </button>
        </div>
        <small v-if="store.isSeat && barredReasons">{{ barredReasons }}</small>
        <div v-if="panel.downtime.length" class="ru-ordinary">
          <button v-for="offer in panel.downtime" class="offer main" :aria-pressed="isArmed(offer)" @click="choose(offer)">{{ offer.label }}</button>
        </div>
        <div v-for="each in panel.sustained" class="ru-sustained">
          <span class="gap"><b>{{ each.name }}</b> {{ each.due ? "ends with this turn unless it is paid for." : "is sustained." }}
            <span v-if="each.due && each.obstacle" class="problems">{{ each.obstacle }}</span></span>
          <button v-if="each.due" class="small" :class="{ primary: !each.obstacle }" :disabled="isLocked(each)" @click="run(each.sustain)">Sustain (Bonus)</button>
          <button class="small" @click="run(each.release)">Release</button>
        </div>
        <p v-if="panel.skills.length && !panel.running" class="quiet">Skills are used in an encounter{{ store.isSeat ? "." : ": press Start." }}</p>
        <div class="ru-skills">
          <button v-for="offer in panel.skills" :key="offer.label" class="offer" :class="{ barred: offer.obstacle }"
                  :aria-disabled="isLocked(offer)" :aria-pressed="isArmed(offer)" :title="offer.line.notes" @click="choose(offer)">
            <span><b>{{ offer.label }}</b><b class="ru-chance">{{ chance(offer)?.least }}</b></span>
            <SkillText :line="offer.line" />
            <small v-if="store.isSeat && offer.line.effect && offer.line.notes"><i>{{ offer.line.notes }}</i></small>
            <span v-if="offer.obstacle && panel.running" class="ru-why" :class="{ problems: offer.line.cost !== 'Reaction' }">{{ offer.obstacle }}</span>
          </button>
        </div>
      </div>
    </section>`,
};

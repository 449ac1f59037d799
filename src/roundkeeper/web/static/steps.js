// The present step of an offer, on the GM screen and on a phone.
import { withNumeral } from "./numerals.js";
import { disarm, flip, store, togglesOf } from "./store.js";
import { back, choose, isOnMap, press, refresh } from "./walk.js";

const MOST_WITHOUT_SEARCH = 20;
const MOST_LISTED = 60;
const MOST_BARRED = 3; // beside the legal ones

export default {
  data: () => ({ store, typed: "", showsAll: false }),
  computed: {
    offer: () => store.armed,
    step: () => store.step,
    ticks: () => ["several", "area"].includes(store.step.kind),
    isOnMap: () => isOnMap(store.step),
    isTyped: () => ["number", "text"].includes(store.step.kind),
    isSearched: () => store.step.choices.length > MOST_WITHOUT_SEARCH,
    // The legal choices, and a few that are not with their reasons. The rest are folded away.
    listed() {
      const { choices, kind } = this.step;
      const word = this.isSearched ? this.typed.trim().toLowerCase() : "";
      const fitting = choices.filter(({ label }) => label.toLowerCase().includes(word));
      const legalFirst = (some) => [...some.filter((each) => !each.obstacle), ...some.filter((each) => each.obstacle)];
      if (word || this.showsAll) return legalFirst(fitting).slice(0, MOST_LISTED);
      const isPicked = ({ value }) => store.picked.includes(value);
      if (kind === "area") return choices.filter(isPicked);
      const usual = choices.some((each) => !each.aside)
        ? choices.filter((each) => !each.aside || isPicked(each))
        : choices;
      const barred = usual.filter((each) => each.obstacle).filter((each, at) => at < MOST_BARRED || isPicked(each));
      return [...usual.filter((each) => !each.obstacle), ...barred].slice(0, MOST_LISTED);
    },
    // What stands in the way of every choice is said once.
    hindrance() {
      const [first, ...others] = this.step.choices;
      return others.length > 0 && others.every((each) => each.obstacle === first.obstacle) && first.obstacle;
    },
    hasWords: () => Boolean(store.sketch?.label || store.sketch?.warning || store.sketch?.obstacle),
    title: () => withNumeral(store.armed.label.replace("…", "")).replace(/^./, (letter) => letter.toUpperCase()),
    folded() {
      return this.showsAll || this.typed ? 0 : this.step.choices.length - this.listed.length;
    },
  },
  watch: {
    "store.picks"() {
      Object.assign(this, { typed: "", showsAll: false });
      this.$nextTick(this.focus);
    },
    "store.data": refresh,
    "store.toggles": refresh,
  },
  mounted() {
    this.focus();
  },
  methods: {
    back,
    choose,
    disarm,
    flip,
    press,
    withNumeral,
    // On a phone the keyboard would cover the choices.
    focus() {
      if (!store.isSeat || this.step?.kind === "text") this.$refs.field?.focus();
    },
    isOn: (word) => togglesOf(store.data.panel.id).includes(word),
    chanceOf: (choice) => store.game.chanceOf?.(choice.creature),
    enter() {
      if (this.isTyped) return this.typed.trim() && choose([this.typed.trim()]);
      return this.listed[0] && press(this.listed[0]);
    },
  },
  template: `
    <section class="steps" :class="{ aiming: isOnMap }" aria-label="The next step">
      <header>
        <p role="status"><b>{{ title }}.</b> {{ step.prompt }}</p>
        <button v-if="store.picks.length" class="small" @click="back">Back</button>
        <button class="small" @click="disarm">Cancel <kbd>Esc</kbd></button>
      </header>
      <p v-if="offer.about && !store.picks.length" class="about">{{ offer.about }}</p>
      <div v-if="offer.toggles?.length" class="switches">
        <button v-for="word in offer.toggles" class="toggle" :aria-pressed="isOn(word)" @click="flip(word)">{{ word.replaceAll("-", " ") }}</button>
      </div>
      <form v-if="isTyped || isSearched" @submit.prevent="enter">
        <input ref="field" v-model="typed" autocomplete="off" :aria-label="isTyped ? step.prompt : 'Search the choices'"
               :type="isTyped ? 'text' : 'search'" :inputmode="step.kind === 'number' ? 'numeric' : null"
               :placeholder="{ number: 'A number', text: 'A few words' }[step.kind] ?? 'Search'">
        <button v-if="isTyped" class="primary" :disabled="!typed.trim()">Go on</button>
      </form>
      <p v-if="hindrance" class="problems">{{ hindrance }}</p>
      <slot v-if="isOnMap" />
      <div v-if="listed.length || folded" class="picks">
        <button v-for="choice in listed" :key="choice.value" class="offer" :class="{ barred: choice.obstacle }"
                :aria-pressed="ticks ? store.picked.includes(choice.value) : null" @click="press(choice)">
          {{ withNumeral(choice.label) }} <small v-if="choice.detail">{{ choice.detail }}</small> <b v-if="chanceOf(choice)">{{ chanceOf(choice) }}</b>
          <small v-if="choice.obstacle && !hindrance" class="why">{{ choice.obstacle }}</small>
        </button>
        <button v-if="folded" class="toggle" @click="showsAll = true">{{ step.kind === "area" ? "Or tick those in it…" : folded + " more…" }}</button>
      </div>
      <p v-if="store.tried && hasWords" class="outcome" role="status">
        <span v-if="store.sketch.label">{{ store.sketch.label }}</span>
        <b v-if="store.sketch.warning" class="warning">⚠ {{ store.sketch.warning }}</b>
        <span v-if="store.sketch.obstacle" class="problems">{{ store.sketch.obstacle }}</span>
      </p>
      <footer v-if="step.skip || store.tried || (isOnMap && store.isSeat) || (ticks && (store.picked.length || !isOnMap))">
        <button v-if="store.tried" :class="{ primary: !store.sketch?.obstacle }" :disabled="!store.sketch" @click="choose([store.tried.join(',')])">
          {{ !store.sketch?.obstacle ? (step.kind === "corner" && !step.anchor ? "Go on" : "Do it") : store.isSeat ? "Ask the GM" : "Do it anyway" }}</button>
        <button v-else-if="isOnMap && store.isSeat && !store.picked.length" disabled>Tap a {{ step.kind === "corner" ? "corner" : "square" }}</button>
        <button v-else-if="ticks" class="primary" :disabled="!store.picked.length" @click="choose(store.picked)">
          {{ store.picked.length ? "Go on, with " + store.picked.length : "Go on" }} <kbd>Enter</kbd></button>
        <button v-if="step.skip" @click="choose([])">{{ step.skip }}</button>
      </footer>
    </section>`,
};

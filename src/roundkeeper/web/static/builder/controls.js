// What several steps share: faults where they are made, a choice from a long list, and a stepper.
import { ABILITIES, draft, edit, numberIn } from "./draft.js";

export const Faults = {
  props: { steps: Array, level: Number, counted: Boolean }, // counted: the step itself shows what is left to choose
  data: () => ({ draft }),
  computed: {
    listed() {
      const here = (fault) => (!this.steps || this.steps.includes(fault.step)) && (!this.level || [0, this.level].includes(fault.level));
      return draft.faults.filter((fault) => here(fault) && !(fault.kind === "open" && (this.counted || (this.steps && fault.message.startsWith("Choose")))));
    },
  },
  methods: {
    remove: (fault) => edit(() => {}, { remove: [fault.key] }),
    waive(fault) {
      edit((build) => (build.waived = fault.waived ? build.waived.filter((key) => key.toLowerCase() !== fault.key) : [...build.waived, fault.key]));
    },
  },
  template: `
    <ul v-if="listed.length" class="faults" aria-label="Faults">
      <li v-for="fault in listed" :class="fault.waived ? 'note' : fault.kind">
        <span>{{ fault.level && !level ? "Level " + fault.level + ": " : "" }}{{ fault.message }}<mark v-if="fault.waived">waived</mark></span>
        <button v-if="fault.removable" class="small" @click="remove(fault)">Remove it</button>
        <button v-if="fault.kind === 'illegal' && !draft.isSeat" class="small" @click="waive(fault)">{{ fault.waived ? "Enforce" : "GM waives" }}</button>
      </li>
    </ul>`,
};

export const Stepper = {
  props: { value: Number, least: Number, most: Number, label: String, by: { type: Number, default: 1 }, typed: Boolean },
  emits: ["set"],
  methods: {
    set(value) {
      this.$emit("set", Math.max(this.least, Math.min(this.most, value)));
    },
    type(event) {
      const value = numberIn(event);
      if (Number.isFinite(value)) this.set(value);
      else event.target.value = this.value;
    },
  },
  template: `
    <span class="stepper">
      <button data-repeats="always" :disabled="value <= least" :aria-label="'Less ' + label" @click="set(value - by)">−</button>
      <input v-if="typed" inputmode="numeric" :value="value" :aria-label="'How many: ' + label" @focus="$event.target.select()" @change="type">
      <b v-else>{{ value }}</b>
      <button data-repeats="always" :disabled="value >= most" :aria-label="'More ' + label" @click="set(value + by)">+</button>
    </span>`,
};

// One feat or option. What is illegal can still be picked, since the GM may allow it.
const OneSlot = {
  props: { asked: Object },
  emits: ["choose"],
  data: () => ({ isOpen: false, filter: "", showsAll: false, wanting: null }),
  computed: {
    found() {
      const word = this.filter.toLowerCase();
      const rank = (each) => 2 * Boolean(each.obstacle) + !each.name.includes(word);
      const fitting = this.asked.candidates.filter((each) => `${each.name} ${each.summary}`.toLowerCase().includes(word));
      return fitting.filter((each) => this.showsAll || word || !each.obstacle).sort((one, other) => rank(one) - rank(other));
    },
    summary() {
      return this.asked.candidates.find((each) => [this.asked.chosen, this.asked.chosen.split(" (")[0]].includes(each.name))?.summary;
    },
  },
  methods: {
    titleOf: (name) => ABILITIES[name] ?? name,
    pick(candidate) {
      if (candidate.choices) this.wanting = candidate;
      else this.choose(candidate.name);
    },
    choose(name) {
      Object.assign(this, { isOpen: false, filter: "", wanting: null });
      this.$emit("choose", name);
    },
  },
  template: `
    <div class="slot" :class="{ unchosen: !asked.chosen }">
      <button class="head" :aria-expanded="isOpen" @click="isOpen = !isOpen; wanting = null">
        <h3>{{ asked.pick.name }}</h3><b>{{ titleOf(asked.chosen) || "Choose…" }}</b><small>{{ summary }}</small>
      </button>
      <div v-if="isOpen && wanting" class="pills">
        <button v-for="choice in wanting.choices" class="offer" @click="choose(wanting.name + ' (' + choice + ')')">{{ choice }}</button>
        <input :placeholder="wanting.name + ' in what?'" :aria-label="'Choice for ' + wanting.name" @change="choose(wanting.name + ' (' + $event.target.value + ')')">
      </div>
      <template v-else-if="isOpen">
        <p v-if="asked.candidates.length > 8" class="line">
          <input v-model="filter" class="gap" type="search" placeholder="Find" :aria-label="'Find ' + asked.pick.name">
          <label><input v-model="showsAll" type="checkbox"> Out of reach too</label>
        </p>
        <div class="choices-list">
          <button v-for="each in found" :key="each.name" :class="{ barred: each.obstacle }" :aria-pressed="each.name === asked.chosen" @click="pick(each)">
            <b>{{ titleOf(each.name) }}</b> <small>{{ each.summary }}</small> <small class="problems">{{ each.obstacle }}</small>
          </button>
        </div>
      </template>
    </div>`,
};

// The choices of one level, or with level 0 of the race, that belong to a step.
export const Slots = {
  components: { OneSlot },
  props: { level: Number, step: String },
  computed: {
    all() {
      return (this.level ? draft.view.stages[this.level - 1]?.slots : draft.view.race_slots) ?? [];
    },
  },
  methods: {
    choose(slot, value) {
      const index = this.all.filter((each) => each.pick.name === slot.pick.name).indexOf(slot);
      edit((build) => {
        const picks = (this.level ? build.levels[this.level - 1] : build).picks;
        const values = (picks[slot.pick.name] ??= []);
        while (values.length < index) values.push("");
        values[index] = value;
      });
    },
  },
  template: `
    <template v-for="(each, index) in all" :key="level + each.pick.name + index">
      <OneSlot v-if="each.step === step" :asked="each" @choose="choose(each, $event)" />
    </template>`,
};

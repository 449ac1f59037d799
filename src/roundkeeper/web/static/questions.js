// The open questions of the command that waits: choices, and real dice.
import { returnsFocus } from "./focus.js";
import { ask, run, store } from "./store.js";

export default {
  mixins: [returnsFocus],
  data: () => ({ store, typed: {}, chances: {} }),
  computed: {
    questions: () => store.data.questions,
    first: () => store.data.questions[0].id,
    allRolls: () => store.data.questions.length > 1 && store.data.questions.every((question) => question.dice),
  },
  watch: { first: { flush: "post", handler: "focus" }, questions: { flush: "post", handler: "fetchChances" } },
  mounted() {
    this.focus();
    this.fetchChances();
  },
  methods: {
    run,
    // After the repaint, and one at a time, so that an answer never waits for more than one.
    async fetchChances() {
      const asked = this.questions;
      for (const { id, dice } of asked) {
        if (asked !== store.data.questions) return;
        if (dice === "1d20" && !(id in this.chances)) this.chances[id] = await ask("chance", id);
      }
    },
    focus() {
      if (!document.activeElement?.matches(".command input")) this.$el.querySelector("input, button")?.focus();
    },
    answer(question, value) {
      if (String(value ?? "").trim()) run(`answer ${question.id} ${value}`);
    },
    // One die gets a button for each face, unless it shares the form with others.
    faces(question) {
      const sides = Number(question.dice.match(/^1d(\d+)$/)?.[1] ?? 0);
      return sides <= 20 && this.questions.length === 1 ? sides : 0;
    },
    hint(question) {
      if (!question.dice) return "the total";
      return question.dice.includes("d100") ? "73, or 70 3" : /^1d\d+$/.test(question.dice) ? "face, or =total" : "faces, sum or =total";
    },
    worded: ({ dice, bonus }) => dice + (bonus ? (bonus > 0 ? " + " : " − ") + Math.abs(bonus) : ""),
  },
  template: `
    <section class="questions" aria-label="Questions">
      <div class="list">
        <form v-for="question in questions" :key="question.id" @submit.prevent="answer(question, typed[question.id])">
          <span class="text">{{ question.text }} <b v-if="question.dice">{{ worded(question) }}</b>
            <small v-if="chances[question.id]"> · {{ chances[question.id] }} to succeed</small></span>
          <span v-if="question.options" class="choices">
            <button v-for="(option, index) in question.options" type="button" :class="{ primary: !index }" @click="answer(question, option)">{{ option }}</button>
          </span>
          <span v-else class="choices">
            <input v-model="typed[question.id]" :placeholder="hint(question)" :aria-label="question.text" autocomplete="off">
            <button v-for="face in faces(question)" type="button" class="face" @click="answer(question, face)">{{ face }}</button>
            <button v-if="question.dice" type="button" @click="answer(question, 'roll')">Roll it</button>
          </span>
        </form>
      </div>
      <span class="choices">
        <button v-if="allRolls" @click="run('answer all roll')">Roll the rest</button>
        <button @click="run('cancel')">Cancel</button>
      </span>
    </section>`,
};

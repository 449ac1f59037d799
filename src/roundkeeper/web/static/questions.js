// The open questions of the command that waits: choices, and real dice.
import { toRaw } from "vue";
import { answer, answerRest, takeFromBar, typed } from "./answers.js";
import { returnsFocus } from "./focus.js";
import { READING_MS, typedWithin } from "./once.js";
import { ask, run, store } from "./store.js";
import { sendTyped } from "./typing.js";
import { closeDialog } from "./unsaved.js";

const TYPING_MS = 1500;
const MOST_FACES = 21; // as 4d6 has

export default {
  mixins: [returnsFocus],
  data: () => ({ store, typed, chances: {}, sleeping: [] }),
  computed: {
    questions: () => store.data.questions,
    allRolls: () => store.data.questions.length > 1 && store.data.questions.every((question) => question.dice),
  },
  watch: { questions: ["follow", { flush: "post", handler: "fetchChances" }] },
  mounted() {
    if (store.data.isOwnDoing && this.questions[0].usual) closeDialog(); // it would cover the question
    this.focus(store.data.isOwnDoing);
    this.fetchChances();
  },
  methods: {
    run,
    answerRest,
    // When another device answers, the GM's finger may be on its way to that question. The rest wait a moment.
    async follow(now, before) {
      const { isOwnDoing } = store.data;
      const gone = before.filter(({ id }) => !now.some((question) => question.id === id));
      if (!gone.length || !now.length) return;
      const begun = gone.find(({ id }) => typed[id] && document.activeElement?.name === id);
      // A field is emptied as its answer leaves, so what it holds now is the start of the next.
      if (begun && isOwnDoing) typed[now[0].id] ||= typed[begun.id];
      if (!isOwnDoing) {
        if (begun) store.notice = { tone: "info", text: `${begun.text} was answered from another device.` };
        const sleeping = (this.sleeping = now.map(({ id }) => id).filter((id) => id !== document.activeElement?.name));
        await new Promise((resolve) => setTimeout(resolve, READING_MS));
        if (toRaw(this.sleeping) === sleeping) this.sleeping = [];
      }
      await this.$nextTick();
      if (isOwnDoing || !begun) this.focus(isOwnDoing);
    },
    // After the repaint, and one at a time, so that an answer never waits for more than one.
    async fetchChances() {
      const asked = this.questions;
      for (const { id, dice } of asked) {
        if (asked !== store.data.questions) return;
        if (dice === "1d20" && !store.isSeat && !(id in this.chances)) this.chances[id] = await ask("chance", id);
      }
    },
    // The focus is not taken from somebody who is typing something else.
    focus(isOwnDoing) {
      if (store.isSeat) return; // a phone's keyboard would cover the faces
      const at = document.activeElement;
      const isTyping = !isOwnDoing && (typedWithin(TYPING_MS) || (at?.matches("input, textarea") && at.value));
      const isAnswering = at?.matches(".questions input") && at.value;
      if (!isTyping && !isAnswering && !at?.matches(".command input")) this.$el.querySelector("input, button")?.focus();
    },
    answer: ({ id }, value) => run(`answer ${id} ${value}`),
    submit({ id }) {
      if (typed[id]?.trim()) sendTyped(typed, id, (text) => answer(id, text));
    },
    roll(question) {
      takeFromBar([question.id]);
      if (typed[question.id]?.trim()) this.submit(question);
      else this.answer(question, "roll");
    },
    // The first roll gets a button for each face, or for each sum of its dice. So does each usual figure.
    faces(question) {
      if (question.usual) return question.usual;
      const [count, sides] = question.dice.match(/^(\d+)d(\d+)(?:[+-]\d+)?$/)?.slice(1).map(Number) ?? [];
      const length = count * (sides - 1) + 1;
      return length <= MOST_FACES && question.id === this.questions[0].id ? Array.from({ length }, (_, at) => count + at) : [];
    },
    hint(question) {
      if (!question.dice) return question.usual ? "or type it" : "the total";
      return question.dice.includes("d100") ? "73, or 70 3" : /^1d\d+$/.test(question.dice) ? "what the die shows" : "what the dice show";
    },
    worded: ({ dice, bonus }) => dice + (bonus ? (bonus > 0 ? " + " : " − ") + Math.abs(bonus) : ""),
  },
  template: `
    <section class="questions" aria-label="Questions">
      <div class="list">
        <form v-for="question in questions" :key="question.id" @submit.prevent="submit(question)"><fieldset :disabled="sleeping.includes(question.id)">
          <span class="text">{{ question.text }} <b v-if="question.dice">{{ worded(question) }}</b>
            <small v-if="chances[question.id]"> · {{ chances[question.id] }} to succeed</small></span>
          <span v-if="question.options" class="choices">
            <button v-for="(option, index) in question.options" type="button" :class="{ primary: !index }" @click="answer(question, option)">{{ option }}</button>
          </span>
          <span v-else class="choices">
            <input v-model="typed[question.id]" :name="question.id" :placeholder="hint(question)" :title="question.dice ? 'The bonus is added for you. If you have added it, type = first: =17' : null" :aria-label="question.text" autocomplete="off">
            <small v-if="/[+-]|^(?!1d)\\d/.test(question.dice) && faces(question).length">The dice alone:</small>
            <button v-for="face in faces(question)" type="button" class="face" @click="answer(question, face)">{{ face }}</button>
            <button v-if="!question.dice || typed[question.id]?.trim()" class="last" :class="{ primary: typed[question.id] }">Answer</button>
            <button v-else type="button" class="last" @click="roll(question)">Roll it</button>
          </span>
        </fieldset></form>
      </div>
      <span class="choices">
        <button v-if="allRolls" :disabled="sleeping.length > 0" @click="answerRest('roll')">Roll the rest</button>
        <button v-if="!store.isSeat" @click="run('cancel')">Cancel</button>
      </span>
    </section>`,
};

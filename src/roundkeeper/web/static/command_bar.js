// The command bar, with completion and history. It is cleared here, since clearing it from the server garbles fast typing.
import { toRefs } from "vue";
import { answerRest, bar } from "./answers.js";
import { ask, open, run, store } from "./store.js";

const HISTORY_KEPT = 200;

export default {
  setup: () => toRefs(bar),
  data: () => ({ store, offers: [], marked: -1, history: JSON.parse(localStorage.getItem("history") ?? "[]"), back: 0 }),
  watch: {
    // A bare answer is for the question that was on show as it was begun, even if a phone answers that first.
    text: {
      flush: "sync",
      handler(text, earlier) {
        if (!earlier || text.length === 1) this.question = store.unanswered ? "" : store.data.questions[0]?.id;
      },
    },
  },
  methods: {
    open,
    focus() {
      this.$refs.input.focus();
    },
    async suggest() {
      const text = this.text;
      const offers = text.trim() ? await ask("complete", text) : [];
      if (text === this.text) Object.assign(this, { offers: offers.filter((offer) => offer !== text), marked: -1 });
    },
    accept(offer) {
      this.text = `${offer} `;
      this.offers = [];
      this.focus();
      this.suggest();
    },
    tab(event) {
      if (!this.offers.length || event.shiftKey) return;
      event.preventDefault();
      this.accept(this.offers[Math.max(0, this.marked)]);
    },
    arrow(step) {
      if (this.offers.length) {
        this.marked = (Math.max(this.marked, step > 0 ? -1 : 0) + step + this.offers.length) % this.offers.length;
        this.$nextTick(() => this.$el.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" }));
      } else {
        this.back = Math.max(0, Math.min(this.history.length, this.back - step));
        this.text = this.back ? this.history.at(-this.back) : "";
      }
    },
    async enter() {
      if (this.marked >= 0 && this.offers.length) return this.accept(this.offers[this.marked]);
      const line = this.text.trim();
      if (!line) return;
      Object.assign(this, { text: "", offers: [], back: 0 });
      this.history = [...this.history.filter((each) => each !== line), line].slice(-HISTORY_KEPT);
      localStorage.setItem("history", JSON.stringify(this.history));
      const forAll = this.question && line.match(/^answer\s+all\s+(.+)/i);
      if (!(await (forAll ? answerRest(forAll[1]) : run(line, this.question))).ok && !this.text) {
        this.text = line;
        this.$nextTick(() => this.text === line && this.$refs.input.select());
      }
    },
    escape() {
      if (this.offers.length) this.offers = [];
      else this.$refs.input.blur();
    },
    ending(offer) {
      const typed = this.text.replace(/\S*$/, "");
      return offer.startsWith(typed) ? offer.slice(typed.length) : offer;
    },
  },
  template: `
    <div class="command">
      <ul v-if="offers.length" id="completions" role="listbox" aria-label="Completions" tabindex="-1">
        <li v-for="(offer, index) in offers" :id="'completion-' + index" role="option" :aria-selected="index === marked" @mousedown.prevent="accept(offer)">{{ ending(offer) }}</li>
      </ul>
      <kbd>/</kbd>
      <input ref="input" v-model="text" aria-label="Command" autocomplete="off" autocapitalize="off" spellcheck="false"
             role="combobox" aria-autocomplete="list" aria-controls="completions" :aria-expanded="offers.length > 0"
             :aria-activedescendant="offers[marked] && 'completion-' + marked"
             :placeholder="store.data.questions.length ? 'Type the answer' : 'Type a command: damage orc 7 fire, or help. Tab completes.'"
             @input="suggest" @blur="offers = []" @keydown.tab="tab" @keydown.enter="enter" @keydown.esc="escape"
             @keydown.up.prevent="arrow(-1)" @keydown.down.prevent="arrow(1)">
      <button @click="open('CommandForm')">All commands <kbd>C</kbd></button>
    </div>`,
};

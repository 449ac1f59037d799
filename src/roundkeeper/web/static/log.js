// The log, in sentences. Numbers open into their parts, and a line's § opens its rule.
import { Num } from "./parts.js";
import { ask, open, openRule, store } from "./store.js";

const Line = {
  components: { Num },
  props: { line: Object },
  methods: { openRule },
  template: `
    <p :class="line.tone"><template v-for="piece in line.pieces"><b v-if="piece.name">{{ piece.text }}</b><Num
      v-else-if="piece.parts" :text="piece.text" :parts="piece.parts" /><template v-else>{{ piece.text }}</template></template><button
      v-if="line.topic" class="rule" :aria-label="'Rule: ' + line.topic" :title="'Rule: ' + line.topic" @click="openRule(line.topic)">§</button></p>`,
};

export default {
  components: { Line },
  data: () => ({ store }),
  computed: {
    newest: () => `${store.data.log.at(-1)?.depth} ${store.data.soFar.length} ${store.data.questions.length}`,
  },
  watch: { newest: { flush: "post", handler: "scrollDown" } },
  mounted() {
    this.scrollDown();
    new ResizeObserver(this.scrollDown).observe(this.$el);
  },
  methods: {
    ask,
    correct: (entry) => open("Correction", { number: entry.depth, command: entry.command }),
    scrollDown() {
      this.$el.scrollTop = this.$el.scrollHeight;
    },
  },
  template: `
    <section class="log" role="log" aria-label="Log" tabindex="0">
      <button v-if="store.data.hasEarlier" class="small" @click="ask('earlier')">Show earlier</button>
      <p v-if="!store.data.log.length" class="quiet">What happens is written here. Click any underlined number to see its parts, or an entry's ✎ to correct it.</p>
      <div v-for="entry in store.data.log" :key="entry.depth" class="entry" :title="entry.command" v-memo="[entry]">
        <button v-if="entry.lines.length" class="correct" :aria-label="'Correct: ' + entry.command" title="Correct this" @click="correct(entry)">✎</button>
        <Line v-for="line in entry.lines" :line="line" />
      </div>
      <div v-if="store.data.questions.length" class="entry pending"><Line v-for="line in store.data.soFar" :line="line" /><p>…</p></div>
    </section>`,
};

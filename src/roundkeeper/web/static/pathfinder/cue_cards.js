// The abilities whose moment has come, and that wait for the GM's word.
import { run, store } from "../store.js";
import { take } from "../walk.js";

const MOST_SHOWN = 2;
const MOST_NAMED = 3;

function named(names) {
  const more = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

export default {
  data: () => ({ opened: null }),
  computed: {
    cards: () => store.data.cues.slice(-MOST_SHOWN),
    earlier: () => store.data.cues.length - MOST_SHOWN,
  },
  methods: {
    named,
    say: (card, word) => run(`cue ${card.number} ${word}`),
    aim: (card) => take({ label: card.name, command: `cue ${card.number} play on {}`, needs: "targets" }),
  },
  template: `
    <section v-if="cards.length" class="cues" aria-label="Cues">
      <article v-for="card in cards" :key="card.number" class="cue">
        <div class="gap">
          <p><b>{{ card.name }}</b> of {{ named(card.holders) }}<template v-if="card.targets.length">, on {{ named(card.targets) }}</template><b v-if="card.figures" class="rolls"> · {{ card.figures }}</b></p>
          <button class="text" :aria-expanded="opened === card.number" @click="opened = opened === card.number ? null : card.number">{{ card.text }}</button>
        </div>
        <span class="choices">
          <button v-if="card.figures && card.isReady" class="primary small" @click="say(card, 'play')">Roll it</button>
          <button v-if="card.figures" class="small" :class="{ primary: !card.isReady }" @click="aim(card)">{{ card.isReady ? "On others…" : "Roll it on…" }}</button>
          <button class="small" @click="say(card, 'skip')">{{ card.figures ? "Skip" : "Done" }}</button>
          <button v-if="card.canSilence" class="small" title="Bring it up no more for these creatures" @click="say(card, 'silence')">Silence</button>
        </span>
      </article>
      <small v-if="earlier > 0">{{ earlier }} more behind these</small>
    </section>`,
};

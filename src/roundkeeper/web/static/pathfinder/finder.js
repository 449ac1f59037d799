// Searching the campaign, the library and the starter bestiary as one types. What it emits is a creature's id.
import { get, post } from "../requests.js";
import { pathOf } from "./cards.js";

export default {
  props: { leads: Boolean }, // its search box has the focus when the dialog opens
  emits: ["add", "review"],
  data: () => ({ text: "", removed: false, found: { count: 0, creatures: [] }, counts: {}, error: "" }),
  watch: { text: { immediate: true, handler: "search" }, removed: "search" },
  methods: {
    search() {
      const { text, removed } = this;
      this.searching = get(`/api/creatures?text=${encodeURIComponent(text)}&removed=${removed}`).then((found) => {
        if (text === this.text && removed === this.removed) this.found = found;
      });
    },
    add(card) {
      this.$emit("add", card.id, this.counts[card.id] ?? 1);
    },
    async addFirst() {
      await this.searching;
      if (this.found.count && !this.removed) this.add(this.found.creatures[0]);
    },
    async restore(card) {
      const reply = await post(`${pathOf(card.id)}/restore`, {});
      Object.assign(this, reply.ok ? { error: "", text: card.name, removed: false } : { error: reply.error });
    },
  },
  template: `
    <div class="finding">
      <input v-model="text" :autofocus="leads" type="search" placeholder="Find: goblin, undead cr 1-3, forest" aria-label="Find a creature" @keydown.enter="addFirst">
      <button class="toggle" :aria-pressed="removed" title="Creatures that you removed, to bring one back" @click="removed = !removed">Removed</button>
    </div>
    <p v-if="found.error || error" class="problems">{{ found.error || error }}</p>
    <ul v-if="!found.error">
      <li v-for="card in found.creatures" :key="card.id" :data-id="card.id">
        <input v-if="!card.removed" data-disposable type="number" min="1" max="100" :value="counts[card.id] ?? 1" :aria-label="'How many of ' + card.name" @input="counts[card.id] = Number($event.target.value)" @keydown.enter="add(card)">
        <span><template v-if="card.removed">{{ card.name }}</template><a v-else href="#" @click.prevent="$emit('review', card.id)">{{ card.name }}</a>
          <mark v-if="card.figures">{{ card.origin || card.source }}</mark>
          <small>{{ [card.cr && "CR " + card.cr, card.figures, card.kind, card.environment].filter(Boolean).join(" · ") }}</small></span>
        <button v-if="card.removed" class="small" :aria-label="'Bring back ' + card.name" @click="restore(card)">Bring back</button>
        <button v-else class="small" :aria-label="'Add ' + card.name" @click="add(card)">Add</button>
      </li>
      <li v-if="found.count > found.creatures.length" class="quiet">{{ found.count - found.creatures.length }} more. Type to narrow them down.</li>
      <li v-if="removed && !found.count" class="quiet">No removed creature fits.</li>
      <li v-else-if="text.trim() && !found.count">
        <span class="quiet">Nothing fits. A template goes with a name: advanced wolf, ogre zombie.</span>
        <button class="small" @click="$emit('add', text.trim(), 1)">Add as typed</button>
      </li>
    </ul>`,
};

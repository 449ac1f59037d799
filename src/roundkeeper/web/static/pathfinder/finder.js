// Searching the campaign, the library and the starter bestiary as one types.
import { get } from "../requests.js";

export default {
  emits: ["add", "review"],
  data: () => ({ text: "", found: { count: 0, creatures: [] }, counts: {} }),
  watch: { text: { immediate: true, handler: "search" } },
  methods: {
    async search() {
      const text = this.text;
      const found = await get(`/api/creatures?text=${encodeURIComponent(text)}`);
      if (text === this.text) this.found = found;
    },
  },
  template: `
    <input v-model="text" type="search" placeholder="Find: goblin, undead cr 1-3, forest" aria-label="Find a creature"
           @keydown.enter="found.count && $emit('add', found.creatures[0].name, counts[found.creatures[0].name] ?? 1)">
    <p v-if="found.error" class="problems">{{ found.error }}</p>
    <ul v-else>
      <li v-for="card in found.creatures" :key="card.name">
        <input type="number" min="1" max="100" :value="counts[card.name] ?? 1" :aria-label="'How many of ' + card.name" @input="counts[card.name] = Number($event.target.value)">
        <span><a href="#" @click.prevent="$emit('review', card.name)">{{ card.name }}</a>
          <small>{{ [card.cr && "CR " + card.cr, card.kind, card.environment].filter(Boolean).join(" · ") }}</small></span>
        <button class="small" :aria-label="'Add ' + card.name" @click="$emit('add', card.name, counts[card.name] ?? 1)">Add</button>
      </li>
      <li v-if="found.count > found.creatures.length" class="quiet">{{ found.count - found.creatures.length }} more. Type to narrow them down.</li>
      <li v-if="text.trim() && !found.count">
        <span class="quiet">Nothing fits. A template goes with a name: advanced wolf, ogre zombie.</span>
        <button class="small" @click="$emit('add', text.trim(), 1)">Add as typed</button>
      </li>
    </ul>`,
};

// Saved encounters: making them, weighing them against the party, and loading one.
import { ask, quoted, run, store } from "../store.js";
import Finder from "./finder.js";
import Review from "./review.js";

export default {
  title: "Encounters",
  components: { Finder, Review },
  data: () => ({ saved: [], name: "", hidden: false, reviewed: "", error: "" }),
  async created() {
    this.saved = await ask("encounters");
    this.name = `Encounter ${this.saved.length + 1}`;
  },
  methods: {
    quoted,
    async run(words) {
      const reply = await run(`encounter ${words}`);
      [this.error, store.notice] = [reply.error, null];
      this.saved = await ask("encounters");
      return reply.ok;
    },
    add(creature, count) {
      this.run(`add ${quoted(creature)} to ${quoted(this.name)} count ${count}${this.hidden ? " hidden" : ""}`);
    },
    write(what, event) {
      this.run(`${what} ${quoted(this.name)} ${event.target.value.trim() && quoted(event.target.value)}`);
    },
    async load(name) {
      if (await this.run(`load ${quoted(name)}`)) store.dialog = null;
    },
  },
  template: `
    <Review v-if="reviewed" :source="{ id: reviewed }" @back="reviewed = ''" />
    <div v-else class="adding">
      <div class="results">
        <p v-if="error" class="problems" role="alert">{{ error }}</p>
        <p v-if="!saved.length" class="quiet">No encounter is saved. Name one and add creatures to it, or set one up on the table and save that, map and all.</p>
        <ul>
          <li v-for="each in saved" :key="each.name" class="encounter" :class="{ chosen: each.name === name }" @click="name = each.name">
            <span><button class="name" :aria-pressed="each.name === name">{{ each.name }}</button><mark v-if="each.hasMap">map</mark><mark v-if="each.hidden">{{ each.hidden }} hidden</mark><small>{{ each.rating }}</small></span>
            <button class="small" :aria-label="'Forget ' + each.name" @click="run('forget ' + quoted(each.name))">Forget</button>
            <button class="small primary" :aria-label="'Load ' + each.name" @click="load(each.name)">Load</button>
            <div class="chips"><span v-for="[member, count] in each.members" class="chip">{{ count }} × {{ member }}<button :aria-label="'One ' + member + ' fewer'"
              @click="run('remove ' + quoted(member) + ' from ' + quoted(each.name))">−</button></span></div>
            <template v-if="each.name === name">
              <input v-for="what in ['notes', 'treasure']" :value="each[what]" :placeholder="what" :aria-label="what" @change="write(what, $event)">
            </template>
          </li>
        </ul>
      </div>
      <div class="results">
        <footer><input v-model.trim="name" class="gap" aria-label="The encounter's name"><button @click="run('save ' + quoted(name))">Save the table</button></footer>
        <label><input v-model="hidden" type="checkbox"> Add them hidden</label>
        <Finder @add="add" @review="reviewed = $event" />
      </div>
    </div>`,
};

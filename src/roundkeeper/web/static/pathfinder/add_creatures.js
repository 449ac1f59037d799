// Pasting stat blocks, and adding those that the campaign already holds.
import { ask, post, quoted, run, store } from "../store.js";

const MOST_LISTED = 60;

export default {
  title: "Add creatures",
  data: () => ({ text: "", read: [], failures: [], shelf: [], filter: "", side: "foes", counts: {}, audits: {}, busy: false }),
  computed: {
    found() {
      const words = this.filter.toLowerCase().split(/\s+/);
      return this.shelf.filter((name) => words.every((word) => name.toLowerCase().includes(word))).slice(0, MOST_LISTED);
    },
  },
  watch: {
    text() {
      this.audits = {};
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.send(false), 120);
    },
  },
  async created() {
    this.shelf = await ask("shelf");
  },
  methods: {
    async send(keep) {
      const text = this.text;
      const reply = text.trim() ? await post("/api/import", JSON.stringify({ text, store: keep })) : {};
      if (text === this.text) Object.assign(this, { read: reply.creatures ?? [], failures: reply.failures ?? (reply.error ? [reply.error] : []) });
      return reply.ok;
    },
    async audit() {
      const reply = await post("/api/audit", JSON.stringify({ text: this.text }));
      this.audits = Object.fromEntries((reply.audits ?? []).map((each) => [each.name, each]));
    },
    async add(name) {
      const reply = await run(`add ${quoted(name)} side ${quoted(this.side || "foes")} count ${this.counts[name] ?? 1}`);
      if (!reply.ok) this.failures = [reply.error];
      return reply.ok;
    },
    async addPasted(join) {
      this.busy = true;
      let done = await this.send(true);
      for (const creature of join && done ? this.read : []) {
        if (this.counts[creature.name] !== 0) done = (await this.add(creature.name)) && done;
      }
      this.busy = false;
      if (done && join) store.dialog = null;
      else if (done) Object.assign(this, { text: "", shelf: await ask("shelf") });
    },
    async addShelved(name) {
      if (await this.add(name)) store.dialog = null;
    },
    async dropFile(event) {
      const texts = await Promise.all([...event.dataTransfer.files].map((file) => file.text()));
      this.text = texts.length ? texts.join("\n\n\n") : event.dataTransfer.getData("text");
    },
    lines: (attacks) => attacks.flat().map((attack) => attack.name).join(", "),
  },
  template: `
    <div class="adding">
      <div>
        <textarea v-model="text" autofocus spellcheck="false" aria-label="Stat blocks" @drop.prevent="dropFile"
                  placeholder="Paste one stat block or many, from the name and CR down. A text file can be dropped here too."></textarea>
      </div>
      <div class="results">
        <label>Side <input v-model="side" list="sides"></label>
        <datalist id="sides"><option>foes</option><option>party</option></datalist>
        <p v-for="failure in failures" class="problems" role="alert">{{ failure }}</p>
        <template v-if="text.trim()">
          <ul>
            <li v-for="creature in read">
              <input type="number" min="0" max="100" :value="counts[creature.name] ?? 1" :aria-label="'How many of ' + creature.name"
                     @input="counts[creature.name] = Number($event.target.value)">
              <span><b>{{ creature.name }}</b>
                <small>CR {{ creature.cr ?? "—" }} · {{ creature.hp }} hp · AC {{ creature.ac.normal }} · {{ lines([...creature.melee, ...creature.ranged]) || "no attacks" }}</small>
                <small v-for="problem in creature.problems" class="problems">Not understood: {{ problem }}</small>
                <template v-if="audits[creature.name]">
                  <small v-for="each in audits[creature.name].differences" class="problems">{{ each.label }} is {{ each.printed }}, but adds up to {{ each.computed }}: {{ each.parts }}</small>
                  <small v-if="!audits[creature.name].differences.length">Its numbers add up.</small>
                  <small v-for="note in audits[creature.name].notes">{{ note }}</small>
                </template></span>
            </li>
          </ul>
          <footer v-if="read.length">
            <button class="primary" :disabled="busy" @click="addPasted(true)">Add to the fight</button>
            <button :disabled="busy" @click="addPasted(false)">Keep for later</button>
            <button :disabled="busy" @click="audit">Audit</button>
          </footer>
        </template>
        <template v-else-if="shelf.length">
          <input v-model="filter" type="search" placeholder="Or find one imported earlier" aria-label="Find an imported creature">
          <ul>
            <li v-for="name in found" :key="name">
              <input type="number" min="1" max="100" :value="counts[name] ?? 1" :aria-label="'How many of ' + name" @input="counts[name] = Number($event.target.value)">
              <span>{{ name }}</span><button class="small" :aria-label="'Add ' + name" @click="addShelved(name)">Add</button>
            </li>
          </ul>
        </template>
        <p v-else class="quiet">What was understood shows here as you paste.</p>
        <p v-if="!text.trim()"><a href="/characters">Build a character, or make a random NPC</a></p>
      </div>
    </div>`,
};

// Saved encounters: making them, weighing them against the party, and loading one.
import { consequences } from "../clearing.js";
import { ask, quoted, run, store } from "../store.js";
import Finder from "./finder.js";
import Review from "./review.js";

// As the server compares names.
const spelled = (name) => name.toLowerCase().replace(/["“”]/g, "").replace(/’/g, "'").replace(/[-_]/g, " ");

export default {
  title: "Encounters",
  components: { Finder, Review },
  data: () => ({ saved: [], name: "", hidden: false, called: "", reviewed: "", error: "", replacing: null, loading: null }),
  computed: {
    chosen: ({ saved, name }) => saved.find((each) => each.name === name) ?? saved.find((each) => spelled(each.name) === spelled(name)),
  },
  watch: {
    name() {
      this.replacing = null;
    },
  },
  async created() {
    this.saved = await ask("encounters");
    this.name ||= this.freeName();
  },
  methods: {
    quoted,
    freeName() {
      const taken = new Set(this.saved.map((each) => spelled(each.name)));
      let number = this.saved.length + 1;
      while (taken.has(`encounter ${number}`)) number++;
      return `Encounter ${number}`;
    },
    save() {
      if (this.chosen) this.replacing = this.chosen;
      else this.run(`save ${quoted(this.name)} new`);
    },
    async saveAs(name, words) {
      this.replacing = null;
      if (await this.run(`save ${quoted(name)}${words}`)) this.name = name;
    },
    async rename(each, { target }) {
      const name = target.value.trim();
      if (name && (await this.run(`rename ${quoted(each.name)} to ${quoted(name)}`))) this.name = name;
      else target.value = each.name;
    },
    async run(words) {
      const reply = await run(`encounter ${words}`);
      [this.error, store.notice] = [reply.error, null];
      this.saved = await ask("encounters");
      return reply.ok;
    },
    async add(creature, count) {
      const isAdded = await this.run(`add ${quoted(creature)} to ${quoted(this.name)} count ${count}${this.called && ` named ${quoted(this.called)}`}${this.hidden ? " hidden" : ""}`);
      if (isAdded) this.called = "";
    },
    // Each removal changes the members' numbers, so the next waits for it.
    oneFewer(name, { label, hidden }) {
      this.removing = Promise.resolve(this.removing).then(() => {
        const member = this.saved.find((each) => each.name === name)?.members.find((each) => each.label === label && each.hidden === hidden);
        return member && this.run(`remove ${member.number} from ${quoted(name)}`);
      });
    },
    write(each, what, event) {
      this.run(`${what} ${quoted(each.name)} ${event.target.value.trim() && quoted(event.target.value)}`);
    },
    async askToLoad(name) {
      const lines = await consequences(true);
      if (lines.length) this.loading = { name, lines };
      else await this.load(name);
      this.$nextTick(() => this.$el.querySelector(".encounter .asking")?.scrollIntoView({ block: "nearest" }));
    },
    async load(name) {
      this.loading = null;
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
          <li v-for="each in saved" :key="each.name" data-disposable class="encounter" :class="{ chosen: each === chosen }" @click="name = each.name">
            <span><button class="name" :aria-pressed="each === chosen">{{ each.name }}</button><mark v-if="each.hasMap">map</mark><mark v-if="each.objects">{{ each.objects }} {{ each.objects === 1 ? "object" : "objects" }}</mark><mark v-for="trap in each.traps">{{ trap }}</mark><mark v-if="each.hidden">{{ each.hidden }} hidden</mark><small>{{ each.rating }}</small></span>
            <button class="small" :aria-label="'Forget ' + each.name" @click.stop="run('forget ' + quoted(each.name))">Forget</button>
            <button class="small primary" :aria-label="'Load ' + each.name" @click="askToLoad(each.name)">Load</button>
            <div v-if="loading?.name === each.name" class="asking" role="alert">
              <p v-for="line in loading.lines">{{ line }}</p>
              <footer><button class="small primary" @click="load(each.name)">Clear and load</button><button class="small" @click="loading = null">Cancel</button></footer>
            </div>
            <div class="chips"><span v-for="member in each.members" class="chip">{{ member.count }} × {{ member.label }}{{ member.hidden ? ", hidden" : "" }}<button data-repeats="always" :aria-label="'One ' + member.label + ' fewer'"
              @click="oneFewer(each.name, member)">−</button></span></div>
            <template v-if="each === chosen">
              <input :value="each.name" aria-label="Rename it" title="Its name" @click.stop @change="rename(each, $event)">
              <input v-for="what in ['notes', 'treasure']" :value="each[what]" :placeholder="what" :aria-label="what" @change="write(each, what, $event)">
            </template>
          </li>
        </ul>
      </div>
      <div class="results">
        <footer><input v-model.trim="name" class="gap" :data-disposable="chosen ? true : null" aria-label="The encounter's name"><button :disabled="!name" @click="save">Save the table</button></footer>
        <div v-if="replacing" class="asking" role="alert">
          <p><b>{{ replacing.name }}</b> is saved already, with {{ replacing.members.map((each) => each.count + " × " + each.label).join(", ") || "nobody" }}.</p>
          <footer class="wrapping"><button class="small primary" @click="saveAs(freeName(), ' new')">Save as {{ freeName() }}</button>
            <button class="small" @click="saveAs(replacing.name, '')">Save over it</button><button class="small" @click="replacing = null">Cancel</button></footer>
        </div>
        <div class="finding"><label><input v-model="hidden" type="checkbox"> Add them hidden</label>
          <input v-model.trim="called" placeholder="Players see the name…" aria-label="The name that players see"></div>
        <Finder @add="add" @review="reviewed = $event" />
      </div>
    </div>`,
};

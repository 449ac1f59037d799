// Pasting stat blocks, dropping files, and adding creatures that are stored already.
import { post } from "../requests.js";
import { quoted, run, store } from "../store.js";
import Finder from "./finder.js";
import Review from "./review.js";

export default {
  title: "Add creatures",
  components: { Finder, Review },
  data: () => ({ text: "", read: [], failures: [], progress: null, reviewed: "", side: "foes", counts: {}, audits: {}, busy: false }),
  watch: {
    text() {
      Object.assign(this, { audits: {}, progress: null });
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.send(false), 120);
    },
  },
  methods: {
    async send(keep) {
      const text = this.text;
      const reply = text.trim() ? await post("/api/import", { text, store: keep, library: true }) : {};
      if (text === this.text) Object.assign(this, { read: reply.creatures ?? [], failures: reply.failures ?? (reply.error ? [reply.error] : []) });
      return reply.ok;
    },
    async audit() {
      const reply = await post("/api/audit", { text: this.text });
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
      else if (done) this.text = "";
    },
    async addStored(name, count) {
      this.counts[name] = count;
      if (await this.add(name)) store.dialog = null;
    },
    async importFiles(files) {
      Object.assign(this, { read: [], failures: [], progress: { done: 0, of: files.length } });
      for (const file of files) {
        const reply = await post(`/api/import/file?library=true&name=${encodeURIComponent(file.name)}`, file);
        this.read.push(...(reply.creatures ?? []));
        this.failures.push(...(reply.failures ?? [reply.error]));
        if (reply.opponents?.length) this.failures.push(`${file.name} is for the Cypher game. Change the game under More, and add it there.`);
        this.progress.done++;
      }
    },
    drop(event) {
      if (!event.dataTransfer.files.length) return;
      event.preventDefault();
      this.importFiles([...event.dataTransfer.files]);
    },
    async review(name) {
      if (!this.text.trim() || (await this.send(true))) this.reviewed = name;
    },
    lines: (attacks) => attacks.flat().map((attack) => attack.name).join(", "),
  },
  template: `
    <Review v-if="reviewed" :name="reviewed" @back="reviewed = ''; text = ''" />
    <div v-else class="adding" @dragover.prevent @drop="drop">
      <div class="results">
        <textarea v-model="text" autofocus spellcheck="false" aria-label="Stat blocks"
                  placeholder="Paste one stat block or many, from the name and CR down. Or drop files here: Hero Lab, PCGen, Combat Manager, spreadsheets, notes."></textarea>
        <footer><button class="small" @click="$refs.files.click()">Open files…</button><button class="small" @click="$refs.folder.click()">A folder…</button>
          <a href="/characters">Build one…</a></footer>
        <input ref="files" hidden type="file" multiple aria-label="Files" @change="importFiles([...$event.target.files])">
        <input ref="folder" hidden type="file" webkitdirectory @change="importFiles([...$event.target.files])">
      </div>
      <div class="results">
        <label>Side <input v-model="side" list="sides"></label>
        <datalist id="sides"><option>foes</option><option>party</option></datalist>
        <p v-for="failure in failures.slice(0, 3)" class="problems" role="alert">{{ failure }}</p>
        <details v-if="failures.length > 3" class="understood problems"><summary>{{ failures.length - 3 }} more</summary><p v-for="failure in failures.slice(3)">{{ failure }}</p></details>
        <template v-if="progress">
          <progress v-if="progress.done < progress.of" :value="progress.of > 1 ? progress.done : null" :max="progress.of"></progress>
          <p role="status">{{ read.length }} stored in the library, from {{ progress.done }} of {{ progress.of }} {{ progress.of === 1 ? "file" : "files" }}.</p>
          <ul>
            <li v-for="creature in read.slice(0, 200)"><span><a href="#" @click.prevent="review(creature.name)">{{ creature.name }}</a>
              <mark v-if="creature.problems.length">{{ creature.problems.length }} not understood</mark></span>
              <button class="small" :aria-label="'Add ' + creature.name" @click="addStored(creature.name, 1)">Add</button></li>
          </ul>
          <footer><button @click="progress = null; failures = []">Done</button></footer>
        </template>
        <template v-else-if="text.trim()">
          <ul>
            <li v-for="creature in read">
              <input type="number" min="0" max="100" :value="counts[creature.name] ?? 1" :aria-label="'How many of ' + creature.name"
                     @input="counts[creature.name] = Number($event.target.value)">
              <span><a href="#" title="Keep it, and review it" @click.prevent="review(creature.name)">{{ creature.name }}</a>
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
        <Finder v-else @add="addStored" @review="review" />
      </div>
    </div>`,
};

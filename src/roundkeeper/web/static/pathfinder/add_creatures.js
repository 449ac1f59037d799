// Pasting stat blocks, dropping files, and adding creatures that are stored already.
import { post, request } from "../requests.js";
import { quoted, run, store } from "../store.js";
import { closeDialog } from "../unsaved.js";
import { marksOf, pathOf, summaryOf } from "./cards.js";
import Finder from "./finder.js";
import Review from "./review.js";

const LONGEST_SEARCH = 100;

export default {
  title: "Add creatures",
  components: { Finder, Review },
  data: () => ({ text: "", read: [], failures: [], progress: null, reviewed: null, side: "foes", audits: [], status: "", busy: false }),
  computed: {
    summary: ({ read }) => summaryOf(read.map((each) => each.stored)),
    listed: ({ read }) => [...read].sort((a, b) => Boolean(b.stored.namesakes.length) - Boolean(a.stored.namesakes.length)).slice(0, 200),
  },
  watch: {
    text() {
      Object.assign(this, { audits: [], progress: null });
      clearTimeout(this.timer);
      this.timer = setTimeout(this.preview, 120);
    },
  },
  methods: {
    marksOf,
    rowsOf: (reply) => (reply.creatures ?? []).map((creature, at) => ({ ...creature, stored: reply.stored[at], count: 1, replaces: "" })),
    // Nothing is stored yet. A count or a choice outlives an edit only while its creature keeps its place and name.
    async preview() {
      clearTimeout(this.timer);
      const text = this.text;
      const reply = text.trim() ? await post("/api/import", { text, store: false, library: true }) : {};
      if (text !== this.text) return;
      const read = this.rowsOf(reply).map((row, at) => (this.read[at]?.name === row.name ? { ...row, count: this.read[at].count, replaces: this.read[at].replaces } : row));
      Object.assign(this, { read, failures: reply.failures ?? (reply.error ? [reply.error] : []) });
      for (const row of read) if (!this.replaceable(row).some((card) => card.id === row.replaces)) row.replaces = "";
      this.previewed = text;
    },
    // Those that were there before, and that this import does not hold itself.
    replaceable({ stored }) {
      if (stored.outcome === "corrected") return stored.source === "library" ? [stored] : [];
      return stored.outcome === "stored" ? stored.namesakes.filter((card) => !this.read.some((each) => each.stored.id === card.id)) : [];
    },
    async audit() {
      this.audits = (await post("/api/audit", { text: this.text })).audits ?? [];
    },
    async add(id, count) {
      const reply = await run(`add ${quoted(id)} side ${quoted(this.side || "foes")} count ${count}`);
      if (!reply.ok) this.failures = [reply.error];
      return reply.ok;
    },
    async addPasted(join) {
      this.busy = true;
      if (this.previewed !== this.text) await this.preview();
      const rows = this.read;
      const in_place_of = Object.fromEntries(rows.map((row, at) => [at, row.replaces]).filter(([, id]) => id));
      const reply = await post("/api/import", { text: this.text, library: true, in_place_of });
      let done = reply.ok;
      if (!done) this.failures = reply.failures ?? [reply.error];
      for (const [at, row] of join && done ? rows.entries() : []) {
        if (row.count && (await this.add(reply.stored[at].id, row.count))) row.count = 0; // so that a second try adds only the rest
        done &&= !row.count;
      }
      this.busy = false;
      if (done && join) store.dialog = null;
      else if (done) Object.assign(this, { text: "", status: `${summaryOf(reply.stored)}.` });
    },
    async addStored(id, count) {
      if (await this.add(id, count)) closeDialog();
    },
    async importFiles(files) {
      Object.assign(this, { read: [], failures: [], status: "", progress: { done: 0, of: files.length } });
      for (const file of files) {
        const reply = await post(`/api/import/file?library=true&name=${encodeURIComponent(file.name)}`, file);
        this.read.push(...this.rowsOf(reply));
        this.failures.push(...(reply.failures ?? [reply.error]));
        if (reply.opponents?.length) this.failures.push(`${file.name} is for the Cypher game. Change the game under More, and add it there.`);
        this.progress.done++;
      }
    },
    // A file's creature is stored already, so it replaces an older one by that one's removal.
    async replaceOlder(card) {
      const wasReplaced = card.removed;
      const reply = await (wasReplaced ? post(`${pathOf(card.id)}/restore`, {}) : request("DELETE", pathOf(card.id)));
      if (reply.ok) card.removed = !wasReplaced;
      else this.failures = [reply.error];
    },
    drop(event) {
      if (!event.dataTransfer.files.length) return;
      event.preventDefault();
      this.importFiles([...event.dataTransfer.files]);
    },
    // A name is searched for. Anything longer is read as stat blocks, wherever it is pasted.
    paste(event) {
      const pasted = event.clipboardData.getData("text/plain");
      if (event.target === this.$refs.blocks || !(pasted.trim().includes("\n") || pasted.length > LONGEST_SEARCH)) return;
      event.preventDefault();
      this.text = [this.text.trim(), pasted].filter(Boolean).join("\n\n");
      this.$refs.blocks.focus();
    },
    reviewPasted({ stored }, index) {
      this.reviewed = stored.outcome === "stored" ? { text: this.text, index } : { id: stored.id };
    },
    // The page was only hidden meanwhile, so its paste, its search and its counts are as they were.
    back() {
      this.reviewed = null;
      this.$refs.finder?.search();
      if (!this.progress) this.preview();
    },
    lines: (attacks) => attacks.flat().map((attack) => attack.name).join(", "),
  },
  template: `
    <Review v-if="reviewed" :source="reviewed" @back="back" />
    <div v-show="!reviewed" class="adding" :data-unsaved="text.trim() ? true : null" @dragover.prevent @drop="drop" @paste="paste">
      <div class="results">
        <textarea v-model="text" ref="blocks" spellcheck="false" aria-label="Stat blocks"
                  placeholder="Paste one stat block or many, from the name and CR down. Or drop files here: Hero Lab, PCGen, Combat Manager, spreadsheets, notes."></textarea>
        <footer><button class="small" @click="$refs.files.click()">Open files…</button><button class="small" @click="$refs.folder.click()">A folder…</button>
          <a href="/characters">Build one…</a></footer>
        <input ref="files" hidden type="file" multiple aria-label="Files" @change="importFiles([...$event.target.files]); $event.target.value = ''">
        <input ref="folder" hidden type="file" webkitdirectory @change="importFiles([...$event.target.files]); $event.target.value = ''">
      </div>
      <div class="results">
        <label>Side <input v-model="side" data-disposable list="sides"></label>
        <datalist id="sides"><option>foes</option><option>party</option></datalist>
        <p v-for="failure in failures.slice(0, 3)" class="problems" role="alert">{{ failure }}</p>
        <details v-if="failures.length > 3" class="understood problems"><summary>{{ failures.length - 3 }} more</summary><p v-for="failure in failures.slice(3)">{{ failure }}</p></details>
        <template v-if="progress">
          <progress v-if="progress.done < progress.of" :value="progress.of > 1 ? progress.done : null" :max="progress.of"></progress>
          <p role="status">{{ summary }}, from {{ progress.done }} of {{ progress.of }} {{ progress.of === 1 ? "file" : "files" }}.</p>
          <ul>
            <li v-for="creature in listed"><span><a href="#" @click.prevent="reviewed = { id: creature.stored.id }">{{ creature.stored.name }}</a>
              <mark v-if="creature.stored.outcome !== 'stored'">{{ creature.stored.outcome === "corrected" ? "kept as corrected" : "already there" }}</mark>
              <mark v-if="creature.problems.length">{{ creature.problems.length }} not understood</mark>
              <small v-if="creature.stored.namesakes.length">{{ marksOf(creature.stored) }}</small>
              <small v-for="card in creature.stored.outcome === 'stored' ? replaceable(creature) : []">{{ card.removed ? "Replaced" : "Beside" }}: {{ marksOf(card) }}
                <button class="small" @click="replaceOlder(card)">{{ card.removed ? "Take back" : "Replace it" }}</button></small></span>
              <button class="small" :aria-label="'Add ' + creature.stored.name" @click="addStored(creature.stored.id, 1)">Add</button></li>
          </ul>
          <footer><button @click="progress = null; failures = []">Done</button></footer>
        </template>
        <template v-else-if="text.trim()">
          <ul>
            <li v-for="(creature, at) in read">
              <input v-model.number="creature.count" data-disposable type="number" min="0" max="100" :aria-label="'How many of ' + creature.name" @keydown.enter="busy || addPasted(true)">
              <span><a href="#" title="Review it" @click.prevent="reviewPasted(creature, at)">{{ creature.name }}</a>
                <mark v-if="creature.stored.outcome === 'already there'">already there</mark>
                <small>CR {{ creature.cr ?? "—" }} · {{ creature.hp }} hp · AC {{ creature.ac.normal }} · {{ lines([...creature.melee, ...creature.ranged]) || "no attacks" }}</small>
                <small v-if="creature.stored.outcome === 'corrected' && !creature.replaces" class="problems">You corrected it, and yours joins: {{ creature.stored.name }}, {{ marksOf(creature.stored) }}</small>
                <select v-if="replaceable(creature).length" v-model="creature.replaces" :aria-label="'What becomes of the stored ' + creature.name">
                  <option value="">{{ creature.stored.outcome === "corrected" ? "Keep my correction" : "Keep it beside its namesake" }}</option>
                  <option v-for="card in replaceable(creature)" :value="card.id">Replace {{ card.name }} ({{ marksOf(card) }})</option>
                </select>
                <small v-for="problem in creature.problems" class="problems">Not understood: {{ problem }}</small>
                <template v-if="audits[at]">
                  <small v-for="each in audits[at].differences" class="problems">{{ each.label }} is {{ each.printed }}, but adds up to {{ each.computed }}: {{ each.parts }}</small>
                  <small v-if="!audits[at].differences.length">Its numbers add up.</small>
                  <small v-for="note in audits[at].notes">{{ note }}</small>
                </template></span>
            </li>
          </ul>
          <footer v-if="read.length">
            <button class="primary" :disabled="busy" @click="addPasted(true)">Add to the fight</button>
            <button :disabled="busy" @click="addPasted(false)">Keep for later</button>
            <button :disabled="busy" @click="audit">Audit</button>
          </footer>
        </template>
        <template v-else>
          <p v-if="status" role="status">{{ status }}</p>
          <Finder ref="finder" leads @add="addStored" @review="reviewed = { id: $event }" />
        </template>
      </div>
    </div>`,
};

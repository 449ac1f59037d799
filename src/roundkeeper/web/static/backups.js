// The backups of each file, what going back to one loses, and going back.
import { ownTitle } from "./modal.js";
import { get, post } from "./requests.js";
import { store } from "./store.js";

const GROUPS = { campaign: "Campaigns", library: "Library", character: "Characters", homebrew: "Homebrew" };
const SHORT_LIST = 6;
const MOST_NAMED = 500;

export default {
  title: "Backups",
  mixins: [ownTitle],
  props: { first: String }, // the name of the campaign to show at first
  emits: ["back"],
  data: () => ({ files: null, file: "", chosen: null, error: "", done: "", SHORT_LIST, MOST_NAMED }),
  computed: {
    groups() {
      return Object.entries(GROUPS)
        .map(([kind, label]) => ({ label, files: this.files.filter((each) => each.kind === kind) }))
        .filter((group) => group.files.length);
    },
    shown() {
      return this.files.find((each) => each.file === this.file);
    },
  },
  async created() {
    await this.load();
    const first = this.files.find((each) => each.kind === "campaign" && each.name === this.first);
    this.file = first?.file ?? "";
  },
  mounted() {
    this.$refs.back.focus();
  },
  methods: {
    async load() {
      const reply = await get("/api/backups");
      this.files = reply.files ?? [];
      this.error = reply.error ?? "";
    },
    clear() {
      this.chosen = null;
      this.error = this.done = "";
    },
    nameOf(each) {
      const name = each.kind === "campaign" ? each.name : each.file;
      return each.deleted ? `${name} (deleted)` : name;
    },
    async choose(number) {
      const asked = { file: this.file, number };
      const reply = await get(`/api/backups/preview?${new URLSearchParams(asked)}`);
      if (asked.file !== this.file) return;
      this.clear();
      if (reply.ok) this.chosen = { ...reply, asked };
      else this.error = reply.error;
      this.$nextTick(() => this.$el.querySelector(".chosen, .problems")?.scrollIntoView({ block: "nearest" }));
    },
    async restore() {
      const [{ asked }, { kind }] = [this.chosen, this.shown];
      this.clear();
      const reply = await post("/api/backups/restore", asked);
      if (!reply.ok) {
        this.error = reply.error;
      } else if (kind === "campaign") {
        store.dialog = null;
        store.notice = {
          tone: "info",
          text: `Restored from backup ${asked.number}. This is the campaign ${reply.open}.`,
        };
      } else {
        await this.load();
        this.done = `${reply.restored} is restored from backup ${asked.number}.`;
      }
    },
  },
  template: `
    <div class="sheaf backups">
      <p class="line"><button ref="back" @click="$emit('back')">Back</button>
        <span v-if="files?.length" aria-hidden="true">Backups of</span>
        <select v-if="files?.length" v-model="file" class="gap" aria-label="Backups of" @change="clear">
          <option v-if="!file" value="">{{ first }}</option>
          <optgroup v-for="group in groups" :label="group.label">
            <option v-for="each in group.files" :value="each.file">{{ nameOf(each) }}</option>
          </optgroup>
        </select></p>
      <p v-if="error" class="problems" role="alert">{{ error }}</p>
      <p v-if="done" role="status">{{ done }}</p>
      <p v-if="files && !shown">{{ first }} has no backup yet. One is made every ten minutes, and when a campaign closes.</p>
      <ul v-if="files && shown">
        <li v-for="backup in shown.backups" :key="backup.number" class="ruled">
          <p class="line"><span class="gap"><b>{{ backup.made }}</b> <small>backup {{ backup.number }}</small><small class="holds">{{ backup.holds }}</small></span>
            <mark v-if="backup.kept">{{ backup.kept }}</mark>
            <button v-if="chosen?.asked.number !== backup.number" class="small"
                    :aria-label="'Restore backup ' + backup.number + '…'" @click="choose(backup.number)">Restore…</button></p>
          <div v-if="chosen?.asked.number === backup.number" class="chosen">
            <p>{{ chosen.does }}</p>
            <p><b>{{ chosen.loses.length ? "You lose:" : "Nothing is lost." }}</b></p>
            <details v-for="loss in chosen.loses" :open="loss.items.length <= SHORT_LIST">
              <summary>{{ loss.what }} ({{ loss.items.length }})</summary>
              <ul tabindex="0"><li v-for="item in loss.items.slice(0, MOST_NAMED)">{{ item }}</li>
                <li v-if="loss.items.length > MOST_NAMED">and {{ loss.items.length - MOST_NAMED }} more</li></ul>
            </details>
            <p class="line"><button class="primary" @click="restore">Restore this backup</button>
              <button @click="clear">Cancel</button></p>
          </div>
        </li>
      </ul>
    </div>`,
};

// The next level of a character that has no file here: new totals from paper, or a sheet imported again.
import { post } from "../requests.js";
import { quoted } from "../store.js";

export const NewTotals = {
  props: { who: Object },
  emits: ["act"],
  data: ({ who }) => ({ totals: { ...who.totals } }),
  methods: {
    label: (name) => (["hp", "ac", "cmb", "cmd"].includes(name) ? name.toUpperCase() : name[0].toUpperCase() + name.slice(1)),
    submit() {
      this.$emit("act", `update ${quoted(this.who.id)} level ${this.who.level + 1} ${Object.entries(this.totals).flat().join(" ")}`);
    },
  },
  template: `
    <form class="line levelling" :aria-label="'New totals of ' + who.name" @submit.prevent="submit">
      <small>On paper: enter its new totals, with the full hit points. It keeps its wounds.</small>
      <label v-for="(_, name) in totals"><small>{{ label(name) }}</small><input v-model="totals[name]" type="number" required></label>
      <button>Take level {{ who.level + 1 }}</button>
    </form>`,
};

export const NewSheet = {
  props: { who: Object },
  emits: ["act"],
  data: () => ({ text: "", error: "" }),
  methods: {
    async send(body, name = "The text") {
      const reply = await post(`/api/import/file?library=true&policy=beside&name=${encodeURIComponent(name)}`, body);
      const read = reply.stored ?? [];
      const own = read.length === 1 ? read[0] : read.find((each) => each.name === this.who.imported_as);
      this.error = own ? "" : (reply.error ?? reply.failures[0] ?? `${name} holds nobody called ${this.who.imported_as}.`);
      if (own) this.$emit("act", `update ${quoted(this.who.id)} from ${quoted(own.id)}`);
    },
    async open({ target }) {
      if (target.files.length) await this.send(target.files[0], target.files[0].name);
      target.value = "";
    },
  },
  template: `
    <form class="line levelling" :aria-label="'New sheet of ' + who.name" @submit.prevent="send(text)">
      <small>Imported: raise it to level {{ who.level + 1 }} where it was made, and import it again. It keeps its wounds.</small>
      <textarea v-model="text" class="gap" rows="1" spellcheck="false" aria-label="Its new stat block" placeholder="Paste its new stat block" required></textarea>
      <button>Import again</button>
      <button type="button" @click="$refs.file.click()">Open its file…</button>
      <input ref="file" hidden type="file" aria-label="Its new file" @change="open">
      <small v-if="error" class="problems" role="alert">{{ error }}</small>
    </form>`,
};

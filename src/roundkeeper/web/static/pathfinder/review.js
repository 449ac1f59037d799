// One creature beside what was understood of it. Any field can be corrected in its TOML.
import { get, post, request } from "../requests.js";

const STATUSES = { automated: "Automated", partly: "In part", reminder: "Reminders" };

export default {
  props: { name: String },
  emits: ["back"],
  data: () => ({ STATUSES, read: null, original: "", text: "", form: "text", error: "", saved: false }),
  async created() {
    const read = await get(`/api/creatures/${encodeURIComponent(this.name)}`);
    if (read.ok) Object.assign(this, { read, original: read.text || read.statblock, text: read.text || read.statblock });
    else this.error = read.error;
  },
  methods: {
    show(form) {
      Object.assign(this, { form, text: form === "text" ? this.original : this.read[form] });
    },
    async reread() {
      const text = this.text;
      const read = await post("/api/review", { text });
      if (text === this.text) Object.assign(this, { read: read.ok ? read : this.read, error: read.error, saved: false });
    },
    async save() {
      const reply = await post("/api/import", { text: this.text, library: true });
      Object.assign(this, { saved: reply.ok, error: reply.error ?? reply.failures.join(" ") });
    },
    async remove() {
      const reply = await request("DELETE", `/api/creatures/${encodeURIComponent(this.name)}`);
      this.error = reply.error ?? "It is removed. Save brings it back.";
    },
    download() {
      const href = URL.createObjectURL(new Blob([this.text], { type: "text/plain" }));
      Object.assign(document.createElement("a"), { href, download: `${this.name}.${this.form === "toml" ? "toml" : "txt"}` }).click();
    },
    named(status) {
      return this.read.abilities.filter((each) => each.status === status).map((each) => each.name).join(", ");
    },
  },
  template: `
    <div class="adding">
      <div class="results">
        <nav class="spellings">
          <button class="small" @click="$emit('back')">Back</button>
          <button v-for="(label, each) in read ? { text: 'As it came', statblock: 'Stat block', toml: 'TOML' } : {}" class="toggle" :aria-pressed="each === form" @click="show(each)">{{ label }}</button>
        </nav>
        <textarea v-model="text" spellcheck="false" aria-label="The creature's text" @input="reread"></textarea>
      </div>
      <div class="results">
        <p v-if="error" class="problems" role="alert">{{ error }}</p>
        <template v-if="read">
          <div class="understood" tabindex="0">
            <p v-for="problem in read.creature.problems" class="problems">Not understood: {{ problem }}</p>
            <template v-for="(label, status) in STATUSES"><p v-if="named(status)"><b>{{ label }}</b> {{ named(status) }}</p></template>
            <p v-for="each in read.audit.differences" class="problems">{{ each.label }} is {{ each.printed }}, but adds up to {{ each.computed }}: {{ each.parts }}</p>
            <p v-if="!read.audit.differences.length" class="quiet">Its numbers add up.</p>
            <h3>As understood</h3><pre>{{ read.statblock }}</pre>
          </div>
          <footer><button class="primary" @click="save">{{ saved ? "Saved" : "Save to the library" }}</button><button @click="download">Export</button><button @click="remove">Remove</button></footer>
        </template>
      </div>
    </div>`,
};

// Every command as a form, with pick lists. The server makes each form from the command's declaration.
import { ask, quoted, run, store } from "./store.js";

const FIELDS_AT_FIRST = 14;
const DEEDS = { add: "Add", join: "Add", check: "Roll", update: "Save", set: "Save", define: "Save", skill: "Save", trait: "Save" };

export default {
  title: "Commands",
  props: { line: String },
  data: () => ({ groups: {}, filter: "", form: null, values: {}, error: "", all: false }),
  computed: {
    listed() {
      const word = this.filter.toLowerCase();
      const fitting = (verbs) => verbs.filter(([, verb, summary]) => `${verb} ${summary}`.toLowerCase().includes(word));
      return Object.entries(this.groups).map(([name, verbs]) => [name, fitting(verbs)]).filter(([, verbs]) => verbs.length);
    },
    deed: ({ form }) => DEEDS[form.verb] ?? "Do it",
    inputs() {
      const inputs = this.form.fields.filter((field) => !field.flag);
      return this.all ? inputs : inputs.filter((field, index) => index < FIELDS_AT_FIRST || field.name === "side");
    },
  },
  async created() {
    if (this.line) this.begin(await ask("begin-form", this.line));
    else this.groups = await ask("catalogue");
  },
  methods: {
    hint: (field) => field.wanted.replace(/ from \S+ to 999,999$/, "").replace("a number from ", ""),
    begin(form) {
      Object.assign(this, { form, values: { ...form.values }, error: "" });
      this.$nextTick(() => [...this.$el.querySelectorAll("input:not([type=checkbox])")].find((input) => !input.value)?.focus());
    },
    async choose(usage) {
      this.begin(await ask("form", usage, { actor: store.data.panel?.word ?? "", ...this.values }));
    },
    async set(name, value) {
      this.values[name] = value;
      this.form = await ask("form", this.form.usage, this.values);
    },
    append(field, event) {
      const word = event.target.value;
      event.target.value = "";
      this.set(field.name, `${this.values[field.name] ?? ""} ${/\s/.test(word) ? quoted(word) : word}`.trim());
    },
    async submit() {
      const reply = await run((await ask("form", this.form.usage, this.values)).line);
      if (reply.ok) store.dialog = null;
      else [this.error, store.notice] = [reply.error, null];
    },
  },
  template: `
    <form v-if="form" class="command-form" @submit.prevent="submit">
      <nav v-if="form.others.length > 1" class="spellings">
        <button v-for="[usage, label] in form.others" type="button" class="toggle" :aria-pressed="usage === form.usage" @click="choose(usage)">{{ label }}</button>
      </nav>
      <p><component :is="at % 2 ? 'code' : 'span'" v-for="(text, at) in form.summary.split('\`')">{{ text }}</component></p>
      <div class="fields">
        <label v-for="field in inputs" :key="field.name" :class="{ required: field.required }">
          <span>{{ field.label }}</span>
          <span class="entry">
            <input :value="values[field.name]" :placeholder="hint(field)" :list="field.many ? null : 'offers-' + field.name" autocomplete="off"
                   @input="set(field.name, $event.target.value)">
            <select v-if="field.many && field.offers.length" :aria-label="'Add to ' + field.label" @change="append(field, $event)">
              <option value="">+</option><option v-for="offer in field.offers">{{ offer }}</option>
            </select>
          </span>
          <datalist :id="'offers-' + field.name"><option v-for="offer in field.offers" :value="offer"></option></datalist>
        </label>
      </div>
      <div class="flags">
        <label v-for="field in form.fields.filter((field) => field.flag)" :key="field.name">
          <input type="checkbox" :checked="!!values[field.name]" @change="set(field.name, $event.target.checked ? 'on' : '')"> {{ field.label }}
        </label>
        <button v-if="inputs.length < form.fields.filter((field) => !field.flag).length" type="button" class="small" @click="all = true">More fields</button>
      </div>
      <p v-if="error" class="problems" role="alert">{{ error }}</p>
      <footer><code>{{ form.line }}</code><button class="primary" :disabled="!form.complete">{{ deed }}</button></footer>
    </form>
    <div v-else class="catalogue">
      <input v-if="!line" v-model="filter" type="search" autofocus placeholder="Find a command: fall, poison, check…" aria-label="Find a command"
             @keydown.enter="listed.length && choose(listed[0][1][0][0])">
      <p v-if="filter && !listed.length" class="quiet">No command fits "{{ filter }}".</p>
      <div v-for="[name, verbs] in listed" class="row">
        <h3>{{ name }}</h3>
        <div><button v-for="[usage, verb, summary] in verbs" class="offer" :title="summary" @click="choose(usage)">{{ verb }}</button></div>
      </div>
    </div>`,
};

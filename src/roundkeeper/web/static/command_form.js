// The form that a button opens, and All commands. The server lays each form out, and spells its command.
import FormField from "./form_field.js";
import { ask, open, run, store } from "./store.js";

export default {
  title: "All commands",
  components: { FormField },
  // `line`: the first words of the command. `filled`: what other fields start with, by their names.
  // `back`: the dialog to return to.
  props: { line: String, filled: Object, back: String },
  data: () => ({ groups: {}, filter: "", form: null, tabs: [], values: {}, isChecked: false, refusal: null }),
  computed: {
    listed() {
      const word = this.filter.toLowerCase();
      const isNamed = ([, verb]) => verb.toLowerCase().includes(word);
      const fits = (entry) => isNamed(entry) || entry[2].toLowerCase().includes(word);
      const groups = Object.entries(this.groups).map(([name, verbs]) => [name, verbs.filter(fits)]);
      return groups.filter(([, verbs]) => verbs.length);
    },
  },
  async created() {
    if (!this.line) {
      this.groups = await ask("catalogue");
      return;
    }
    const form = await ask("begin-form", this.line);
    this.tabs = form.others;
    this.begin(this.filled ? await ask("form", form.usage, { ...form.values, ...this.filled }) : form);
  },
  methods: {
    open,
    shown({ fields }) {
      return fields.filter(({ name }) => !(this.line && this.form.given.includes(name)));
    },
    async begin(form) {
      Object.assign(this, { form, values: { ...form.values }, isChecked: false, refusal: null });
      await this.$nextTick();
      const fields = [...this.$el.querySelectorAll(":scope > .fields :is(input:not([type=checkbox]), select)")];
      (fields.find((field) => !field.value) ?? fields[0] ?? this.$el.querySelector(".primary"))?.focus();
    },
    async choose(usage) {
      const kept = Object.entries(this.values).filter(([, entry]) => entry.length);
      const form = await ask("form", usage, { actor: store.data.panel?.word ?? "", ...Object.fromEntries(kept) });
      if (!this.line) this.tabs = form.others;
      this.begin(form);
    },
    chooseBest() {
      const entries = this.listed.flatMap(([, verbs]) => verbs);
      const best = entries.find(([, verb]) => verb.toLowerCase().startsWith(this.filter.toLowerCase())) ?? entries[0];
      if (best) this.choose(best[0]);
    },
    async set(name, entry) {
      this.values[name] = entry;
      const form = await ask("form", this.form.usage, this.values);
      if (form.usage === this.form?.usage) this.form = form;
    },
    async submit() {
      this.form = await ask("form", this.form.usage, this.values);
      Object.assign(this, { isChecked: true, refusal: null });
      if (!this.form.problem) return this.send(this.form.line);
      await this.$nextTick();
      const faulty = this.$el.querySelector(".field:has(.problems)");
      faulty?.closest("details")?.setAttribute("open", "");
      faulty?.querySelector("input, select, textarea")?.focus();
    },
    async send(line) {
      const reply = await run(line);
      if (!reply.ok) [this.refusal, store.notice] = [reply, null];
      else if (this.back && !reply.questions.length) open(this.back);
      else store.dialog = null;
    },
  },
  template: `
    <form v-if="form" class="command-form" @submit.prevent="submit">
      <nav v-if="tabs.length > 1" class="spellings">
        <button v-for="[usage, label] in tabs" type="button" class="toggle" :aria-pressed="usage === form.usage" @click="choose(usage)">{{ label }}</button>
      </nav>
      <p><component :is="at % 2 ? 'i' : 'span'" v-for="(text, at) in form.about.split('\`')">{{ text }}</component></p>
      <template v-for="section in form.sections" :key="form.usage + section.heading">
        <details v-if="section.heading"><summary>{{ section.heading }}</summary>
          <div class="fields"><FormField v-for="field in shown(section)" :key="field.name" :field="field" :entry="values[field.name]"
            :is-checked="isChecked" @enter="set(field.name, $event)" /></div>
        </details>
        <div v-else class="fields"><FormField v-for="field in shown(section)" :key="field.name" :field="field" :entry="values[field.name]"
          :is-checked="isChecked" @enter="set(field.name, $event)" /></div>
      </template>
      <footer>
        <button v-if="!line" type="button" @click="[form, values] = [null, {}]">Back</button>
        <button v-else-if="back" type="button" @click="open(back)">Back</button>
        <p v-if="refusal || (isChecked && form.problem)" class="problems gap" role="alert">{{ refusal?.error ?? form.problem }}</p>
        <span v-else class="gap"><code v-if="!line" title="The same, as a command">{{ form.line }}</code></span>
        <button v-if="refusal?.can_force" type="button" @click="send('force ' + form.line)">Do it anyway</button>
        <button class="primary">{{ form.button }}</button>
      </footer>
    </form>
    <div v-else class="catalogue">
      <input v-if="!line" v-model="filter" type="search" autofocus placeholder="Find a command: fall, poison, check…" aria-label="Find a command"
             @keydown.enter="chooseBest">
      <p v-if="filter && !listed.length" class="quiet">No command fits "{{ filter }}".</p>
      <div v-for="[name, verbs] in listed" class="row">
        <h3>{{ name }}</h3>
        <div><button v-for="[usage, verb, summary] in verbs" class="offer" :title="summary.replaceAll('\`', '')" @click="choose(usage)">{{ verb }}</button></div>
      </div>
    </div>`,
};

// Writing a skill. It shows the few fields that every skill has, and others as they come to matter.
import { ask, run, store } from "../store.js";
import SkillText from "./skill_text.js";
import * as WORDS from "./skill_words.js";

const { EFFECTS } = WORDS;
const BLANK = { name: "", level: 1, cost: "action", duration: "instant", target: "", trigger: "", needs: "" };
const FOLDED = ["cooldown", "needs", "setback", "rider", "no-stack", ...Object.keys(WORDS.LIMITS)];
const filled = (fields) => Object.fromEntries(Object.entries(fields).filter(([, value]) => value));

const Choice = {
  props: { label: String, options: Object, modelValue: String },
  emits: ["update:modelValue"],
  template: `
    <label><span>{{ label }}</span>
      <select :aria-label="label" :value="modelValue" @change="$emit('update:modelValue', $event.target.value)">
        <option v-for="(words, value) in options" :value="value">{{ words }}</option>
      </select></label>`,
};

const Effects = {
  props: { title: String, outcome: Object },
  data: () => ({ EFFECTS, store }),
  methods: {
    add({ target }) {
      this.outcome[target.value] = EFFECTS[target.value].first;
      target.value = "";
    },
    remove(key) {
      delete this.outcome[key];
    },
  },
  template: `
    <div class="ru-effects" role="group" :aria-label="title">
      <h3>{{ title }}</h3>
      <p v-for="(value, key) in outcome" :key="key">
        <label><span>{{ EFFECTS[key].label }}</span>
          <select v-if="key === 'condition'" v-model="outcome[key]">
            <option v-for="(summary, name) in store.data.conditions" :value="name">{{ name }}: {{ summary }}</option>
          </select>
          <input v-else-if="typeof EFFECTS[key].first === 'number'" v-model.number="outcome[key]" type="number" min="-99" max="99" required>
          <input v-else-if="value !== true" v-model.trim="outcome[key]" placeholder="2d6+1" required>
        </label>
        <button type="button" class="small" :aria-label="'Remove: ' + EFFECTS[key].label" @click="remove(key)">×</button>
      </p>
      <select :aria-label="'Add an effect: ' + title" @change="add">
        <option value="">Add an effect…</option>
        <template v-for="(effect, key) in EFFECTS"><option v-if="!(key in outcome)" :value="key">{{ effect.label.replace(/ by$/, "") }}</option></template>
      </select>
    </div>`,
};

export default {
  components: { Choice, Effects, SkillText },
  props: { skill: Object, others: Array }, // a new skill has no name
  emits: ["done"],
  data() {
    const form = { ...BLANK, does: {}, rider: {}, "no-stack": [], ...JSON.parse(JSON.stringify(this.skill)) };
    const isUnfolded = FOLDED.some((key) => key in this.skill);
    return { WORDS, form, isUnfolded, begunAs: null, draft: {}, refusal: "" };
  },
  computed: {
    leavesEffect() {
      return Object.keys({ ...this.form.does, ...this.form.rider }).some((key) => EFFECTS[key].lasts);
    },
    durations() {
      const { instant: _, ...lasting } = WORDS.DURATIONS;
      return this.leavesEffect ? lasting : WORDS.DURATIONS;
    },
    hasOpponent() {
      return !["self", "formation"].includes(this.form.target);
    },
    // What a field that is out of sight still holds is left out.
    fields() {
      const { form } = this;
      return JSON.stringify({
        ...filled({
          ...form,
          trigger: form.cost === "reaction" && form.trigger,
          opposed: this.hasOpponent && form.opposed,
          needs: this.hasOpponent && form.needs,
        }),
        name: form.name,
        does: filled(form.does),
        rider: filled(form.rider),
      });
    },
  },
  watch: {
    leavesEffect(leaves) {
      if (leaves && this.form.duration === "instant") this.form.duration = "round";
    },
    fields: { immediate: true, handler: "check" },
  },
  created() {
    this.begunAs = this.fields;
  },
  mounted() {
    this.$refs.name.focus();
  },
  methods: {
    async check() {
      const { fields } = this;
      const draft = this.form.name ? await ask("draft-skill", JSON.parse(fields), this.skill.name ?? "") : {};
      if (fields === this.fields) Object.assign(this, { draft, refusal: "" });
      return draft;
    },
    addClash({ target }) {
      this.form["no-stack"].push(target.value);
      target.value = "";
    },
    async save() {
      const { command } = await this.check();
      if (!command) return;
      const reply = await run(command);
      if (reply.ok) return this.$emit("done", true);
      this.refusal = reply.error;
      store.notice = null;
    },
  },
  template: `
    <form class="ru-editor" @submit.prevent="save">
      <i v-if="fields !== begunAs" hidden data-unsaved></i>
      <div class="ru-fields">
        <label class="ru-wide"><span>Name</span><input ref="name" v-model.trim="form.name" maxlength="60" required></label>
        <Choice v-model="form.class" label="Class" :options="WORDS.CLASSES" />
        <label><span>Learned at level</span><input v-model.number="form.level" type="number" min="1" max="99" required></label>
        <Choice v-model="form.cost" label="It costs" :options="WORDS.COSTS" />
        <Choice v-if="form.cost === 'reaction'" v-model="form.trigger" label="When" :options="WORDS.TRIGGERS" />
        <Choice v-model="form.target" label="It is for" :options="WORDS.TARGETS" />
        <Choice v-model="form.duration" label="It lasts" :options="durations" />
        <label v-if="hasOpponent" class="ru-tick"><input v-model="form.opposed" type="checkbox"> The target resists</label>
      </div>
      <Effects title="On a success" :outcome="form.does" />
      <div class="ru-fields"><label class="ru-whole"><span>Description, or what the GM applies by hand</span><input v-model.trim="form.notes" maxlength="500"></label></div>
      <details :open="isUnfolded">
        <summary>Limits and criticals</summary>
        <div class="ru-fields">
          <label><span>Cooldown, in other uses</span><input v-model.number="form.cooldown" type="number" min="0" max="99" placeholder="0"></label>
          <Choice v-if="hasOpponent" v-model="form.needs" label="It works" :options="WORDS.DISTANCES" />
          <label class="ru-wide"><span>It does not stack with</span>
            <select aria-label="It does not stack with" @change="addClash"><option value="">Add a skill…</option>
              <template v-for="name in others"><option v-if="name !== skill.name && !form['no-stack'].includes(name)">{{ name }}</option></template>
            </select></label>
          <p v-if="form['no-stack'].length" class="chips ru-whole"><span v-for="(name, at) in form['no-stack']" class="chip">Not with {{ name }}
            <button type="button" :aria-label="'Let it stack with ' + name" @click="form['no-stack'].splice(at, 1)">×</button></span></p>
          <label v-for="(words, key) in WORDS.LIMITS" class="ru-tick ru-wide"><input v-model="form[key]" type="checkbox"> {{ words }}</label>
        </div>
        <Effects title="Besides, on a roll of 1" :outcome="form.rider" />
        <div class="ru-fields"><label class="ru-whole"><span>The setback on a roll of 20</span><input v-model.trim="form.setback" maxlength="500"></label></div>
      </details>
      <footer>
        <p v-if="refusal || draft.error" class="problems gap" role="alert">{{ refusal || draft.error }}</p>
        <p v-else class="ru-preview gap" role="status"><SkillText v-if="draft.line" :line="draft.line" /></p>
        <button type="button" @click="$emit('done', false)">Back to the list</button>
        <button class="primary">Save the skill</button>
      </footer>
    </form>`,
};

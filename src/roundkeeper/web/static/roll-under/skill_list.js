// Every skill of the table, by class, to edit or delete.
import { ask, quoted, run, store } from "../store.js";
import { unlessUnsaved } from "../unsaved.js";
import SkillEditor from "./skill_editor.js";
import SkillText from "./skill_text.js";
import { CLASSES } from "./skill_words.js";

const MARKS = { own: "this table's", changed: "changed", deleted: "deleted" };

export default {
  title: "Skills",
  components: { SkillEditor, SkillText },
  inject: ["retitle"],
  data() {
    const shown = store.data.panel?.role in CLASSES ? store.data.panel.role : "fighter";
    return { CLASSES, MARKS, shown, skills: [], editing: null, deleted: null, error: "" };
  },
  computed: {
    listed() {
      return this.skills.filter(({ skill }) => skill.class === this.shown);
    },
    names() {
      return this.skills.flatMap(({ skill, origin }) => (origin === "deleted" ? [] : skill.name)).sort();
    },
    // Undo takes back the last command, whoever gave it.
    canUndo() {
      return this.deleted && this.deleted.command === store.data.undo;
    },
    table: () => store.data,
  },
  watch: {
    table: { immediate: true, handler: "load" },
    editing(skill) {
      this.retitle(skill && (skill.name ? `Edit ${skill.name}` : "New skill"));
    },
  },
  methods: {
    async load() {
      this.skills = (await ask("skills")) ?? [];
    },
    begin() {
      this.editing = { class: this.shown, target: "enemy" };
    },
    leave(isSaved) {
      const toList = () => Object.assign(this, { editing: null });
      if (!isSaved) return unlessUnsaved(this.$el, toList);
      this.shown = this.$refs.editor.form.class;
      toList();
    },
    async send(command) {
      const reply = await run(command);
      this.error = reply.error;
      store.notice = null;
    },
    remove({ name }) {
      this.deleted = { name, command: `delete-skill ${quoted(name)}` };
      this.send(this.deleted.command);
    },
    restore({ name }) {
      this.send(`forget ${quoted(name)}`);
    },
  },
  template: `
    <div class="ru-list">
      <SkillEditor v-if="editing" ref="editor" :skill="editing" :others="names" @done="leave" />
      <template v-else>
        <nav class="tabs">
          <button v-for="(label, key) in CLASSES" :aria-pressed="shown === key" @click="shown = key">{{ label }}</button>
          <span class="gap"></span>
          <span><button class="primary small" @click="begin">New skill</button></span>
        </nav>
        <ul>
          <li v-for="{ skill, line, origin } in listed" :key="skill.name" :class="{ quiet: origin === 'deleted' }">
            <p class="ru-preview gap"><span><b>{{ skill.name }}</b> <small>level {{ line.level }}</small><mark v-if="MARKS[origin]">{{ MARKS[origin] }}</mark></span>
              <SkillText v-if="origin !== 'deleted'" :line="line" /></p>
            <button v-if="origin === 'changed' || origin === 'deleted'" class="small" :aria-label="'Restore ' + skill.name"
                    title="As it comes with Roundkeeper" @click="restore(skill)">Restore</button>
            <template v-if="origin !== 'deleted'">
              <button class="small" :aria-label="'Edit ' + skill.name" @click="editing = skill">Edit</button>
              <button class="small" :aria-label="'Delete ' + skill.name" @click="remove(skill)">Delete</button>
            </template>
          </li>
        </ul>
        <p v-if="error" class="notice refusal" role="alert">{{ error }}</p>
        <p v-else-if="canUndo" class="notice" role="status"><span>{{ deleted.name }} is deleted.</span>
          <button class="small primary" @click="send('undo')">Undo</button></p>
      </template>
    </div>`,
};

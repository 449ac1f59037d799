// One field of a form, as the control that the server chose for it.
export default {
  props: { field: Object, entry: [String, Array], isChecked: Boolean },
  emits: ["enter"],
  computed: {
    listed: ({ entry }) => (Array.isArray(entry) ? entry : []),
    problem: ({ field, isChecked }) => isChecked && field.problem,
    // What a button filled in may be a spelling that the list lacks.
    choices({ field, entry }) {
      const strays = [entry].flat().filter((word) => word && !field.choices.some(([each]) => each === word));
      return [...field.choices, ...strays.map((word) => [word, word])];
    },
    rows: ({ field, listed }) => Math.max(1, Math.ceil(listed.length / field.boxes.length)),
    isGroup: ({ field }) => ["ticks", "list", "parts"].includes(field.control),
    note: ({ field }) => `note-${field.name}`,
    marks: ({ field, note, problem }) => ({
      id: `field-${field.name}`,
      "aria-describedby": note,
      "aria-invalid": Boolean(problem),
      "aria-required": field.required,
    }),
  },
  methods: {
    enter(entry) {
      this.$emit("enter", entry);
    },
    // A creature's tick takes the place of its side's, and the other way round.
    toggle(word) {
      const { sides } = this.field;
      const others = this.listed.filter((each) => each !== word && each !== sides[word] && sides[each] !== word);
      this.enter(this.listed.includes(word) ? others : [...others, word]);
    },
    add({ target }) {
      this.enter([...this.listed, target.value]);
      target.value = "";
    },
    setBox(at, text) {
      const length = this.rows * this.field.boxes.length;
      this.enter(Array.from({ length }, (_, each) => (each === at ? text : (this.listed[each] ?? ""))));
    },
    labelOf(word) {
      return this.choices.find(([each]) => each === word)[1];
    },
  },
  template: `
    <div class="field" :class="['is-' + field.control, { required: field.required, broad: field.boxes.length > 2 }]"
         :role="isGroup ? 'group' : null" :aria-label="isGroup ? field.label : null">
      <label v-if="field.control === 'flag'">
        <input type="checkbox" :aria-describedby="note" :checked="!!entry" @change="enter($event.target.checked ? 'on' : '')"> {{ field.label }}</label>
      <span v-else-if="isGroup" class="asks">{{ field.label }}</span>
      <label v-else class="asks" :for="marks.id">{{ field.label }}</label>

      <div v-if="field.control === 'ticks'" class="ticks">
        <label v-for="[word, label] in choices" :key="word"><input type="checkbox" :checked="listed.includes(word)" @change="toggle(word)"> {{ label }}</label>
        <span v-if="!choices.length" class="quiet">Nobody is at the table.</span>
      </div>
      <div v-else-if="field.control === 'list'" class="entry">
        <button v-for="(word, at) in listed" type="button" class="toggle" aria-pressed="true" :aria-label="'Take off ' + labelOf(word)"
                @click="enter(listed.filter((_, each) => each !== at))">{{ labelOf(word) }} ×</button>
        <select v-bind="marks" :aria-label="'Add to ' + field.label" @change="add">
          <option value="">{{ listed.length ? "Add another" : field.empty || "Choose" }}</option>
          <option v-for="[word, label] in field.choices" :value="word">{{ label }}</option>
        </select>
      </div>
      <template v-else-if="field.control === 'parts'">
        <div v-for="(_, row) in rows" class="entry parts-row">
          <template v-for="(box, at) in field.boxes">
            <select v-if="box.choices.length" :aria-label="box.label" :value="listed[row * field.boxes.length + at] ?? ''"
                    @change="setBox(row * field.boxes.length + at, $event.target.value)">
              <option v-if="!box.value" value="">{{ box.label }}</option>
              <option v-for="[word, label] in box.choices" :value="word">{{ label }}</option>
            </select>
            <label v-else><small v-if="field.boxes.every((each) => !each.choices.length)">{{ box.label }}</small>
              <input :aria-label="box.label" :placeholder="field.boxes.some((each) => each.choices.length) ? box.label : ''" autocomplete="off"
                     :value="listed[row * field.boxes.length + at]" @input="setBox(row * field.boxes.length + at, $event.target.value)"></label>
          </template>
          <button v-if="field.many && row === rows - 1 && field.boxes.some((box) => box.choices.length)" type="button" class="small"
                  @click="enter([...listed, ...field.boxes.map((box) => box.value)])">Another</button>
        </div>
      </template>
      <select v-else-if="field.control === 'choice'" v-bind="marks" :value="entry ?? ''" @change="enter($event.target.value)">
        <option value="">{{ field.empty || (field.required ? "Choose" : "–") }}</option>
        <option v-for="[word, label] in choices" :value="word">{{ label }}</option>
      </select>
      <textarea v-else-if="field.control === 'long'" v-bind="marks" rows="2" :value="entry" :placeholder="field.example" @input="enter($event.target.value)"></textarea>
      <template v-else-if="field.control !== 'flag'">
        <input v-bind="marks" :value="entry" :placeholder="field.example" :inputmode="field.control === 'number' ? 'numeric' : null"
               :list="field.choices.length ? 'choices-' + field.name : null" autocomplete="off" @input="enter($event.target.value)">
        <datalist :id="'choices-' + field.name"><option v-for="[word] in field.choices" :value="word"></option></datalist>
      </template>
      <small :id="note" :class="{ problems: problem }">{{ problem || field.hint }}</small>
    </div>`,
};

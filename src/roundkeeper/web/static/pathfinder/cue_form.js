// In a review: how each paragraph was read, and the form that corrects one.
const STATUSES = { automated: "plays by itself", partly: "plays in part", reminder: "comes up on a card" };
const ACTIONS = ["standard", "move", "full-round", "swift", "immediate", "free"];

export default {
  props: { readings: Array, words: Object, error: String, busy: Boolean },
  emits: ["save", "forget"],
  data: () => ({ ACTIONS, form: null }),
  computed: {
    isUse: ({ form }) => form.when.includes("use"),
    hasMoment: ({ form }) => form.when.some((moment) => moment !== "always"),
  },
  watch: {
    readings() {
      this.form = null;
    },
  },
  methods: {
    statusOf: ({ status, form }) =>
      status === "reminder" && form.when.join() === "always" ? "standing" : STATUSES[status],
    begin({ form }) {
      this.form = { ...form, when: [...form.when] };
    },
    submit() {
      const numbers = ["feet", "uses", "dc"].map((key) => [key, Number(this.form[key]) || 0]);
      this.$emit("save", { ...this.form, ...Object.fromEntries(numbers) });
    },
  },
  template: `
    <section v-if="readings.length" class="readings" aria-label="Its powers, as read">
      <h3>Its powers, as read</h3>
      <div v-for="each in readings" :key="each.form.name" class="reading">
        <p><b class="special">{{ each.form.name }}</b><mark>{{ statusOf(each) }}</mark><mark v-if="each.is_corrected">corrected</mark>
          <button v-if="form?.name !== each.form.name" class="small" :aria-label="'Correct ' + each.form.name" @click="begin(each)">Correct…</button></p>
        <p class="quiet">{{ [each.moment, each.figures].filter(Boolean).join(" · ") }}</p>
        <form v-if="form?.name === each.form.name" @submit.prevent="submit">
          <small>{{ each.text }}</small>
          <fieldset><legend>It comes up when</legend>
            <label v-for="(label, moment) in words.moments"><input v-model="form.when" type="checkbox" :value="moment"> {{ label }}</label>
          </fieldset>
          <div v-if="hasMoment" class="fields">
            <label v-if="isUse">Action <select v-model="form.action"><option :value="null">not stated</option><option v-for="name in ACTIONS">{{ name }}</option></select></label>
            <label v-if="isUse">Area <select v-model="form.shape"><option value="">none</option><option value="burst">around it</option><option>cone</option><option>line</option></select></label>
            <label v-if="form.when.includes('hit')">Only with its <input v-model="form.attack" placeholder="any attack"></label>
            <label>Feet <input v-model="form.feet" type="number" min="0" max="9999"></label>
            <label>It affects <select v-model="form.whom"><option value="others">any others</option><option value="foes">only foes</option><option value="self">itself</option></select></label>
            <label>Uses a day <input v-model="form.uses" type="number" min="0" max="9999" title="0 for no limit"></label>
            <label>Rounds between uses <input v-model="form.recharge" placeholder="1d4"></label>
            <label>Save <select v-model="form.save"><option :value="null">none</option><option value="fort">Fortitude</option><option value="ref">Reflex</option><option value="will">Will</option></select></label>
            <label v-if="form.save">DC <input v-model="form.dc" type="number" min="0" max="999"></label>
            <label v-if="form.save">A save <select v-model="form.on_save"><option value="negates">negates it</option><option value="half">halves the damage</option><option value="partial">lessens it</option></select></label>
            <template v-if="!form.keeps_effects">
              <label>Damage <input v-model="form.damage" placeholder="2d6"></label>
              <label>Kind of damage <select v-model="form.kind"><option value="">untyped</option><option v-for="name in words.kinds">{{ name }}</option></select></label>
              <label>Condition <select v-model="form.condition"><option value="">none</option><option v-for="name in words.conditions">{{ name }}</option></select></label>
              <label v-if="form.condition">Rounds that it lasts <input v-model="form.rounds" placeholder="until cleared"></label>
            </template>
          </div>
          <label v-if="each.form.keeps_effects"><input v-model="form.keeps_effects" type="checkbox"> Keep what it does: {{ each.effects }}</label>
          <label v-if="hasMoment"><input v-model="form.is_whole" type="checkbox"> That is all of it: play it without asking me</label>
          <p v-if="error" class="problems" role="alert">{{ error }}</p>
          <p>
            <button class="primary" :disabled="busy">Keep this reading</button>
            <button v-if="each.is_corrected" type="button" :disabled="busy" @click="$emit('forget', form.name)">Back to the first reading</button>
            <button type="button" @click="form = null">Cancel</button>
          </p>
        </form>
      </div>
    </section>`,
};

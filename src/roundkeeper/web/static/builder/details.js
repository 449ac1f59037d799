// Step 6: name, alignment, looks and experience.
import { Faults } from "./controls.js";
import { draft, edit, numberIn, roll } from "./draft.js";

export default {
  components: { Faults },
  data: () => ({ draft }),
  computed: {
    build: () => draft.build,
    race: () => draft.offers.races[draft.build.race.toLowerCase()],
    isFileNamed: () => draft.isSeat || !/^unnamed(-\d+)?$/.test(draft.id), // the first name that is saved names it, so that must be whole
  },
  methods: {
    numberIn,
    set: (changes) => edit((build) => Object.assign(build, changes)),
    describe: (changes) => edit((build) => Object.assign(build.details, changes)),
    async rollAge() {
      const training = draft.offers.classes[draft.view.stages[0]?.class_name]?.training ?? "intuitive";
      this.describe({ age: (await roll(`${this.race.adult}+${this.race.starting_age[training]}`))?.total });
    },
    async rollStature(stature) {
      const extra = (await roll(stature.dice))?.total ?? 0;
      const inches = stature.inches + extra;
      this.describe({ height: `${Math.floor(inches / 12)} ft. ${inches % 12} in.`, weight: `${stature.pounds + extra * stature.pounds_each} lb.` });
    },
  },
  template: `
    <div class="fields">
      <label :class="{ required: !build.name }"><span>Name</span><input :value="build.name" :data-saves-as-typed="isFileNamed || null" @change="set({ name: $event.target.value })"></label>
      <label :class="{ required: !build.alignment }"><span>Alignment</span>
        <select :value="build.alignment.toUpperCase()" @change="set({ alignment: $event.target.value })"><option v-for="each in draft.offers.alignments">{{ each }}</option></select></label>
      <label v-for="key in ['player', 'gender', 'deity', 'height', 'weight']"><span>{{ key }}</span>
        <input :value="build.details[key]" data-saves-as-typed @change="describe({ [key]: $event.target.value })"></label>
      <label><span>Age</span><input type="number" min="0" :value="build.details.age" @change="describe({ age: numberIn($event) })"></label>
    </div>
    <p v-if="race" class="pills">
      <button v-if="race.starting_age.intuitive" class="small" @click="rollAge">Roll age</button>
      <button v-for="(stature, kind) in race.stature" class="small" @click="rollStature(stature)">Roll height and weight: {{ kind }}</button>
    </p>
    <div class="fields long">
      <label v-for="key in ['appearance', 'personality']"><span>{{ key }}</span>
        <textarea rows="3" data-saves-as-typed :value="build.details[key]" @change="describe({ [key]: $event.target.value })"></textarea></label>
    </div>
    <div v-if="!draft.isSeat" class="fields">
      <label><span>XP{{ draft.view.next_xp ? "; next level at " + draft.view.next_xp.toLocaleString("en-US") : "" }}</span>
        <b v-if="draft.view.table">{{ draft.view.table.xp.toLocaleString("en-US") }}, in the campaign</b>
        <input v-else type="number" min="0" placeholder="not counted" :value="build.xp" @change="set({ xp: numberIn($event) })"></label>
      <label v-if="!draft.view.table"><span>XP track</span><select :value="build.track" @change="set({ track: $event.target.value })"><option v-for="track in ['slow', 'medium', 'fast']">{{ track }}</option></select></label>
    </div>
    <label v-if="!draft.isSeat"><input type="checkbox" :checked="build.npc" @change="set({ npc: $event.target.checked })"> An NPC: its gold is not counted, and it joins the foes</label>
    <Faults :steps="['details']" />`,
};

// Steps 3 and 4: what one level asks for. Its class, hit points and choices; its ranks and feats.
import { Faults, Slots, Stepper } from "./controls.js";
import { ABILITIES, draft, edit, go, numberIn, roll, signed } from "./draft.js";

const KINDS = { core: "Classes", npc: "NPC classes", prestige: "Prestige classes" };
const isSpecialty = (skill) => /^(craft|perform|profession)/.test(skill.name);
const stage = () => draft.view.stages[draft.level - 1];
const level = () => draft.build.levels[draft.level - 1];
const editLevel = (change) => edit((build) => change(build.levels[draft.level - 1]));

export const LevelTabs = {
  data: () => ({ draft }),
  methods: {
    go,
    needsWork: (number) => draft.faults.some((fault) => fault.level === number && fault.kind !== "note" && !fault.waived),
  },
  template: `
    <nav v-if="draft.build.levels.length > 1" class="pills" aria-label="Levels"><h3>Level</h3>
      <button v-for="(each, index) in draft.build.levels" class="toggle" :title="each.class" :aria-pressed="index + 1 === draft.level"
              @click="go(draft.step, index + 1)">{{ index + 1 }}<i v-if="needsWork(index + 1)" class="dot"></i></button>
    </nav>`,
};

export const ClassStep = {
  components: { Faults, Slots },
  data: () => ({ draft, ABILITIES, KINDS }),
  computed: { stage, level, race: () => draft.offers.races[draft.build.race.toLowerCase()] },
  methods: {
    numberIn,
    classesOf: (kind) => Object.entries(draft.offers.classes).filter(([, facts]) => facts.kind === kind),
    choose(name) {
      edit((build) => (build.levels[draft.level - 1] = { favored: "hp", ranks: {}, picks: {}, ...level(), class: name, hp: undefined }));
    },
    set: (changes) => editLevel((each) => Object.assign(each, changes)),
    async rollHitPoints() {
      this.set({ hp: (await roll(`1d${stage().die}`))?.total });
    },
    favor(index, name) {
      edit((build) => (build.favored = Object.assign([...draft.view.favored], { [index]: name }).filter(Boolean)));
    },
    async removeLevel() {
      edit((build) => build.levels.pop());
      go("class", draft.level - 1);
    },
  },
  template: `
    <template v-if="!level">
      <template v-for="kind in ['core', 'npc']"><h3>{{ KINDS[kind] }}</h3>
        <div class="choices-list whole">
          <button v-for="[name, facts] in classesOf(kind)" @click="choose(name)"><b>{{ name }}</b> <small>d{{ facts.die }}, {{ facts.ranks }} ranks. {{ facts.summary }}</small></button>
        </div>
      </template>
    </template>
    <template v-else>
      <p class="line">
        <select class="big named" aria-label="Class" :value="level.class.toLowerCase()" @change="choose($event.target.value)">
          <optgroup v-for="(title, kind) in KINDS" :label="title"><option v-for="[name] in classesOf(kind)">{{ name }}</option></optgroup>
        </select>
        <b v-if="stage" class="gap">level {{ stage.class_level }}</b>
        <button v-if="draft.level > 1 && draft.level === draft.build.levels.length" class="small" @click="removeLevel">Remove this level</button>
      </p>
      <template v-if="stage">
        <p v-if="stage.class_level === 1" class="quiet">{{ draft.offers.classes[stage.class_name]?.summary }}</p>
        <div class="fields">
          <label><span>Hit points, d{{ stage.die }}</span>
            <b v-if="stage.is_maximum">{{ stage.die }}, the most</b>
            <b v-else-if="draft.isSeat">{{ level.hp ?? stage.die / 2 + 1 + ", the average" }}</b>
            <span v-else class="entry"><input type="number" min="1" :max="stage.die" placeholder="average" :value="level.hp" @change="set({ hp: numberIn($event) })">
              <button @click.prevent="rollHitPoints">Roll</button></span>
          </label>
          <label v-for="number in draft.level === 1 ? race?.favored_classes ?? 1 : 0"><span>Favored class</span>
            <select class="named" :value="draft.view.favored[number - 1] ?? ''" @change="favor(number - 1, $event.target.value)">
              <option v-for="[name] in [...classesOf('core'), ...classesOf('npc')]">{{ name }}</option></select>
          </label>
          <label v-if="stage.is_favored"><span>Favored class bonus</span>
            <select :value="level.favored" @change="set({ favored: $event.target.value })"><option value="hp">A hit point</option><option value="rank">A skill rank</option></select>
          </label>
          <label v-if="stage.has_increase || level.increase" :class="{ required: !level.increase }"><span>Raise an ability score</span>
            <select :value="level.increase ?? ''" @change="set({ increase: $event.target.value || undefined })">
              <option value="">Choose…</option><option v-for="(title, ability) in ABILITIES" :value="ability">{{ title }}</option></select>
          </label>
        </div>
        <Slots :level="draft.level" step="class" />
        <dl v-if="stage.gained.length"><template v-for="[name, summary] in stage.gained"><dt>{{ name }}</dt><dd>{{ summary }}</dd></template></dl>
      </template>
    </template>
    <Faults :steps="['class']" :level="draft.level" />`,
};

export const SkillsStep = {
  components: { Faults, Slots, Stepper },
  data: () => ({ draft, showsAll: false }),
  computed: {
    stage,
    skills() {
      return draft.view.skills.filter((skill) => skill.ranks || (!isSpecialty(skill) && (this.showsAll || skill.is_class_skill)));
    },
    specialties: () => draft.view.skills.filter(isSpecialty),
  },
  methods: {
    signed,
    keyOf: (name) => Object.keys(level().ranks).find((key) => key.toLowerCase() === name) ?? name,
    ranksHere(name) {
      return level().ranks[this.keyOf(name)] ?? 0;
    },
    setRanks(name, ranks) {
      const key = this.keyOf(name);
      editLevel((each) => (ranks ? (each.ranks[key] = ranks) : delete each.ranks[key]));
    },
    addSpecialty(event) {
      this.setRanks(event.target.value.trim().toLowerCase(), 1);
      event.target.value = "";
    },
  },
  template: `
    <p v-if="!stage" class="quiet">Choose a class first.</p>
    <template v-else>
      <Slots :level="draft.level" step="feats" />
      <Faults :steps="['feats']" :level="draft.level" />
      <p class="line"><b class="gap">{{ stage.ranks_left }} skill ranks left</b><label><input v-model="showsAll" type="checkbox"> Other classes' skills too</label></p>
      <Faults :steps="['skills']" :level="draft.level" counted />
      <ul class="skills">
        <li v-for="skill in skills" :key="skill.name">
          <span class="gap" :class="{ quiet: !skill.is_class_skill }">{{ skill.title }} <small v-if="skill.ranks">{{ skill.ranks }} {{ skill.ranks > 1 ? "ranks" : "rank" }}</small></span>
          <b>{{ skill.bonus === null ? "—" : signed(skill.bonus) }}</b>
          <Stepper :label="skill.title" :value="ranksHere(skill.name)" :least="0" :most="20" @set="setRanks(skill.name, $event)" />
        </li>
      </ul>
      <input placeholder="A craft, profession or performance: craft (bows)" aria-label="Another skill" list="specialties" @change="addSpecialty">
      <datalist id="specialties"><option v-for="skill in specialties" :value="skill.name"></option></datalist>
    </template>`,
};

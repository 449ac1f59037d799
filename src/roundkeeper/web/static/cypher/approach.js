// What a character brings to a task: a skill, tools, abilities, help and Effort on damage.
import { store } from "../store.js";
import { chosen, mode, panel, setRetry, usable } from "./choices.js";

const comesWithSkill = (name) => Boolean(panel().tools[name]?.includes(chosen.skill));

export default {
  data: () => ({ store, chosen, isAsking: false }),
  computed: {
    mode,
    panel,
    usable,
    skills: () => (mode() === "task" ? panel().skills : {}),
    helpers: () => panel().party.filter((each) => each.id !== panel().id),
    mayRetry: () => ["task", "treat", "move"].includes(mode()),
    isFolded: ({ isAsking }) => store.isSeat && !isAsking, // a phone has little room, and the GM must allow these
  },
  watch: {
    "chosen.helpers"(helpers) {
      this.isAsking &&= Boolean(helpers.length || chosen.assets);
    },
  },
  methods: {
    setRetry,
    isUsed: (name) => comesWithSkill(name) || chosen.using.includes(name),
    flip(key, value, off) {
      chosen[key] = chosen[key] === value ? off : value;
    },
    tick(key, value) {
      const others = chosen[key].filter((each) => each !== value);
      chosen[key] = others.length < chosen[key].length ? others : [...others, value];
    },
    // Whoever reaches for the lockpicks is picking a lock, and must not roll untrained.
    use(name) {
      const skills = panel().tools[name] ?? [];
      if (comesWithSkill(name)) chosen.skill = "";
      else if (skills.length === 1 && !chosen.skill && !chosen.using.includes(name)) chosen.skill = skills[0];
      else this.tick("using", name);
    },
  },
  template: `
    <div v-if="mode === 'attack' && panel.effort" class="row"><h3>Damage</h3><div>
      <button v-for="levels in panel.effort" class="toggle" :aria-pressed="levels === chosen.damageEffort" @click="flip('damageEffort', levels, 0)">
        +{{ 3 * levels }} <small>({{ levels }} Effort)</small></button>
    </div></div>
    <div v-if="Object.keys(skills).length" class="row"><h3>Skill</h3><div>
      <button v-for="(training, name) in skills" class="toggle own" :aria-pressed="name === chosen.skill" @click="flip('skill', name, '')">
        {{ name }} <small v-if="training !== 'trained'">{{ training }}</small></button>
    </div></div>
    <div v-if="usable.length || mayRetry || isFolded" class="row"><h3>With</h3><div>
      <button v-for="name in usable" class="toggle own" :aria-pressed="isUsed(name)" @click="use(name)">{{ name }}</button>
      <button v-if="mayRetry" class="toggle" :aria-pressed="chosen.retry" @click="setRetry(!chosen.retry)">a retry</button>
      <button v-if="isFolded" class="toggle" @click="isAsking = true">help or an asset…</button>
    </div></div>
    <div v-if="!isFolded" class="row"><h3>{{ store.isSeat ? "Ask for" : "Allow" }}</h3><div>
      <button v-for="each in helpers" class="toggle" :aria-pressed="chosen.helpers.includes(each.id)" @click="tick('helpers', each.id)">{{ each.name }} helps</button>
      <button v-for="count in 2" class="toggle" :aria-pressed="count === chosen.assets" @click="flip('assets', count, 0)">{{ count }} asset{{ count > 1 ? "s" : "" }}</button>
      <button v-for="word in store.isSeat ? [] : ['trained', 'specialized']" class="toggle" :aria-pressed="word === chosen.training"
              @click="flip('training', word, '')">{{ word }}</button>
    </div></div>`,
};

// Step 2: race, and languages.
import { Faults, Slots } from "./controls.js";
import { call, draft, edit, pathOf } from "./draft.js";

export default {
  components: { Faults, Slots },
  data: () => ({ draft }),
  computed: {
    race: () => draft.offers.races[draft.build.race.toLowerCase()],
    languages() {
      const usual = this.race.bonus_languages.length ? [] : Object.values(draft.offers.races).flatMap((race) => race.bonus_languages);
      const offered = [...usual, ...draft.view.bonus_languages].filter((name) => !this.race.languages.includes(name));
      return [...new Set([...offered, ...draft.build.languages])].sort();
    },
  },
  methods: {
    async choose(name) {
      await edit((build) => (build.race = name));
      draft.offers = (await call("GET", pathOf(draft.id, "/offers"))) ?? draft.offers; // weights go by size
    },
    toggle(name) {
      if (!name) return;
      edit((build) => (build.languages = build.languages.includes(name) ? build.languages.filter((each) => each !== name) : [...build.languages, name]));
    },
  },
  template: `
    <nav class="pills"><button v-for="(each, name) in draft.offers.races" class="offer main named" :aria-pressed="each === race" @click="choose(name)">{{ name }}</button></nav>
    <div v-if="!race" class="choices-list whole">
      <button v-for="(each, name) in draft.offers.races" @click="choose(name)"><b>{{ name }}</b> <small>{{ each.summary }}</small></button>
    </div>
    <template v-else>
      <p>{{ race.summary }}</p>
      <p class="quiet">{{ [race.size, race.speed + " ft.", "speaks " + race.languages.join(" and ")].join(" · ") }}</p>
      <Slots :level="0" step="race" />
      <dl v-if="race.traits.length"><template v-for="[name, summary] in race.traits"><dt>{{ name }}</dt><dd>{{ summary }}</dd></template></dl>
      <h3>More languages: {{ draft.build.languages.length }} of {{ draft.view.languages_allowed }}</h3>
      <p v-if="draft.view.languages_allowed || draft.build.languages.length" class="pills">
        <button v-for="name in languages" class="toggle" :aria-pressed="draft.build.languages.includes(name)" @click="toggle(name)">{{ name }}</button>
        <input placeholder="Another" aria-label="Another language" @change="toggle($event.target.value.trim()); $event.target.value = ''">
      </p>
      <p v-else class="quiet">Each point of Intelligence bonus and each rank of Linguistics gives one.</p>
    </template>
    <Faults :steps="['race']" />`,
};

// The builder's frame: its steps, and the numbers so far.
import { Num, Parts } from "../parts.js";
import { store } from "../store.js";
import "../theme.js";
import AtTable, { join } from "./at_table.js";
import Details from "./details.js";
import { closeCharacter, draft, edit, go, openCharacter, TABLE, undo } from "./draft.js";
import Gear from "./gear.js";
import { ClassStep, LevelTabs, SkillsStep } from "./levels.js";
import Paper from "./paper.js";
import Race from "./race.js";
import Roster from "./roster.js";
import Scores from "./scores.js";
import Sending from "./sending.js";
import Spells from "./spells.js";
import "./typed.js";

const HIGHEST_LEVEL = 20;
const STEPS = {
  scores: { title: "Scores", parts: [Scores], faults: ["scores"] },
  race: { title: "Race", parts: [Race], faults: ["race"] },
  class: { title: "Class", parts: [LevelTabs, ClassStep], faults: ["class"] },
  skills: { title: "Skills and feats", parts: [LevelTabs, SkillsStep], faults: ["skills", "feats"] },
  spells: { title: "Spells", parts: [Spells], faults: ["spells"] },
  gear: { title: "Equipment", parts: [Gear], faults: ["gear"] },
  details: { title: "Details", parts: [Details], faults: ["details"] },
  sheet: { title: "Sheet", parts: [Paper], faults: [] },
};
const LEVEL_UP = { parts: [ClassStep, SkillsStep] };

export default {
  components: { AtTable, Num, Parts, Roster, Sending },
  data: () => ({ draft, TABLE, isOpening: true }),
  computed: {
    steps: () => Object.entries(STEPS).filter(([name]) => name !== "spells" || draft.view.books.length || draft.faults.some((fault) => fault.step === name)),
    parts: () => (STEPS[draft.step] ?? LEVEL_UP).parts,
    next() {
      if (draft.step === "level") return this.steps.find(([name, step]) => name === "sheet" || (name === "spells" && this.stateOf(step)));
      return this.steps[this.steps.findIndex(([name]) => name === draft.step) + 1];
    },
    canLevel: () => draft.build.levels.length > 0 && draft.build.levels.length < HIGHEST_LEVEL,
  },
  // The link may name a character, and then a step: #mira/gear.
  async created() {
    addEventListener("click", () => (store.parts = null));
    const [id, step] = location.hash.slice(1).split("/").map(decodeURIComponent);
    if (id) await openCharacter(id);
    this.isOpening = false;
    if (!draft.view) return;
    if (draft.view.terms?.is_new && !draft.build.race && !draft.build.levels.length && !Object.keys(draft.build.scores.assigned).length) draft.view = null;
    else if (step in STEPS) go(step);
    else if (step === "level" && draft.build.levels.length > draft.view.table?.level) go("level", draft.build.levels.length);
    else if (step === "level" && this.canLevel) this.levelUp();
  },
  methods: {
    closeCharacter,
    go,
    undo,
    stateOf(step) {
      const kinds = draft.faults.filter((fault) => step.faults.includes(fault.step) && !fault.waived).map((fault) => fault.kind);
      return ["illegal", "open"].find((kind) => kinds.includes(kind));
    },
    complete: () => edit(() => {}, { complete: true }),
    levelUp() {
      edit((build) => build.levels.push({ class: build.levels.at(-1).class, favored: build.levels.at(-1).favored, ranks: {}, picks: {} }));
      go("level", draft.build.levels.length);
    },
    join,
  },
  template: `
    <div class="builder" :class="{ own: draft.isSeat }" :aria-busy="draft.busy">
      <header class="pills">
        <a v-if="draft.isSeat" :href="TABLE" @click.prevent="closeCharacter">The table</a>
        <a v-else href="/">GM screen</a><span class="quiet">/</span>
        <template v-if="draft.view">
          <template v-if="!draft.isSeat"><a href="#" @click.prevent="closeCharacter">Characters</a><span class="quiet">/</span></template>
          <h2 class="gap">{{ draft.view.name }} <small>{{ draft.view.summary }}</small></h2>
          <span class="pills">
            <button data-repeats="in-runs" :disabled="!draft.earlier.length" @click="undo">Undo</button>
            <button v-if="draft.view.open && draft.build.levels.length" title="Fill in what is still open, at random. Undo takes it back." @click="complete">Choose the rest</button>
            <button data-repeats="in-runs" :disabled="!canLevel" @click="levelUp">Level up</button>
            <button v-if="!draft.isSeat" class="primary" :disabled="!draft.view.stages.length" @click="join()">To the table</button>
          </span>
        </template>
        <h2 v-else>{{ draft.isSeat ? "Your character" : "Characters" }}</h2>
      </header>
      <div v-if="draft.failure" class="notice refusal" role="alert"><span><b>Not saved yet.</b> {{ draft.failure }} Your changes are kept on this page, which goes on trying.</span></div>
      <div v-else-if="draft.notice" class="notice" :class="draft.notice.tone" role="alert"><span>{{ draft.notice.text }}</span>
        <button class="small" aria-label="Dismiss" @click="draft.notice = null">×</button></div>
      <template v-if="draft.view">
        <nav class="tabs">
          <button v-for="[name, step] in steps" :aria-pressed="name === draft.step" @click="go(name)">{{ step.title }}<i v-if="stateOf(step)" class="dot" :class="stateOf(step)"
            role="img" :aria-label="stateOf(step) === 'open' ? 'unfinished' : 'breaks a rule'"></i></button>
        </nav>
        <main class="step" :class="{ whole: draft.step === 'sheet' }">
          <AtTable />
          <p v-for="fault in draft.view.homebrew_faults" class="problems">{{ fault }}</p>
          <h2 v-if="draft.step === 'level'">New at level {{ draft.level }}</h2>
          <component :is="part" v-for="(part, index) in parts" :key="draft.step + index" />
          <footer v-if="next"><small>{{ draft.failure ? "Not saved yet." : draft.busy ? "Saving…" : draft.typing || "Every change is saved." }}</small><button class="primary" @click="go(next[0])">Next: {{ next[1].title }}</button></footer>
        </main>
        <aside v-if="draft.step !== 'sheet'" aria-label="Numbers so far">
          <div class="tiles"><span v-for="tile in [draft.view.numbers.hp, ...draft.view.numbers.tiles]"><small>{{ tile.label }}</small><Num :text="tile.text" :parts="tile.parts" /></span></div>
          <div class="tiles scores"><span v-for="tile in draft.view.numbers.scores"><small>{{ tile.label }}</small><Num :text="tile.text" :parts="tile.parts" /></span></div>
          <p v-for="line in draft.view.numbers.attacks"><b>{{ line.label }}</b> <span v-for="attack in line.attacks" class="item"><Num :text="attack.text" :parts="attack.parts" /></span></p>
        </aside>
        <Sending v-if="draft.isSeat" />
      </template>
      <Roster v-else-if="!isOpening" />
      <Parts />
    </div>`,
};

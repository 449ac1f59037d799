// Traps: laying them, the GM's rulings on each, and how the map draws them.
import { ask, open, quoted, run, store } from "../store.js";
import { take } from "../walk.js";

export const DrawnTraps = {
  computed: { traps: () => store.data.board.traps },
  template: `
    <g v-for="trap in traps" class="trap" :class="{ live: trap.live, secret: trap.secret }" :transform="'translate(' + trap.x + ' ' + trap.y + ')'">
      <title>{{ trap.name }}{{ trap.secret ? ", a secret from the players" : "" }}</title>
      <rect x=".05" y=".05" :width="trap.size - 0.1" :height="trap.size - 0.1" rx=".08" />
      <path d="M.5 .2L.82 .76H.18zM.5 .4v.17M.5 .64v.04" />
      <text :x="trap.size / 2" y="-.08">{{ trap.name }}</text>
    </g>`,
};

export default {
  title: "Traps",
  data: () => ({ kinds: [], faults: [], name: "", refusal: null, said: [] }),
  computed: {
    traps: () => store.data.traps,
    hasCreatures: () => Boolean(store.data.panel),
    kind: ({ kinds, name }) => kinds.find((each) => each.name === name),
  },
  created() {
    this.load();
  },
  methods: {
    quoted,
    async load() {
      Object.assign(this, await ask("trap-kinds"));
      if (!this.kind) this.name = this.kinds[0].name;
    },
    async run(command, shows = false) {
      const reply = await run(command);
      store.notice = null;
      this.refusal = reply.ok ? null : { text: reply.error, force: reply.can_force && `force ${command}` };
      this.said = reply.ok && shows ? reply.lines.map((line) => line.text) : [];
      if (reply.questions.length) store.dialog = null;
    },
    async forget() {
      await this.run(`forget-trap ${quoted(this.name)}`);
      await this.load();
    },
    form: (line, title) => open("CommandForm", { line, back: "Traps" }, title),
    pick(label, command, needs) {
      store.dialog = null;
      take({ label, command, needs });
    },
  },
  template: `
    <div class="traps">
      <form class="laying" @submit.prevent="run('trap ' + quoted(name))">
        <select v-model="name" data-disposable aria-label="Kind of trap">
          <option v-for="each in kinds" :value="each.name">{{ each.name }} (CR {{ each.cr }})</option>
        </select>
        <button class="primary">Add</button>
        <button v-if="kind?.isDefined" type="button" @click="forget">Forget this kind</button>
        <button type="button" @click="form('define-trap', 'A trap of your own')">Make your own…</button>
      </form>
      <p class="quiet">{{ kind?.summary }}</p>
      <p v-for="fault in faults" class="problems">Left out: {{ fault }}</p>
      <ul>
        <li v-for="trap in traps" :key="trap.word">
          <p><b>{{ trap.name }}</b><mark>{{ trap.state }}</mark><mark>{{ trap.isKnown ? "known" : "secret" }}</mark><mark v-if="trap.place">at {{ trap.place }}</mark></p>
          <p>{{ trap.effect }}</p>
          <p class="quiet">{{ trap.heading }}</p>
          <div class="choices">
            <template v-if="hasCreatures">
              <button v-if="trap.isArmed" class="small primary" @click="pick(trap.name, 'spring ' + trap.word + ' {}', 'targets')">Spring…</button>
              <button v-if="!trap.isKnown" class="small" @click="run('search for ' + trap.word, true)">The party searches</button>
              <button v-if="trap.isLive" class="small" @click="form('&quot;&quot; disable ' + trap.word, 'Disable the ' + trap.name.toLowerCase())">Disable…</button>
              <button class="small" @click="pick(trap.name, 'place-trap ' + trap.word + ' {}', 'square')">{{ trap.place ? "Move…" : "Put on the map…" }}</button>
            </template>
            <button class="small" @click="run((trap.isKnown ? 'hide-trap ' : 'reveal-trap ') + trap.word)">{{ trap.isKnown ? "Hide" : "Reveal" }}</button>
            <button v-if="!trap.isArmed" class="small" @click="run('reset-trap ' + trap.word)">Reset</button>
            <button v-if="trap.isLive" class="small" title="It is jammed, dispelled or bypassed, and its XP is due" @click="run('overcome-trap ' + trap.word, true)">Overcome</button>
            <button class="small" @click="run('remove-trap ' + trap.word)">Remove</button>
          </div>
        </li>
      </ul>
      <p v-if="refusal" class="problems" role="alert">{{ refusal.text }} <button v-if="refusal.force" class="small" @click="run(refusal.force)">Do it anyway</button></p>
      <div v-if="said.length" class="said" role="status"><p v-for="line in said">{{ line }}</p></div>
      <footer v-if="hasCreatures"><button @click="form('search', 'Search for traps')">Search for all…</button>
        <button v-if="traps.some((trap) => trap.isLive && !trap.isArmed)" @click="run('pass 1 round', true)">Let a round pass</button></footer>
    </div>`,
};

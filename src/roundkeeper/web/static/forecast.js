// The forecast: bots fight it out many times, while the table goes on.
import { Side } from "./order_parts.js";
import { get, request } from "./requests.js";
import { sideClass } from "./store.js";

const POLL_MS = 500;
const OUTCOMES = { win: "Wins", death: "Any death", wipe_out: "Wipe-out" };
const percent = (share) => `${share > 0 && share < 0.01 ? "<1" : share < 1 && share > 0.99 ? ">99" : Math.round(100 * share)}%`;
const width = (share) => ({ width: `${100 * share}%` });
const spent = (risk) => Object.entries(risk.spent).map(([what, mean]) => `${what} ${mean < 0.05 ? "<0.1" : mean.toFixed(1)}`).join(", ");

const Odds = {
  props: { chance: Object },
  methods: { percent, width },
  template: `
    <span class="gauge"><i :style="width(chance.share)"></i><u :style="{ left: 100 * chance.low + '%', ...width(chance.high - chance.low) }"></u></span>
    <b>{{ percent(chance.share) }}</b><small title="95% interval">{{ Math.floor(100 * chance.low) }}–{{ Math.ceil(100 * chance.high) }}%</small>`,
};

const Report = {
  components: { Odds, Side },
  props: { report: Object },
  data: () => ({ OUTCOMES }),
  computed: {
    lengths() {
      const { lengths } = this.report;
      const tallest = Math.max(...Object.values(lengths));
      const longest = Math.max(0, ...Object.keys(lengths));
      return Array.from({ length: longest }, (_, at) => ({
        rounds: at + 1,
        share: lengths[at + 1] ?? 0,
        height: `${(100 * (lengths[at + 1] ?? 0)) / tallest}%`,
        labelled: longest <= 14 || (at + 1) % 5 === 0,
      }));
    },
  },
  methods: { percent, sideClass, spent, width },
  template: `
    <p v-if="report.cut_off" class="problems">{{ report.cut_off }} of the fights had not ended after {{ report.most_rounds }} rounds, and are nobody's win.</p>
    <div class="halves">
      <div>
        <section v-for="side in report.sides" :class="sideClass(side.name)" :data-side="side.name">
          <h3>{{ side.name }}</h3>
          <p v-for="(label, key) in OUTCOMES" class="figure">
            <span>{{ label }}</span>
            <Odds :chance="side[key]" />
          </p>
        </section>
        <section v-if="report.rounds">
          <h3>Rounds: {{ report.rounds.toFixed(1) }} on average</h3>
          <ol class="lengths"><li v-for="each in lengths" :title="each.rounds + ': ' + percent(each.share)"><i :style="{ height: each.height }" role="img" :aria-label="percent(each.share) + ' end in round ' + each.rounds"></i><small v-if="each.labelled">{{ each.rounds }}</small></li></ol>
        </section>
      </div>
      <table>
        <thead><tr><th colspan="2"><h3>At risk</h3></th><th>Dead</th><th>Down</th><th title="Points lost, on average">Harm</th></tr></thead>
        <tbody v-for="each in report.risks" :class="sideClass(each.side)"><tr>
          <td><Side :side="each.side" />{{ each.name }}</td>
          <td><span class="gauge"><i class="faint" :style="width(each.down)"></i><i :style="width(each.dead)"></i></span></td>
          <td><b>{{ percent(each.dead) }}</b></td><td>{{ percent(each.down) }}</td>
          <td>{{ Math.round(each.health_lost) }}</td>
        </tr><tr v-if="spent(each)" class="spent"><td colspan="5" title="On average"><small>Spent: {{ spent(each) }}</small></td></tr></tbody>
      </table>
    </div>
    <section v-if="Object.keys(report.ignored).length">
      <h3>The bots ignored</h3>
      <p v-for="(abilities, name) in report.ignored"><b>{{ name }}</b>: <span class="quiet">{{ abilities.join(", ") }}</span></p>
    </section>
    <details><summary>Their tactics</summary><p v-for="tactic in report.tactics" class="quiet">{{ tactic }}</p></details>`,
};

export default {
  title: "Forecast",
  components: { Odds, Report },
  data: () => ({
    OUTCOMES,
    job: { scenes: {}, reports: [] },
    scene: "",
    supposed: "",
    sweeps: [],
    sweep: "",
    values: "",
    fights: 300,
    error: "",
    chosen: 0,
    sample: null,
    timer: 0,
    isEarlier: true,
  }),
  computed: {
    suppose() {
      return [this.scene, ...this.supposed.split(";")].filter((each) => each.trim());
    },
    done() {
      return this.job.reports.reduce((sum, report) => sum + report.fights, 0);
    },
    report() {
      return this.job.reports[this.chosen] ?? this.job.reports[0];
    },
  },
  watch: {
    scene: "offerSweeps",
    sweep() {
      this.values = this.sweeps.find((each) => each.sweep === this.sweep)?.values.join(", ") ?? "";
    },
  },
  created() {
    this.send("GET");
    this.offerSweeps();
  },
  unmounted() {
    clearTimeout(this.timer);
    this.timer = null;
  },
  methods: {
    sideClass,
    async send(method, body) {
      const reply = await request(method, "/api/forecast", body);
      if (reply.ok) this.job = reply;
      if (reply.ok && method === "POST") this.isEarlier = false;
      if (method !== "GET" || reply.error) this.error = reply.error;
      clearTimeout(this.timer);
      if (this.job.running && this.timer !== null) this.timer = setTimeout(() => this.send("GET"), POLL_MS);
    },
    async offerSweeps() {
      const asked = this.suppose;
      const reply = await get(`/api/forecast/sweeps?${new URLSearchParams(asked.map((command) => ["suppose", command]))}`);
      if (String(asked) !== String(this.suppose)) return;
      this.sweeps = reply.sweeps ?? [];
      if (!this.sweeps.some((each) => each.sweep === this.sweep)) this.sweep = "";
    },
    begin() {
      [this.sample, this.chosen] = [null, 0];
      this.send("POST", { fights: this.fights, suppose: this.suppose, sweep: this.sweep && `${this.sweep} ${this.values}` });
    },
    async show(number) {
      const reply = await get(`/api/forecast/fights/${number}?value=${encodeURIComponent(this.report.value)}`);
      [this.sample, this.error] = [reply.ok ? { number: Number(number), lines: reply.lines } : null, reply.error];
    },
  },
  template: `
    <div class="forecast" data-disposable>
      <form @submit.prevent="begin">
        <select v-model="scene" aria-label="What is fought">
          <option value="">The table as it stands</option>
          <option v-for="(command, name) in job.scenes" :value="command">{{ name }}</option>
        </select>
        <select v-model="fights" aria-label="How many fights"><option v-for="count in [100, 300, 1000, 5000]" :value="count">{{ count }} fights</option></select>
        <select v-model="sweep" aria-label="What to vary">
          <option value="">Vary nothing</option>
          <option v-for="each in sweeps" :value="each.sweep">{{ each.varied }}</option>
        </select>
        <input v-if="sweep" v-model="values" class="gap" aria-label="Values to try" title="Values to try">
        <input v-model="supposed" class="gap" aria-label="What if" placeholder="What if… such as: remove ogre" @change="offerSweeps">
        <button v-if="job.running" type="button" @click="send('DELETE')">Stop</button>
        <button v-else class="primary">Run</button>
      </form>
      <p v-if="error" class="problems" role="alert">{{ error }}</p>
      <p v-if="job.wanted && isEarlier" class="quiet">This is the last forecast that was run. The table may have changed since.</p>
      <footer v-if="job.wanted">
        <progress v-if="job.running" :value="done" :max="job.wanted"></progress>
        <small class="gap">{{ done }} of {{ job.wanted }} fights<template v-if="done">, seed {{ report.seed }}</template></small>
        <input v-if="sample" type="number" min="1" :max="report.fights" :value="sample.number" aria-label="Which fight" @change="show($event.target.value)">
        <button v-if="sample" class="small" @click="sample = null">Back to the odds</button>
        <button v-if="done" class="small" @click="show(sample ? sample.number % report.fights + 1 : 1)">{{ sample ? "Another fight" : "Read a fight" }}</button>
      </footer>
      <p v-else class="quiet">Bots play the fight many times, by the same rules as the table. Nothing on the table changes.</p>
      <section v-if="sample" class="sample"><h2>Fight {{ sample.number }}</h2><component :is="line.tone === 'heading' ? 'h3' : 'p'" v-for="line in sample.lines" :class="line.tone">{{ line.text }}</component></section>
      <template v-else-if="done">
        <p v-for="warning in report.warnings" class="problems">{{ warning }}</p>
        <section v-if="report.value" class="sweep" :class="sideClass(report.sides[0].name)">
          <h3>{{ report.varied }}: chances for {{ report.sides[0].name }}</h3>
          <div class="thirds">
            <div v-for="(label, key) in OUTCOMES" :data-outcome="key">
              <small>{{ label }}</small>
              <p v-for="(each, at) in job.reports" class="figure">
                <button class="toggle" :aria-pressed="each === report" :title="each.value + ': see its report'" @click="chosen = at">{{ each.value }}</button>
                <Odds :chance="each.sides[0][key]" />
              </p>
            </div>
          </div>
          <small>Below, the report for: <b>{{ report.value }}</b></small>
        </section>
        <Report :report="report" />
      </template>
    </div>`,
};

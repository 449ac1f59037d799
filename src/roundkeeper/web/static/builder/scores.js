// Step 1: ability scores, bought or rolled.
import { Faults, Stepper } from "./controls.js";
import { ABILITIES, draft, edit, numberIn, roll, signed } from "./draft.js";

const METHODS = {
  purchase: ["Purchase", "Spend points. Each score is 7 to 18 before race."],
  standard: ["Standard", "Roll 4d6 six times, dropping the lowest die. Assign as you like."],
  classic: ["Classic", "Roll 3d6 six times. Assign as you like."],
  "classic-in-order": ["Classic, in order", "Roll 3d6 for each score in turn."],
  heroic: ["Heroic", "Roll 2d6+6 six times. Assign as you like."],
  pool: ["Dice pool", "Share out the dice, at least 3 to each score. The best three count."],
  given: ["Typed in", "Scores that were made elsewhere."],
};

export default {
  components: { Faults, Stepper },
  data: () => ({ draft, ABILITIES, METHODS, counts: [0, 1, 2, 3, 4, 5].map((index) => draft.build.scores.rolls[index]?.length || 4) }),
  computed: {
    scores: () => draft.build.scores,
    odds: () => draft.offers.odds[draft.build.scores.method],
    isInOrder: () => ["classic-in-order", "pool"].includes(draft.build.scores.method),
    totals: () => [...new Set(draft.view.rolled.filter(Boolean))].sort((one, other) => other - one),
    shownOdds() {
      return this.odds.filter((row) => this.odds.length === 1 || this.counts.includes(row.dice));
    },
  },
  methods: {
    numberIn,
    signed,
    set(changes) {
      edit((build) => Object.assign(build.scores, changes));
    },
    setMethod(method) {
      if (method !== this.scores.method) this.set({ method, rolls: [], assigned: method === "given" ? draft.view.base_scores : {} });
    },
    // Taking a total that is spoken for swaps the two.
    assign(ability, score) {
      edit(({ scores: { assigned } }) => {
        const holders = Object.keys(assigned).filter((other) => other !== ability && assigned[other] === score);
        const copies = draft.view.rolled.filter((total) => total === score).length;
        if (copies && holders.length >= copies) assigned[holders[0]] = assigned[ability];
        assigned[ability] = score;
      });
    },
    diceFor(index) {
      return this.scores.method === "pool" ? this.counts[index] : this.odds[0].dice;
    },
    async rollAll() {
      const rolls = await Promise.all(this.counts.map((_, index) => roll(`${this.diceFor(index)}d6`)));
      if (rolls.every(Boolean)) this.set({ rolls: rolls.map((each) => each.faces), assigned: {} });
    },
    typeFaces(index, event) {
      const rolls = this.counts.map((_, each) => this.scores.rolls[each] ?? []);
      rolls[index] = [...event.target.value.replace(/\D/g, "")].map(Number);
      this.counts[index] = rolls[index].length || this.counts[index];
      this.set({ rolls });
    },
    final: (index) => Number(draft.view.numbers.scores[index].text),
  },
  template: `
    <nav v-if="!draft.isSeat" class="pills"><button v-for="([title], method) in METHODS" class="toggle" :aria-pressed="method === scores.method" @click="setMethod(method)">{{ title }}</button></nav>
    <p class="quiet">{{ METHODS[scores.method][1] }}{{ draft.isSeat && odds ? " Your dice have been rolled." : "" }}</p>
    <p v-if="scores.method === 'purchase'" class="pills">
      <button v-for="points in draft.isSeat ? [] : [3, 10, 15, 20, 25]" class="toggle" :aria-pressed="points === scores.points" @click="set({ points })">{{ points }}</button>
      <input v-if="!draft.isSeat" class="short" type="number" min="0" max="100" aria-label="Points" :value="scores.points" @change="set({ points: numberIn($event) })">
      <b>{{ scores.points - draft.view.points_spent }} points left</b>
    </p>
    <template v-if="odds">
      <p v-if="!draft.isSeat" class="pills">
        <button class="primary" @click="rollAll">Roll all six</button><span class="quiet">or type the faces of real dice.</span>
        <template v-if="scores.method === 'pool'">
          <button v-for="pool in [24, 28]" class="toggle" :aria-pressed="pool === scores.pool" @click="set({ pool })">{{ pool }} dice</button>
          <b>{{ scores.pool - counts.reduce((sum, count) => sum + count) }} left</b>
        </template>
      </p>
      <div class="rolls">
        <label v-for="(title, ability, index) in ABILITIES">
          <small>{{ isInOrder ? title : "Roll " + (index + 1) }}</small>
          <input :readonly="draft.isSeat" inputmode="numeric" :placeholder="diceFor(index) + 'd6'" :value="scores.rolls[index]?.join(' ')" @change="typeFaces(index, $event)">
          <b>{{ draft.view.rolled[index] ?? "—" }}</b>
        </label>
      </div>
    </template>
    <table class="grid">
      <tr><th>Ability</th><th>{{ scores.method === "pool" ? "Dice" : "Score" }}</th><th v-if="scores.method === 'purchase'">Cost</th><th>Final</th><th>Modifier</th></tr>
      <tr v-for="(title, ability, index) in ABILITIES">
        <td>{{ title }}</td>
        <td>
          <Stepper v-if="scores.method === 'purchase'" :label="title" :value="scores.assigned[ability] ?? 10" :least="7" :most="18" @set="assign(ability, $event)" />
          <Stepper v-else-if="scores.method === 'pool'" :label="'dice for ' + title" :value="counts[index]" :least="3" :most="13" @set="counts[index] = $event" />
          <input v-else-if="scores.method === 'given'" class="short" type="number" :aria-label="title" :value="scores.assigned[ability]" @change="assign(ability, numberIn($event))">
          <b v-else-if="isInOrder">{{ draft.view.base_scores[ability] }}</b>
          <select v-else class="short" :aria-label="title" :value="scores.assigned[ability] ?? ''" @change="assign(ability, numberIn($event))">
            <option value="">—</option><option v-for="total in totals">{{ total }}</option>
          </select>
        </td>
        <td v-if="scores.method === 'purchase'">{{ draft.offers.costs[scores.assigned[ability] ?? 10] }}</td>
        <td><b>{{ final(index) }}</b></td><td>{{ signed(Math.floor(final(index) / 2) - 5) }}</td>
      </tr>
    </table>
    <Faults :steps="['scores']" />
    <table v-if="odds" class="grid odds">
      <tr><th>Odds of one score</th><th>Mean</th><th v-for="(_, score) in odds[0].at_least">{{ score }}{{ score < 18 ? "+" : "" }}</th></tr>
      <tr v-for="row in shownOdds"><td>{{ row.dice }} dice</td><td>{{ row.mean }}</td><td v-for="chance in row.at_least">{{ (100 * chance).toFixed(chance < 0.1 ? 1 : 0) }}%</td></tr>
    </table>`,
};

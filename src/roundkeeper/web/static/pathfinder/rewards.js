// The party's XP, money and finds. Every button is a command.
import Dropdown from "../dropdown.js";
import { ask, open, quoted, store } from "../store.js";
import { sendTyped } from "../typing.js";
import { NewSheet, NewTotals } from "./levelling.js";

const blank = () => ({ name: "", count: "", worth: "", looks: "", place: "" });
const inGold = (amount) => amount + (/\d$/.test(amount) ? " gp" : "");
const form = (line, title, filled) => () => open("CommandForm", { line, filled, back: "Rewards" }, title);

export async function xpAtStake(partyLeaves) {
  const { due, due_for, characters } = await ask("ledger");
  if (!due) return [];
  const owed = `${due.toLocaleString("en")} XP for ${due_for} are due to ${characters.map((each) => each.name).join(", ") || "the party"}.`;
  const kept = "They are not given now, and wait for those characters, who are kept. Nobody else gets them.";
  return [`${owed} ${partyLeaves ? kept : "They stay due: give them under More, XP and loot."}`];
}

export default {
  title: "XP and loot",
  components: { Dropdown, NewSheet, NewTotals },
  data: () => ({ ledger: null, choose: false, found: blank(), amount: "", award: "", told: "", error: "" }),
  computed: {
    newest: () => store.data,
    ready() {
      return this.ledger.characters.filter((each) => each.kind === "built" && each.earned > each.level);
    },
  },
  watch: { newest: { immediate: true, handler: "load" } },
  methods: {
    async load() {
      this.ledger = await ask("ledger");
    },
    async act(command) {
      const reply = await ask("run", command);
      this.error = reply.error;
      this.told = reply.lines.map((line) => line.text).join(" ");
      if (!reply.ok) await this.load();
      return reply;
    },
    async add() {
      const { found } = this;
      const options = { count: found.count, worth: inGold(found.worth), looks: found.looks, from: found.place };
      const said = Object.entries(options).flatMap(([word, text]) => (text ? [word, quoted(text)] : []));
      this.found = { ...blank(), place: found.place };
      if (!(await this.act(["loot", quoted(found.name), ...said].join(" "))).ok && !this.found.name) this.found = found;
    },
    book(verb) {
      sendTyped(this, "amount", (amount) => this.act(`${verb} ${inGold(amount)}`));
    },
    awardOvercome: form("xp", "XP for foes that were overcome"),
    price: ({ number, name, worth }) => form(`price ${number}`, `The worth of ${name}`, { worth })(),
    findMenu({ number, name, count, worth }) {
      return {
        "Set its worth…": () => this.price({ number, name, worth }),
        [count > 1 ? "Sell some, or at another price…" : "Sell at another price…"]: form(`sell ${number}`, `Sell ${name}`),
        ...(count > 1 ? { "Hand over some…": form(`give ${number} to ""`, `Hand over ${name}`) } : {}),
      };
    },
    characterMenu: ({ id, name, xp }) => ({
      "Give XP…": form('xp ""', `XP for ${name}`, { earners: [id] }),
      "Set the XP…": form(`xp set ${quoted(id)}`, `The XP of ${name}`, { total: String(xp) }),
      "Add to the purse…": form("coins", `Money for ${name}`, { owner: id }),
      "Pay from the purse…": form("pay", `${name} pays`, { owner: id }),
    }),
    giveAward() {
      sendTyped(this, "award", (award) => this.act(`xp ${award}`));
    },
    levelUp() {
      this.act(`level-up ${this.ready.map((each) => quoted(each.id)).join(" ")}${this.choose ? " choose" : ""}`);
    },
    rejoin(who) {
      this.act(`rejoin ${quoted(who.id)}`);
    },
    inBuilder: (who) => `/characters#${encodeURIComponent(who.file)}`,
    give: (find, who) => `give ${find.number} to ${who ? quoted(who) : "party"}`,
    isKnown(who) {
      return !who || this.ledger.characters.some((each) => each.id === who);
    },
  },
  template: `
    <div v-if="ledger" class="sheaf rewards">
      <div class="line"><h3 class="gap">Characters</h3>
        <button :disabled="!ledger.characters.length" @click="awardOvercome">Foes that fled…</button>
        <button :class="{ primary: ledger.due }" :disabled="!ledger.due" @click="act('xp')">{{ ledger.due ? "Give " + ledger.due.toLocaleString("en") + " XP" : "No XP is due" }}</button></div>
      <div v-if="ledger.due" class="line"><small class="gap">For {{ ledger.due_for }}.</small><button class="small" @click="act('xp drop')">Strike it off</button></div>
      <p v-for="each in ledger.set_aside"><small>{{ each.xp.toLocaleString("en") }} XP for {{ each.foes }} wait for {{ each.earners }}, who left the table.</small></p>
      <div v-if="ledger.set_aside.length" class="line">
        <button v-if="ledger.characters.length" class="small" @click="act('xp claim')">Make it this party's</button>
        <button class="small" @click="act('xp drop away')">Strike it off</button>
      </div>
      <ul>
        <li v-for="each in ledger.characters" :key="each.id" class="line ruled">
          <span class="gap who"><b>{{ each.name }}</b> <small>level&nbsp;{{ each.level }}</small><mark v-if="each.earned > each.level">has earned level {{ each.earned }}</mark></span>
          <a v-if="each.open?.length" :href="inBuilder(each)" :title="each.open.join(' ')">Make {{ each.open.length }} {{ each.open.length === 1 ? "choice" : "choices" }}</a>
          <span class="figure">{{ each.xp.toLocaleString("en") }} XP</span><span class="figure">{{ each.purse }}</span>
          <Dropdown class="creature-menu" :actions="characterMenu(each)" :label="'XP and money of ' + each.name">⋯</Dropdown>
          <template v-if="each.earned > each.level">
            <NewTotals v-if="each.kind === 'paper'" :key="each.level" :who="each" @act="act" />
            <NewSheet v-if="each.kind === 'imported'" :key="each.level" :who="each" @act="act" />
          </template></li>
        <li v-for="each in ledger.away" :key="each.id" class="line ruled">
          <span class="gap who quiet"><b>{{ each.name }}</b> <small>away, at level {{ each.level }} with {{ each.xp.toLocaleString("en") }} XP and {{ each.purse }}</small></span>
          <button class="small" :aria-label="'Bring back ' + each.name" @click="rejoin(each)">Bring back</button></li>
        <li v-if="!ledger.characters.length" class="quiet">Nobody of the party is at the table.</li>
      </ul>
      <div v-if="ready.length" class="line">
        <button class="primary" @click="levelUp">Level up {{ ready.map((each) => each.name).join(", ") }}</button>
        <label><input v-model="choose" type="checkbox"> Choose feats, skills and spells for them</label>
      </div>
      <form v-if="ledger.characters.length" class="line" @submit.prevent="giveAward">
        <span class="gap quiet">A story award</span>
        <input v-model.trim="award" size="6" inputmode="numeric" aria-label="XP of a story award" placeholder="400">
        <button :disabled="!award">Split the XP</button>
      </form>
      <h3>The party's purse</h3>
      <form class="line" @submit.prevent="book('coins')">
        <b class="gap">{{ ledger.purse }}</b>
        <input v-model.trim="amount" size="10" aria-label="Amount" placeholder="12 gp 5 sp">
        <button :disabled="!amount">Add</button>
        <button type="button" :disabled="!amount" @click="book('pay')">Pay</button>
        <button type="button" :disabled="!ledger.characters.length" @click="book('share')">{{ amount ? "Share" : "Share all" }}</button>
      </form>
      <details v-if="ledger.payments.length"><summary class="quiet">Latest payments</summary>
        <p v-for="each in ledger.payments" class="line"><span class="gap">{{ each.purse }} <small>{{ each.reason }}</small></span>{{ each.amount }}</p></details>
      <h3>Finds</h3>
      <ul>
        <li v-for="find in ledger.finds" :key="find.number" class="line ruled">
          <span class="gap thing"><b>{{ find.name }}</b>{{ find.count === 1 ? "" : " ×" + find.count }}<mark v-if="find.worn">worn</mark>
            <small>{{ [find.detail, find.looks && "taken for " + find.looks, find.place && "from " + find.place].filter(Boolean).join(" · ") }}</small></span>
          <button v-if="find.looks" class="small" @click="act('identify ' + find.number)">Identify</button>
          <button v-if="find.holder && find.wearable" class="small" @click="act((find.worn ? 'stow ' : 'wear ') + find.number)">{{ find.worn ? "Take off" : "Wear" }}</button>
          <button v-if="find.price && find.count" class="small" @click="act('sell ' + find.number)">Sell for {{ find.price }}</button>
          <button v-else-if="find.count" class="small" @click="price(find)">Price it…</button>
          <select :value="find.holder" :aria-label="'Who has ' + find.name" @change="act(give(find, $event.target.value))">
            <option value="">The party</option>
            <option v-for="each in ledger.characters" :value="each.id">{{ each.name }}</option>
            <option v-if="!isKnown(find.holder)" :value="find.holder">{{ find.holder_name }}</option></select>
          <Dropdown class="creature-menu" :actions="findMenu(find)" :label="'More for ' + find.name">⋯</Dropdown>
          <button class="small" :aria-label="'Discard ' + find.name" @click="act('discard ' + find.number)">×</button></li>
      </ul>
      <form class="line" @submit.prevent="add">
        <input v-model.trim="found.name" class="gap thing" aria-label="What it is" placeholder="What it is: cloak of resistance +1" required>
        <input v-model.trim="found.count" size="7" inputmode="numeric" aria-label="How many" placeholder="How many">
        <input v-model.trim="found.worth" size="10" aria-label="Worth of each" placeholder="Worth, in gp">
        <input v-model.trim="found.looks" class="gap" aria-label="What it looks like" placeholder="Looks like">
        <input v-model.trim="found.place" class="gap" :data-disposable="!found.name || null" aria-label="Where it was found" placeholder="Found where">
        <button>Add find</button>
      </form>
      <footer v-if="error || told" :class="error ? 'problems' : 'quiet'" role="status">{{ error || told }}</footer>
    </div>`,
};

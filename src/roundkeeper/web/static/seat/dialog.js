// On the GM screen: dealing seats, and the notices about them.
import { get, request } from "../requests.js";
import { run, store } from "../store.js";
import Waiting from "./waiting.js";

export const Phones = {
  title: "Players' phones",
  props: { hasMoved: Boolean },
  data: () => ({ table: null, error: "", picked: [] }),
  computed: {
    unseated() {
      return Object.keys(this.table.party).filter((who) => !this.table.seats.some((seat) => seat.creatures.includes(who)));
    },
  },
  created() {
    this.change();
  },
  methods: {
    async change(method, path, body) {
      const reply = method ? await request(method, `/api/${path}`, body) : {};
      const table = await get("/api/seats");
      this.error = reply.error ?? table.error ?? "";
      if (table.ok) this.table = table;
    },
    share(on, address) {
      return this.change("POST", "sharing", { on, address });
    },
    async deal(...seats) {
      this.picked = [];
      for (const creatures of seats) await this.change("POST", "seats", { creatures });
    },
  },
  template: `
    <div class="seats">
      <p v-if="error" class="problems" role="alert">{{ error }}</p>
      <p v-if="hasMoved" class="problems" role="alert">The old address could not be used again, so the old links lead nowhere. Each player scans their code afresh.</p>
      <template v-if="table">
        <p class="line">
          <button :class="{ primary: !table.sharing }" @click="share(!table.sharing)">{{ table.sharing ? "Stop sharing" : "Share on the home network" }}</button>
          <span v-if="table.sharing">Shared at <code>{{ table.sharing }}</code>. Each player scans their own code.</span>
          <span v-else>Not shared. Phones must be on the same Wi-Fi as this computer.</span>
          <template v-for="address in table.addresses">
            <button v-if="table.sharing && !table.sharing.includes('/' + address + ':')" class="small" @click="share(true, address)">Use {{ address }}</button>
          </template>
        </p>
        <p class="line">
          <button :disabled="!unseated.length" @click="deal(...unseated.map((who) => [who]))">A seat for each character</button>
          <button v-if="table.has_builder" @click="change('POST', 'seats', { new_player: true })">A seat for a new player</button>
          <button @click="deal([])">A view for a TV</button>
        </p>
        <p v-if="!Object.keys(table.party).length" class="quiet">Nobody of the party is at the table. Add the characters first, then deal their seats.</p>
        <p v-else class="line">
          <label v-for="(name, who) in table.party"><input v-model="picked" type="checkbox" :value="who"> {{ name }}</label>
          <button class="small" :disabled="!picked.length" @click="deal(picked)">One seat for these</button>
        </p>
        <ul>
          <li v-for="seat in table.seats" :key="seat.id">
            <b>{{ seat.name }}</b>
            <small v-if="seat.other_game" class="quiet">Dealt in {{ seat.other_game }}, so it only watches</small>
            <img v-if="seat.qr" :src="seat.qr" :alt="'QR code for ' + seat.name">
            <small v-else>Share to get its QR code.</small>
            <span class="line">
              <a :href="seat.link" target="_blank" rel="noreferrer" :aria-label="'Open ' + seat.name">Open</a>
              <button class="small" :aria-label="'Revoke ' + seat.name" @click="change('DELETE', 'seats/' + seat.id)">Revoke</button>
            </span>
          </li>
        </ul>
        <small>Whoever has a link has that seat. The traffic is not encrypted, so share only on a network that you trust.</small>
      </template>
    </div>`,
};

export const Tries = {
  components: { Waiting },
  computed: { tries: () => store.data.tries },
  methods: {
    dismiss: (seat) => request("DELETE", `/api/tries/${seat}`),
    async allow(seat, command) {
      await this.dismiss(seat);
      run(`force ${command}`);
    },
  },
  template: `
    <Waiting />
    <div v-for="(tried, seat) in tries" :key="seat" class="notice warning" role="status">
      <span v-if="tried.wish"><b>{{ tried.seat }}</b> asks: {{ tried.wish }} <b>{{ tried.reason }}</b></span>
      <span v-else><b>{{ tried.seat }}</b> tried <code>{{ tried.command }}</code>. {{ tried.reason }}</span>
      <button v-if="tried.can_allow" class="small primary" @click="allow(seat, tried.command)">Allow it</button>
      <button class="small" aria-label="Dismiss" @click="dismiss(seat)">×</button>
    </div>`,
};

// The layout of a seat's page.
import { shallowReactive } from "vue";
import Modal from "../modal.js";
import { Parts } from "../parts.js";
import Questions from "../questions.js";
import Steps from "../steps.js";
import { ask, disarm, run, store } from "../store.js";
import { isOnMap } from "../walk.js";
import { Facts, Figures, Log, Order, Typing } from "./cards.js";
import Links from "./links.js";
import Tv from "./tv.js";

export const line = shallowReactive({ trouble: "", isClosed: false }); // to the server
const wide = matchMedia("(orientation: landscape)");

export default {
  components: { Facts, Figures, Links, Log, Modal, Order, Parts, Questions, Steps, Tv, Typing },
  data: () => ({ store, line, isWide: wide.matches }),
  computed: {
    view: () => store.data,
    isTv: ({ view, isWide }) => isWide && view && !view.own.length && !view.links.length,
    isMine: () => store.data.own.some((sheet) => sheet.id === store.data.turn),
    hasMap: () => Boolean(store.game.Map && store.data.board?.tokens.length),
    isAiming: () => isOnMap(store.step),
    heading() {
      const { running, round, turn, creatures, own, seat } = this.view;
      if (!running) return seat;
      const whose = turn ? `${creatures[turn].name}'s turn` : "The GM is acting";
      return `${round ? `Round ${round}` : "Surprise"} · ${this.isMine && own.length === 1 ? "Your turn" : whose}`;
    },
    latest: () => store.data.log.slice(-3),
  },
  watch: {
    "store.data.questions"(now, before) {
      if (now?.length && !before?.length) disarm();
    },
  },
  mounted() {
    wide.addEventListener("change", () => Object.assign(this, { isWide: wide.matches }));
    addEventListener("keydown", (event) => event.key === "Escape" && disarm());
    addEventListener("click", () => Object.assign(store, { parts: null }));
  },
  methods: { ask, run },
  template: `
    <Tv v-if="isTv" :trouble="line.trouble || view.only_watches" />
    <div v-else-if="view" class="seated" :class="{ mine: isMine }">
      <header>
        <h1 id="turn" aria-live="polite">{{ heading }}</h1>
        <span v-if="view.clock" id="clock" class="quiet"><small>Clock</small> {{ view.clock }}</span>
        <button v-if="isMine" class="primary" @click="run('next')">End turn</button>
      </header>
      <main>
        <nav v-if="view.own.length > 1" class="tabs" aria-label="Your characters">
          <button v-for="{ id } in view.own" :aria-pressed="id === view.sheet.id" @click="ask('select', id)">{{ view.creatures[id].name }}</button>
        </nav>
        <Links />
        <Figures v-if="view.sheet" />
        <div v-if="view.panel" id="deeds"><component :is="store.game.Panel" /></div>
        <div v-if="hasMap && !isAiming" id="map"><component :is="store.game.Map" still /></div>
        <Order v-if="view.order.length" />
        <Log v-if="view.log.length" />
        <Facts v-if="view.sheet" />
        <Typing v-if="view.sheet" />
      </main>
      <footer>
        <p v-if="line.trouble" class="notice refusal" role="alert">{{ line.trouble }}</p>
        <p v-if="view.only_watches" id="watching" class="notice warning" role="status">{{ view.only_watches }}</p>
        <div v-if="store.notice" id="notice" class="notice" :class="store.notice.tone" role="alert">
          <span>{{ store.notice.text }}</span><button class="small" aria-label="Dismiss" @click="store.notice = null">×</button>
        </div>
        <Steps v-if="store.step" id="aim"><component :is="store.game.Map" /></Steps>
        <div v-else-if="view.own.length" id="latest" aria-live="polite"><p v-for="each in latest" :class="each.tone">{{ each.text }}</p></div>
        <div id="questions"><Questions v-if="view.questions.length" /></div>
      </footer>
      <Parts />
      <Modal v-if="store.dialog" :key="store.dialog.name" :body="store.game.dialogs[store.dialog.name]" />
    </div>
    <main v-else class="seated unseated"><h1>Roundkeeper</h1><p id="notice" role="alert">{{ line.trouble || "Connecting…" }}</p></main>`,
};

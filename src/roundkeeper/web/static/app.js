// The GM screen's layout, its keys, and its dialogs.
import AddCreatures from "./add_creatures.js";
import CommandBar from "./command_bar.js";
import CommandForm from "./command_form.js";
import Log from "./log.js";
import BattleMap from "./map.js";
import { Order, Tracker } from "./order.js";
import Panel from "./panel.js";
import { Parts } from "./parts.js";
import Questions from "./questions.js";
import Rules from "./rules.js";
import { Rulings, Sheet } from "./sheet.js";
import { HouseRules, Surprise } from "./small_dialogs.js";
import { currentTab, disarm, finish, open, openForm, openRule, run, showTab, store } from "./store.js";
import TopBar from "./top_bar.js";

const DIALOGS = { AddCreatures, CommandForm, HouseRules, Rules, Surprise };

const Modal = {
  data: () => ({ store }),
  computed: { body: () => DIALOGS[store.dialog.name] },
  mounted() {
    this.$el.showModal();
  },
  template: `
    <dialog :aria-label="body.title" @close="store.dialog = null" @mousedown.self="store.dialog = null">
      <header><h2>{{ body.title }}</h2><button class="small" @click="store.dialog = null">Close <kbd>Esc</kbd></button></header>
      <component :is="body" v-bind="store.dialog.details" />
    </dialog>`,
};

export default {
  components: { BattleMap, CommandBar, Log, Modal, Order, Panel, Parts, Questions, Rulings, Sheet, TopBar, Tracker },
  data: () => ({ store }),
  computed: { tab: currentTab },
  mounted() {
    addEventListener("keydown", this.onKey);
    addEventListener("click", () => (store.parts = null));
  },
  methods: {
    run,
    open,
    openForm,
    openRule,
    showTab,
    onKey(event) {
      const action = store.dialog ? null : this.actionFor(event);
      if (action) {
        event.preventDefault();
        action();
      }
    },
    actionFor(event) {
      const key = event.key?.toLowerCase();
      const field = event.target.closest("input, textarea, select");
      const history = () => run(event.shiftKey ? "redo" : "undo");
      if (key === "escape") return () => (disarm(), (store.notice = store.parts = null));
      if (event.ctrlKey || event.metaKey) {
        return key === "enter" ? () => run("next") : key === "z" && !field?.value ? history : null;
      }
      if (field || event.altKey) return null;
      if (key === "enter" && store.picked.length) return () => finish(store.picked.join(" "));
      return {
        n: () => event.repeat || run(store.data.running ? "next" : "start"),
        u: history,
        a: () => open("AddCreatures"),
        c: () => open("CommandForm"),
        m: () => showTab(this.tab === "map" ? "sheet" : "map"),
        "/": () => this.$refs.bar.focus(),
        "?": () => openRule(),
      }[key];
    },
  },
  template: `
    <div class="screen" :class="{ wide: store.wide && tab === 'map' }">
      <TopBar />
      <Order />
      <main v-if="store.data.panel">
        <Panel />
        <section class="lower">
          <nav class="tabs">
            <button :aria-pressed="tab === 'sheet'" @click="showTab('sheet')">Stat block</button>
            <button :aria-pressed="tab === 'map'" @click="showTab('map')">Map <kbd>M</kbd></button>
            <Rulings />
          </nav>
          <Sheet v-if="tab === 'sheet'" />
          <BattleMap v-else />
        </section>
      </main>
      <main v-else class="empty">
        <h2>The table is empty</h2>
        <p>Paste a stat block from any Pathfinder 1e book or site. A player's character needs only its AC and hit points.</p>
        <p><button class="primary" @click="open('AddCreatures')">Paste stat blocks <kbd>A</kbd></button>
          <button @click="openForm('add')">Add a character on paper</button></p>
      </main>
      <Log />
      <footer class="bottom">
        <div v-if="store.notice" class="notice" :class="store.notice.tone" role="alert">
          <span>{{ store.notice.text }}</span>
          <button v-if="store.notice.tone === 'warning'" class="small primary" @click="run('undo')">Undo</button>
          <button v-if="store.notice.force" class="small" @click="run('force ' + store.notice.force)">Do it anyway</button>
          <button v-if="store.notice.topic" class="small" @click="openRule(store.notice.topic)">The rule</button>
          <button class="small" aria-label="Dismiss" @click="store.notice = null">×</button>
        </div>
        <Questions v-if="store.data.questions.length" />
        <CommandBar ref="bar" />
      </footer>
      <Parts />
      <Modal v-if="store.dialog" :key="store.dialog.name" />
    </div>
    <Tracker />`,
};

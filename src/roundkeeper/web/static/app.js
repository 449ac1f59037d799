// The GM screen's layout, its keys, and its dialogs.
import Away from "./away.js";
import Campaigns from "./campaigns.js";
import Clearing from "./clearing.js";
import CommandBar from "./command_bar.js";
import CommandForm from "./command_form.js";
import Forecast from "./forecast.js";
import Correction from "./correction.js";
import { focusOn, openList } from "./focus.js";
import Log from "./log.js";
import Modal from "./modal.js";
import { Parts } from "./parts.js";
import Questions from "./questions.js";
import Rules from "./rules.js";
import { Phones, Tries } from "./seat/dialog.js";
import { Games, HouseRules } from "./small_dialogs.js";
import Steps from "./steps.js";
import { disarm, open, openRule, run, store } from "./store.js";
import TopBar from "./top_bar.js";
import { choose } from "./walk.js";

const DIALOGS = { Away, Campaigns, Clearing, CommandForm, Correction, Forecast, Games, HouseRules, Phones, Rules };

export default {
  components: { CommandBar, Log, Modal, Parts, Questions, Steps, TopBar, Tries },
  data: () => ({ store }),
  computed: { dialog: () => store.dialog && (DIALOGS[store.dialog.name] ?? store.game.dialogs[store.dialog.name]) },
  mounted() {
    addEventListener("keydown", this.onKey);
    addEventListener("keydown", openList);
    addEventListener("click", () => (store.parts = null));
  },
  methods: {
    run,
    openRule,
    onKey(event) {
      const action = store.dialog ? null : this.actionFor(event);
      if (action) {
        event.preventDefault();
        action(event);
      }
    },
    actionFor(event) {
      const key = event.key?.toLowerCase();
      const field = event.target.closest("input, textarea, select");
      const history = () => run(event.shiftKey ? "redo" : "undo");
      if (key === "escape" && document.querySelector(":popover-open")) return null;
      if (key === "escape") return () => (disarm(), (store.notice = store.parts = null), field?.matches(":not(.command *)") && field.blur());
      if (event.ctrlKey || event.metaKey) {
        return key === "enter" ? () => run("next") : key === "z" && !field?.value ? history : null;
      }
      if (field || event.altKey) return null;
      if (key === "enter" && store.picked.length && !event.target.closest(".steps > :is(header, footer)")) return () => choose(store.picked);
      return {
        ...store.game.keys,
        u: history,
        c: () => open("CommandForm"),
        o: () => focusOn(".order .acting .name", ".order .name", ".order button"),
        p: () => focusOn(".panel .roll", ".panel .offer", "main button"),
        l: () => focusOn(".log .entry:last-child .num", ".log .entry:last-child button", ".log"),
        q: () => focusOn(".questions :is(input, button)", ".notice button"),
        "/": () => this.$refs.bar.focus(),
        "?": () => openRule(),
      }[key];
    },
  },
  template: `
    <div class="screen" :class="{ wide: store.game.isWide?.() }">
      <TopBar />
      <component :is="store.game.Order" />
      <component :is="store.game.Main" />
      <Steps v-if="store.step" />
      <Log />
      <footer class="bottom">
        <div v-if="store.notice" class="notice" :class="store.notice.tone" role="alert">
          <span>{{ store.notice.text }}</span>
          <button v-if="store.notice.tone === 'warning'" class="small primary" @click="run('undo')">Undo</button>
          <button v-if="store.notice.force" class="small" @click="run('force ' + store.notice.force)">Do it anyway</button>
          <button v-if="store.notice.topic" class="small" @click="openRule(store.notice.topic)">The rule</button>
          <button class="small" aria-label="Dismiss" @click="store.notice = null">×</button>
        </div>
        <div v-if="store.data.fault" class="notice refusal" role="alert">
          <span>{{ store.data.fault }}</span><button class="small primary" @click="run('undo')">Undo</button>
        </div>
        <Tries />
        <component :is="store.game.Prompts" v-if="store.game.Prompts" />
        <Questions v-if="store.data.questions.length" />
        <CommandBar ref="bar" />
      </footer>
      <Parts />
      <Modal v-if="store.dialog" :key="store.dialog.name" :body="dialog" />
    </div>
    <component :is="store.game.Printed" />`,
};

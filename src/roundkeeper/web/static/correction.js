// Correcting an earlier command. The server keeps the proposal, and closing this forgets it.
import { ask, run, store } from "./store.js";
import { sendTyped } from "./typing.js";

export default {
  title: "Correct an earlier command",
  props: { number: Number, command: String },
  data() {
    return { rolls: [], proposal: null, error: "", before: "", reworded: this.command, hints: [] };
  },
  async created() {
    await ask("run", "correct cancel");
    await this.propose("");
  },
  unmounted() {
    ask("run", "correct cancel");
  },
  methods: {
    async propose(words) {
      const reply = await ask("run", `correct ${this.number} ${words}`);
      this.error = reply.error;
      if (reply.ok) this.rolls = reply.result.rolls;
      if (reply.ok && words) this.proposal = reply.result;
      return reply;
    },
    insert() {
      sendTyped(this, "before", (command) => this.propose(`before ${command}`));
    },
    async complete({ target }) {
      this.hints = await ask("complete", target.value);
    },
    async accept() {
      await run("correct accept");
      store.dialog = null;
    },
    only: (lines, others) => lines.filter((line) => !others.includes(line)),
  },
  template: `
    <div class="sheaf correction">
      <form class="line" @submit.prevent="insert">
        <label for="forgotten">Before it</label>
        <input id="forgotten" v-model="before" class="gap" list="hints" placeholder="A command that was forgotten" required autofocus autocomplete="off" @input="complete">
        <button>Insert</button>
      </form>
      <form class="line" @submit.prevent="propose('to ' + reworded)">
        <label for="reworded">Command {{ number }}</label>
        <input id="reworded" v-model="reworded" class="gap" list="hints" required autocomplete="off" @input="complete">
        <button>Change</button><button type="button" @click="propose('drop')">Drop</button>
      </form>
      <datalist id="hints"><option v-for="hint in hints" :value="hint"></option></datalist>
      <label v-for="(roll, at) in rolls" :key="at + roll.text + roll.shown" class="line">
        <input class="faces" v-model.lazy="roll.shown" @change="propose('roll ' + (at + 1) + ' ' + $event.target.value)">
        <span class="gap">{{ roll.text }} <small>{{ roll.dice }}</small></span>
      </label>
      <p v-if="error" class="problems" role="alert">{{ error }}</p>
      <p v-if="!proposal" class="quiet">Later commands run again with the dice that they had. You see the differences before anything changes.</p>
      <template v-else>
        <h3 data-unsaved>What would go differently</h3>
        <div v-for="each in proposal.differences" class="ruled">
          <code>{{ each.command }}</code> <small>{{ each.remark }}</small>
          <p v-for="text in only(each.was, each.now)" class="quiet"><b>Was</b> <del>{{ text }}</del></p>
          <p v-for="text in only(each.now, each.was)"><b>Now</b> {{ text }}</p>
        </div>
        <h3>In the end</h3>
        <ul><li v-for="text in proposal.outcome">{{ text }}</li><li v-if="!proposal.outcome.length">The table is as it was.</li></ul>
        <footer class="line"><small class="gap">Nothing has changed yet. One Undo takes it back.</small>
          <button class="primary" @click="accept">Accept</button></footer>
      </template>
    </div>`,
};

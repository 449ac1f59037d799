// The start of an ambush.
import { run, store } from "../store.js";

export default {
  title: "Who is aware?",
  data: () => ({ store, aware: [] }),
  computed: { sides: () => [...new Set(store.data.order.map((row) => row.side))] },
  methods: {
    async start(how) {
      await run(`start ${how}`);
      store.dialog = null;
    },
    tickSide(side) {
      this.aware = store.data.order.filter((row) => row.side === side).map((row) => row.word);
    },
  },
  template: `
    <form class="command-form" @submit.prevent="start('surprise ' + aware.join(' '))">
      <p>Those who are aware get one action each in a surprise round.</p>
      <nav class="spellings"><button v-for="side in sides" type="button" class="small" @click="tickSide(side)">All of the {{ side }}</button></nav>
      <div class="flags"><label v-for="row in store.data.order"><input v-model="aware" type="checkbox" :value="row.word"> {{ row.name }}</label></div>
      <footer><button type="button" @click="start('alert')">Start with nobody flat-footed</button><button class="primary" :disabled="!aware.length">Start</button></footer>
    </form>`,
};

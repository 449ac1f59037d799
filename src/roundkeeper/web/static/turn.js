// The round and its buttons, for a game whose encounters simply start and end.
import Clock from "./clock.js";
import { run, store } from "./store.js";

export default {
  components: { Clock },
  computed: { data: () => store.data },
  methods: { run },
  template: `
    <strong class="round">{{ data.running ? "Round " + data.round : "No encounter" }}</strong>
    <template v-if="data.running">
      <button class="primary" data-repeats="in-runs" @click="run('next')">Next turn <kbd>N</kbd></button>
      <button @click="run('end')">End</button>
    </template>
    <button v-else class="primary" :disabled="!data.order.length" @click="run('start')">Start <kbd>N</kbd></button>
    <Clock />`,
};

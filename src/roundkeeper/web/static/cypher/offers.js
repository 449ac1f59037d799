// The buttons for all that is not a task: abilities, rests, brownie points and advances.
import { take } from "../walk.js";
import { panel } from "./choices.js";
import Recovery from "./recovery.js";

export const Offers = {
  props: { offers: Array },
  methods: { take },
  template: `
    <button v-for="offer in offers" :key="offer.command" class="offer" @click="take(offer)">
      {{ offer.label }}{{ offer.needs && "…" }} <small>{{ offer.detail }}</small></button>`,
};

export const Upkeep = {
  components: { Offers, Recovery },
  computed: { panel },
  template: `
    <Recovery v-if="panel.recovery" />
    <div v-for="(offers, heading) in panel.upkeep" :key="heading" class="row" role="group" :aria-label="heading">
      <h3>{{ heading }}</h3><div><Offers :offers="offers" /></div>
    </div>`,
};

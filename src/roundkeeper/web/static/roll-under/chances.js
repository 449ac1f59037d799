// The chance against each target, while an opposed offer waits for one. A phone has to ask for them.
import { shallowRef, watch } from "vue";
import { ask, store } from "../store.js";

const against = shallowRef({});

export const chanceOf = (id) => against.value[id];

watch(
  () => store.armed,
  async (offer) => {
    against.value = offer?.against ?? {};
    if (!(offer?.opposed && store.isSeat && store.data.has_odds)) return;
    const answer = await ask("opposed-chances", store.data.panel.id, offer.spell);
    if (store.armed === offer) against.value = answer ?? {};
  },
);

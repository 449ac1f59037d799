// What the open campaign knows of this character, and the ways of joining that need the GM's word.
import { call, draft, pathOf, settled } from "./draft.js";

export async function join(how) {
  if ((await settled()) && (await call("POST", pathOf(draft.id, "/join"), how))) location.assign("/");
}

export const Finds = {
  props: { finds: Array },
  template: `
    <template v-if="finds.length"><h3>Found in play</h3>
      <ul class="rows" aria-label="Found in play">
        <li v-for="find in finds"><span class="gap"><b>{{ find.name }}</b>{{ find.count === 1 ? "" : " ×" + find.count }}
          <small>{{ find.detail }}</small></span><mark v-if="find.worn">worn</mark></li>
      </ul>
    </template>`,
};

export default {
  computed: {
    table: () => draft.view.table,
    doubt: () => draft.view.doubt,
    planned: () => draft.view.stages.length,
    isSeat: () => draft.isSeat,
    showsFinds: () => draft.step === "sheet",
  },
  methods: { join },
  template: `
    <section v-if="table" class="at-table" aria-label="In the campaign">
      <p><b>{{ table.away ? "Away from" : "At" }} the table</b>{{ table.campaign ? " in " + table.campaign : "" }}:
        level {{ table.level }}, {{ table.xp.toLocaleString("en") }} XP, {{ table.purse }} in its purse.</p>
      <p v-if="showsFinds && table.finds.length">Found in play:
        {{ table.finds.map((find) => find.name + (find.count === 1 ? "" : " ×" + find.count)).join(", ") }}.</p>
      <p v-if="planned > table.takes_level && !isSeat" class="line">
        <span class="gap">This page shows level {{ planned }}. <b>To the table</b> plays it at level {{ table.takes_level }}.</span>
        <button @click="join({ level: table.level + 1 })">Take level {{ table.level + 1 }}</button></p>
    </section>
    <section v-else-if="doubt" class="at-table" aria-label="In the campaign">
      <p class="line"><span class="gap">The campaign has a {{ doubt.namesakes[0].name }} already. Is this the same character?</span>
        <button v-for="each in doubt.namesakes" @click="join({ as: each.id })">Yes, update {{ each.name }}{{ doubt.namesakes.length > 1 ? " (" + each.id + ")" : "" }}</button>
        <button @click="join({ as: doubt.free_id })">No, add it beside</button></p>
    </section>`,
};

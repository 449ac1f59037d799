// The Cypher house rules' share of a player's phone.
import { Upkeep } from "./offers.js";
import Task from "./panel.js";

const Panel = {
  components: { Task, Upkeep },
  template: `<div class="cypher phone"><Task /><section class="upkeep card" aria-label="Other actions"><Upkeep /></section></div>`,
};

export default { Panel };

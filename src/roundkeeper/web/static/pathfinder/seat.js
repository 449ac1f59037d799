// Pathfinder's share of a phone and the TV. Every game's seat.js gives at least a Panel.
import BattleMap from "./map.js";
import { chanceOf } from "./odds.js";
import Panel from "./panel.js";
import PrepareSpells from "./prepare_spells.js";

export default { Panel, Map: BattleMap, dialogs: { PrepareSpells }, chanceOf };

// The roll-under game's share of a phone.
import { chanceOf } from "./chances.js";
import Panel from "./panel.js";

export default { Panel, chanceOf };

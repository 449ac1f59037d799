// Bringing opponents in from the files that Foundry exports.
import { post } from "../requests.js";
import { run, store } from "../store.js";

async function addFrom(files) {
  const failures = [];
  for (const file of files) {
    const reply = await post(`/api/import/file?store=false&name=${encodeURIComponent(file.name)}`, file);
    failures.push(...(reply.failures ?? [reply.error]));
    if (reply.creatures?.length) failures.push(`${file.name} holds Pathfinder creatures.`);
    for (const opponent of reply.opponents ?? []) failures.push((await run(opponent.command)).error);
  }
  const text = failures.filter(Boolean).join("\n");
  if (text) store.notice = { tone: "refusal", text };
}

export function chooseActors() {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => addFrom([...input.files]);
  input.click();
}

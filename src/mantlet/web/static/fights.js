// The list of fights: renaming, copying, deleting and restoring.

import { call } from "./api.js";
import { base64Of, onSubmit } from "./forms.js";
import { here, host } from "./host.js";
import { refresh } from "./live.js";

const byId = (id) => document.getElementById(id);
const dialog = byId("fight-dialog");
const form = dialog.querySelector("form");
let chosen;

function showLocalTimes() {
  for (const time of document.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
}

const redraw = () => refresh(here().searchParams).then(showLocalTimes);

byId("live").addEventListener("click", ({ target }) => {
  if (!target.dataset.verb) return;
  const { verb, name } = (chosen = target.dataset);
  byId("fight-title").textContent = `${verb} ${name}`;
  byId("confirm").textContent = verb;
  byId("for-good").hidden = verb !== "Delete";
  form.querySelector(".fields").hidden = verb === "Delete";
  form.querySelector(".error")?.remove();
  form.elements.name.value = verb === "Copy" ? `${name} again` : name;
  dialog.showModal();
});
byId("leave").addEventListener("click", () => dialog.close());

onSubmit(form, async (body) => {
  const route = (path) => `api/fights/${encodeURIComponent(chosen.name)}${path}?${new URLSearchParams({ fight_id: chosen.id })}`;
  if (chosen.verb === "Delete") await call("DELETE", route(""));
  else await call("POST", route(`/${chosen.verb.toLowerCase()}`), body);
  // The links to the other views lead to the fight that was open.
  const isGone = chosen.verb !== "Copy" && chosen.name === here().searchParams.get("fight");
  if (isGone) return host.goInstead(`?${new URLSearchParams({ fight: chosen.verb === "Rename" ? body.name : "" })}`);
  await redraw();
  dialog.close();
});

onSubmit(byId("restore"), async () => {
  byId("restored").replaceChildren();
  const file = await base64Of(byId("restore").elements.file.files[0]);
  const { added, already_here, unread } = await call("POST", "api/restore", { file });
  const quoted = (names) => names.map((name) => `“${name}”`).join(", ");
  const lines = [
    added.length ? `Restored: ${quoted(added)}.` : "Nothing was added.",
    ...(already_here.length ? [`Already here: ${quoted(already_here)}.`] : []),
    ...Object.entries(unread).map(([name, problem]) => `${name} was not restored: ${problem}`),
  ];
  await redraw();
  byId("restored").append(...lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
});

document.addEventListener("visibilitychange", () => document.hidden || redraw().catch(() => {}));
showLocalTimes();
host.whereKept().then((text) => (byId("where-kept").textContent = text));

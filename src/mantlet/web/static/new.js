// Starting or importing a fight.

import { address, call } from "./api.js";
import { ask, bringUp, onResponse, putAway } from "./asking.js";
import { whoRolls } from "./dice.js";
import { keepDraft } from "./drafts.js";
import { attempt, base64Of, onSubmit } from "./forms.js";
import { here, host } from "./host.js";

const newFight = document.getElementById("new-fight");
const importFight = document.getElementById("import-fight");
// There is no fight yet to hold the opening rolls, so each request carries them all.
let opening = {};

const forgetDrafts = [keepDraft(`new fight ${here().search}`, newFight), keepDraft("import", importFight)];

function open({ fight }) {
  forgetDrafts.forEach((forget) => forget());
  host.go(address(`fights/${encodeURIComponent(fight.name)}`));
}

async function start(changes) {
  const next = { ...opening, ...changes };
  const rolls = { ...next.rolls };
  for (const [name, faces] of next.typed) rolls[name] = [...(rolls[name] ?? []), faces];
  const reply = await call("POST", "api/fights", { ...next.body, ask: next.ask, seed: next.needs?.seed, rolls }).catch((error) => {
    putAway();
    throw error;
  });
  if (!reply.needs) return open(reply);
  opening = { ...next, needs: reply.needs };
  ask({ needs: reply.needs, can_step_back: next.typed.length > 0 });
  bringUp();
}

onResponse((route, body) => {
  const { typed, needs } = opening;
  const changes = {
    answer: { typed: [...typed, [needs.name, body?.answer]] },
    back: { typed: typed.slice(0, -1) },
    stop: { ask: false },
  };
  attempt(newFight, () => start(changes[route]));
});

function submitTo(form, send) {
  onSubmit(form, async (body) => {
    const [file] = form.elements.file.files;
    if (file) body.file = await base64Of(file);
    if (form.elements.critical_tables) body.critical_tables = form.elements.critical_tables.checked;
    body.house_rules &&= JSON.parse(body.house_rules);
    if (!body.side) delete body.from;
    await send(body);
  });
}

// Starting the same fight again, under any name, goes on from the rolls that were put aside.
submitTo(newFight, (body) => {
  const fight = JSON.stringify({ ...body, ...whoRolls(), name: "" });
  return start({ fight, body, ...whoRolls(), typed: fight === opening.fight ? opening.typed : [] });
});
submitTo(importFight, (body) => call("POST", "api/import", body).then(open));
host.whereKept().then((text) => (document.getElementById("where-kept").textContent = text));

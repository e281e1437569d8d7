// The Builder view says what a rule does as it is made.

import { address, call, copy, load, newId, toast, warmUpTheLab } from "./api.js";
import { base64Of } from "./forms.js";
import { here, host, inTab } from "./host.js";
import { lastQuery, queryOf, refresh, remember } from "./live.js";
import { watchFight } from "./watching.js";

const KEPT_FROM_THE_LAB = ["q", "system", "fight", "day", "off", "size", "typical"];
const live = document.getElementById("live");
const form = document.getElementById("rule-form");
const game = form.elements.game.value;
let redrawing;
let joining;

// Each game's rule is kept, for when its side is next opened.
function keep() {
  inTab.set(`${game} rule`, String(queryOf(form)));
  remember("builder");
}

// Shows another rule, for the same fight.
function goTo(rule) {
  const query = new URLSearchParams(rule);
  if (form.elements.fight) query.set("fight", form.elements.fight.value);
  host.go(`?${query}`);
}

const turnTo = (other) => goTo(inTab.get(`${other} rule`) ?? { game: other });

function share() {
  const query = queryOf(form);
  query.delete("fight");
  copy(host.shared(address(`builder?${query}`))).then(
    () => toast("Copied. The link holds the whole rule."),
    () => toast("The browser would not let this page copy. Its own address holds the rule."),
  );
}

function failed(error) {
  live.classList.add("stale");
  toast(error.message);
}

function redraw() {
  const mine = refresh(queryOf(form)).then(keep, failed).then(() => {
    if (redrawing === mine) redrawing = null;
  });
  redrawing = mine;
}

function startFrom(rule) {
  const query = new URLSearchParams([...queryOf(form)].filter(([name]) => ["game", "fight", "size"].includes(name)));
  query.set(...(rule === "-" ? ["name", "My rule"] : ["start", rule]));
  host.go(`?${query}`);
}

async function open(picker) {
  const [file] = picker.files;
  picker.value = ""; // so that the same file can be picked again
  goTo((await call("POST", "api/builder", { file: await base64Of(file), game })).query);
}

async function join({ rule, fight, ousts }) {
  const table = JSON.parse(rule);
  const chosen = { turn_on: [table.id], turn_off: ousts ? [ousts] : [] };
  const path = `fights/${encodeURIComponent(fight)}`;
  await call("POST", `api/${path}/actions`, { id: newId(), action: { type: "rules", house_rules: [table], ...chosen } });
  host.go(address(path));
}

live.addEventListener("input", ({ target }) => {
  if (target.id === "start") startFrom(target.value);
  else if (target.id === "open") open(target).catch((error) => toast(error.message));
  else redraw();
});
live.addEventListener("click", (event) => {
  const { target } = event;
  // Until it is redrawn, a link or a button holds the rule without the last thing typed.
  if (redrawing && target.matches("#made :is(a, button)")) {
    event.preventDefault();
    redrawing.then(() => target.click());
    return;
  }
  if (target.dataset.rule && !joining) {
    joining = join(target.dataset).catch((error) => toast(error.message)).finally(() => (joining = null));
  }
  if (target.id === "other-game") turnTo(target.dataset.game);
  if (target.id === "share") share();
  if (!("lab" in target.dataset)) return;
  // The Lab keeps its fighters, and the rules that were made before.
  const link = new URL(target.href);
  for (const name of KEPT_FROM_THE_LAB.filter((each) => !link.searchParams.has(each))) {
    for (const value of lastQuery("lab").getAll(name)) link.searchParams.append(name, value);
  }
  target.href = link;
});
live.addEventListener("input", () => warmUpTheLab().then(() => load(address("lab"))).catch(() => {}), { once: true });
form.addEventListener("submit", (event) => event.preventDefault());
watchFight((name) => {
  form.elements.fight.value = name;
  redraw();
});
if (remember("builder") && here().searchParams.has("name")) keep();

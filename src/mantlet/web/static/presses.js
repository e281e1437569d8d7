// On every view: a second tap, Enter or Escape does nothing, and nor does a press that was aimed at
// a screen which has just changed.

import { inTab } from "./host.js";

const SECOND_PRESS_MS = 800;
const SETTLE_MS = 300;
const SAME_SPOT_PX = 20;
const TYPED_IN = "textarea, select, input:not([type=checkbox], [type=radio], [type=button], [type=file])";
const { classList, style } = document.body;
const timers = {};
let last;
let isSecondTap = false;

function markUntil(name, time) {
  clearTimeout(timers[name]);
  if (classList.toggle(name, time > Date.now())) timers[name] = setTimeout(() => classList.remove(name), time - Date.now());
}

// A press is a `key`, or a spot, which is shaded for as long as a second tap there would do nothing.
function note(press) {
  last = { until: Date.now() + SECOND_PRESS_MS, ...press };
  inTab.set("last press", JSON.stringify(last)); // the first of two may lead to another view
  style.setProperty("--spot", `${last.y - SAME_SPOT_PX}px auto auto ${last.x - SAME_SPOT_PX}px`);
  markUntil("tapped", "x" in last ? last.until : 0);
}

// However many presses follow in a burst, they are one.
function follows(isSame) {
  if (!isSame || Date.now() >= last.until) return false;
  note({ ...last, until: Math.max(last.until, Date.now() + SETTLE_MS) });
  return true;
}

function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// Call this when buttons have moved. For a moment none can be pressed.
export const settle = () => markUntil("settling", Date.now() + SETTLE_MS);
export const isSettling = () => classList.contains("settling");

// Enter sends a form only from a field that is marked as the last word. From any other it moves on.
const movesOn = (field) => field.form && field.matches("select, input:not([type=button], [type=file])") && field.enterKeyHint !== "done";

function moveOn(event) {
  const { target } = event;
  const fields = [...target.form.querySelectorAll("input:not([type=radio]), select, textarea")];
  event.preventDefault();
  for (const field of fields.includes(target) ? fields.slice(fields.indexOf(target) + 1) : []) {
    field.focus();
    if (document.activeElement === field) return;
  }
}

const listeners = {
  pointerdown({ clientX, clientY }) {
    isSecondTap = follows(Math.hypot(clientX - last.x, clientY - last.y) < SAME_SPOT_PX);
  },
  mousedown(event) {
    if (isSecondTap || isSettling()) event.preventDefault(); // the focus stays where it is
  },
  click(event) {
    const { detail, target, clientX: x, clientY: y } = event;
    if (!detail) return; // a key's, or a script's
    if (isSecondTap) ignore(event);
    else if (target.closest("button, a, summary, label, input")) note(target.closest(`${TYPED_IN}, [data-harmless]`) ? {} : { x, y });
  },
  keydown(event) {
    const { key, target } = event;
    const isText = target.matches(key === "Enter" ? "textarea" : TYPED_IN) && key !== "Escape";
    const pushes = ["Enter", " "].includes(key) && target.matches("button, a");
    const acts = !isText && !event.ctrlKey && !event.metaKey && (pushes || /^(Enter|Escape|\S)$/.test(key));
    if (key === "Enter" && movesOn(target)) moveOn(event);
    else if (acts && (event.repeat || follows(key === last.key) || (pushes && isSettling()))) return ignore(event);
    note(acts ? { key } : {});
  },
};

for (const [type, listener] of Object.entries(listeners)) addEventListener(type, listener, { capture: true });
note(JSON.parse(inTab.get("last press")) ?? {});

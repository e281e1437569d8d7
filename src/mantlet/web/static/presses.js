// On every view: a second tap, Enter or Escape does nothing, and nor does a press that was aimed at
// a screen which has just changed.

import { inTab } from "./host.js";

const SECOND_PRESS_MS = 600;
const SETTLE_MS = 300;
const SAME_SPOT_PX = 24;
const TYPED_IN = "textarea, select, input:not([type=checkbox], [type=radio], [type=button], [type=file])";
let last = JSON.parse(inTab.get("last press")) ?? { until: 0 }; // the first of two may lead to another view
let isSecondTap = false;
let settling;

function note(press) {
  last = { ...press, until: Date.now() + SECOND_PRESS_MS };
  inTab.set("last press", JSON.stringify(last));
}

// However many presses follow in a burst, they are one.
function follows(isSame) {
  if (!isSame || Date.now() >= last.until) return false;
  last.until = Math.max(last.until, Date.now() + SETTLE_MS);
  return true;
}

function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// Call this when buttons have moved. For a moment none can be pressed.
export function settle() {
  const untilNoSecondTap = "x" in last ? last.until - Date.now() : 0;
  document.body.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => document.body.classList.remove("settling"), Math.max(SETTLE_MS, untilNoSecondTap));
}

export const isSettling = () => document.body.classList.contains("settling");

// Enter sends a form only from a field that is marked as the last word. From any other it moves on.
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
  pointerdown({ target, clientX, clientY }) {
    const isNear = Math.hypot(clientX - last.x, clientY - last.y) < SAME_SPOT_PX;
    isSecondTap = follows(isNear && !target.closest(`${TYPED_IN}, [data-harmless]`));
  },
  mousedown(event) {
    if (isSecondTap || isSettling()) event.preventDefault(); // the focus stays where it is
  },
  click(event) {
    if (!event.detail) return; // a key's, or a script's
    if (isSecondTap) ignore(event);
    else note({ x: event.clientX, y: event.clientY });
  },
  keydown(event) {
    const { key, target } = event;
    const isText = target.matches(key === "Enter" ? "textarea" : TYPED_IN) && key !== "Escape";
    const pushes = ["Enter", " "].includes(key) && target.matches("button, a");
    const acts = !isText && !event.ctrlKey && !event.metaKey && (pushes || /^(Enter|Escape|\S)$/.test(key));
    if (acts && (event.repeat || follows(key === last.key) || (pushes && isSettling()))) return ignore(event);
    if (acts) note({ key });
    else last = { until: 0 };
    const inAField = target.form && target.matches("select, input:not([type=button], [type=file])");
    if (key === "Enter" && inAField && target.enterKeyHint !== "done") moveOn(event);
  },
};

for (const [type, listener] of Object.entries(listeners)) addEventListener(type, listener, { capture: true });
if (Date.now() < last.until) settle();

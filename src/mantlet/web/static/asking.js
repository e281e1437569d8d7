// The dialog that puts a roll or a choice to the table. Closing it decides nothing.

import { toast } from "./api.js";
import { isSettling, settle } from "./presses.js";

// Where dice are typed in, a choice may come unannounced, and must take no digit that was meant for a die.
const OPTION_KEYS = { digits: "123456789", letters: "hjklgdsop" };
const byId = (id) => document.getElementById(id);
const dialog = byId("asking");
const faces = byId("faces").elements.faces;
let respond;

// The handler hears `answer`, `back` or `stop`, with that route's body.
export const onResponse = (handler) => (respond = handler);

function button(option, key = "") {
  const made = byId("option").content.firstElementChild.cloneNode(true);
  const cost = option.free ? "" : `. Costs ${option.cost}`;
  const texts = [option.target ?? "", option.label, option.outlook + cost, key.toUpperCase()];
  [...made.children].forEach((part, i) => (part.textContent = texts[i]));
  made.lastElementChild.hidden = !key;
  if (key) made.ariaKeyShortcuts = key;
  made.onclick = () => respond("answer", { answer: option.id });
  return made;
}

// One that costs nothing gives up an option that is taken.
function switchButton(option) {
  const made = button(option);
  made.classList.toggle("taken", option.free);
  return made;
}

// Of a yes and a no, the no stays first, so that they never trade places from one blow to the next.
function optionButtons({ options, usual }, keys) {
  const inOrder = options.length === 2 && options[1].id === "no" ? [...options].reverse() : options;
  return inOrder.map((each, index) => {
    const made = button(each, keys[index]);
    made.classList.toggle("usual", each.id === usual);
    return made;
  });
}

function stopLabel({ needs, action, blows }) {
  if (needs?.later) return action?.end_turn ? "Keep that, and stop here" : "Roll the rest for me";
  return blows ? `Keep ${blows} ${blows > 1 ? "blows" : "blow"}, and stop` : "Call it off";
}

// Fills the dialog in, from a fight's `pending`.
export function ask(pending) {
  const { needs, choice, blows } = pending;
  const keys = pending.ask ? OPTION_KEYS.letters : OPTION_KEYS.digits;
  const steps = (needs ?? choice).story.filter((step) => !step.aside);
  const against = needs?.target == null ? "" : ` against ${needs.target}`;
  byId("story").replaceChildren(...steps.map(({ text }) => Object.assign(document.createElement("li"), { textContent: text })));
  byId("story").hidden = !steps.length;
  byId("question").textContent = choice?.question ?? `${needs.purpose}: roll ${needs.dice}${against}`;
  byId("refused").textContent = "";
  byId("options").replaceChildren(...(choice ? optionButtons(choice, keys) : []));
  byId("switches").replaceChildren(...(choice?.switches ?? []).map(switchButton));
  byId("faces").hidden = !needs;
  Object.assign(faces, { value: "", min: needs?.min, max: needs?.max });
  byId("step-back").disabled = !pending.can_step_back;
  byId("call-off").textContent = stopLabel(pending);
  byId("kept-blows").hidden = !blows || needs?.later;
}

export function bringUp() {
  if (!dialog.open) dialog.showModal();
  byId("story").scrollTop = byId("story").scrollHeight;
  (isRolling() ? faces : byId("question")).focus(); // on no option, so a second Enter picks none
  settle();
}

export const isRolling = () => dialog.open && !byId("faces").hidden;

// Dice that were being typed for the last question must not answer this one.
export function stopTyping() {
  byId("refused").textContent = "Another screen answered that roll. This is the next question.";
  byId("refused").focus();
}

export function putAway() {
  if (!dialog.open) return;
  dialog.close();
  byId("latest")?.focus({ preventScroll: true }); // not back on the button that began the blow
  settle();
}

export const isUp = () => dialog.open;

// Shows a refusal. A toast would be behind the dialog.
export function tell(problem) {
  if (dialog.open) byId("refused").textContent = problem;
  else toast(problem);
}

document.addEventListener("keydown", (event) => {
  const isPlain = dialog.open && event.target.id !== "refused" && !(event.ctrlKey || event.metaKey || event.altKey);
  if (isPlain && !isSettling()) [...byId("options").children].find((each) => each.ariaKeyShortcuts === event.key)?.click();
});

byId("faces").addEventListener("submit", (event) => {
  event.preventDefault();
  respond("answer", { answer: faces.valueAsNumber });
});
byId("roll-for-me").addEventListener("click", () => respond("answer", { answer: null }));
byId("step-back").addEventListener("click", () => respond("back"));
byId("call-off").addEventListener("click", () => respond("stop"));
byId("put-aside").addEventListener("click", putAway);
dialog.addEventListener("cancel", putAway);
dialog.addEventListener("mousedown", (event) => event.target === dialog && event.preventDefault()); // the dice keep the focus

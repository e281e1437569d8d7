// The strip above the view, for what the user must know about the site itself.

export function withdraw(id) {
  const notice = document.getElementById(id);
  if (!notice) return;
  notice.remove();
  // If it had the focus, the view would hear no more keys.
  if (document.activeElement === document.body) document.getElementById("view")?.contentWindow.focus();
}

// `buttons` maps each label to what it does. Any of them closes the notice.
export function notify(id, text, { urgent = false, buttons = { OK: () => {} } } = {}) {
  withdraw(id);
  const notice = Object.assign(document.createElement("p"), { id, role: urgent ? "alert" : "status" });
  notice.append(Object.assign(document.createElement("span"), { textContent: text }));
  for (const [textContent, work] of Object.entries(buttons)) {
    const onclick = () => (withdraw(id), work());
    notice.append(Object.assign(document.createElement("button"), { textContent, onclick }));
  }
  document.getElementById("notices").append(notice);
}

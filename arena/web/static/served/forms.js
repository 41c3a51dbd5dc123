// Small helps for forms. Every form also works without them.
"use strict";

const editor = document.getElementById("editor");

// A link carries its secret or the class code after the #, which a browser sends to no server or proxy.
function takeSecret() {
  const field = { enter: "link", join: "code" }[location.pathname.split("/").pop()];
  const input = field && document.querySelector(`input[name=${field}]`);
  if (!input || location.hash.length < 2) return;
  input.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  if (field === "link") input.form.submit();
}

takeSecret();
addEventListener("hashchange", takeSecret);

/** Send a form without leaving the page, so that a refusal loses nothing that was typed. */
async function sendInline(form, button) {
  const body = new FormData(form);
  if (button?.name) body.set(button.name, button.value);
  form.querySelector(".problem")?.remove();
  if (button) button.disabled = true;
  let problem = document.getElementById("offline").dataset.unsent;
  try {
    const answer = await fetch(form.action, { method: "POST", body, headers: { Accept: "application/json" } });
    if (answer.ok) {
      if (editor) editor.defaultValue = editor.value;
      return location.assign(answer.url);
    }
    problem = (await answer.json()).error;
  } catch {
    // The server didn't answer, which `problem` says already.
  } finally {
    if (button) button.disabled = false;
  }
  const note = Object.assign(document.createElement("p"), { className: "problem", textContent: problem });
  note.setAttribute("role", "alert");
  form.appendChild(note).scrollIntoView({ block: "nearest" });
}

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) return event.preventDefault();
  if (!event.target.matches("[data-inline]")) return;
  event.preventDefault();
  sendInline(event.target, event.submitter);
});

// A file that is too large is refused before it is sent.
document.addEventListener("change", ({ target }) => {
  if (!target.dataset.most) return;
  target.setCustomValidity(target.files[0]?.size > Number(target.dataset.most) ? target.dataset.refusal : "");
  target.reportValidity();
});

document.getElementById("print")?.addEventListener("click", () => print());

if (editor) {
  addEventListener("beforeunload", (event) => {
    if (editor.value !== editor.defaultValue) event.preventDefault();
  });
  // A new line keeps the indentation of the line before it.
  editor.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    const line = editor.value.slice(0, editor.selectionStart).split("\n").pop();
    // Unlike setting the value, this command can be undone.
    if (document.execCommand("insertText", false, `\n${/^[ \t]*/.exec(line)[0]}`)) event.preventDefault();
  });
}

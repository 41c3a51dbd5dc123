// Small helps for forms. Every form also works without them.
"use strict";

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
  let problem = byId("offline").dataset.unsent;
  try {
    const answer = await fetch(button?.getAttribute("formaction") ?? form.action, { method: "POST", body, headers: { Accept: "application/json" } });
    if (answer.ok) {
      if (button?.matches("[data-stay]")) return live.show(await answer.text(), { force: true });
      form.dispatchEvent(new Event("sent"));
      return location.assign(answer.url);
    }
    problem = (await answer.json()).error;
  } catch {
    // The server didn't answer, which `problem` says already.
  } finally {
    if (button) button.disabled = false;
  }
  const note = element("p", "problem", problem);
  note.setAttribute("role", "alert");
  (button?.closest(".row") ?? form).appendChild(note).scrollIntoView({ block: "nearest" });
}

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) return event.preventDefault();
  if (event.target.id === "leave") drafts.remove(() => true);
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

byId("print")?.addEventListener("click", () => print());

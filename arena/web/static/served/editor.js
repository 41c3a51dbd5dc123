// The editor: line numbers, indenting, a draft, and the mark on the line that failed.
// The text area grows with its text, so that one box scrolls it, the numbers and the mark together.
"use strict";

const [program, sheet, editor, numbers, failedLine, restored] = [
  "program", "sheet", "editor", "numbers", "failed-line", "restored",
].map(byId);
const INDENT = "    ";
const { task, latest } = program.dataset;
let { origin } = program.dataset; // the version or starter that the text began as
let tabLeaves = false;

function showLines() {
  const lines = editor.value.split("\n");
  numbers.textContent = lines.map((_, index) => index + 1).join("\n");
  sheet.style.setProperty("--lines", lines.length);
  // A failure is marked only while its line still reads as it did.
  const failure = [byId("tried"), sheet]
    .map((part) => part?.dataset)
    .find((at) => at?.line && lines[at.line - 1]?.trim().slice(0, 200) === at.code);
  failedLine.hidden = !failure;
  if (!failure) return;
  failedLine.style.setProperty("--line-number", failure.line);
  failedLine.firstChild.textContent = failure.error;
}

function showFailure() {
  showLines();
  if (!failedLine.hidden) sheet.scrollTop = failedLine.offsetTop - sheet.clientHeight / 3;
}

// It is saved at every change, since Safari on iOS gives no notice when a page is left.
function saveDraft() {
  drafts.save({ task, origin, latest, name: program.file_name.value, text: editor.value });
}

function dropDraft() {
  drafts.remove((draft) => draft.task === task && draft.origin === origin);
}

/** With nothing asked for, that is the last draft, unless a version has been handed in since. */
function restoreDraft() {
  const asked = /[?&](from|language|tried)=/.test(location.search);
  const draft = drafts.of(task).find((each) => each.origin === origin || (!asked && each.latest === latest));
  if (!draft) return;
  restored.hidden = draft.text === editor.value;
  [origin, editor.value, program.file_name.value] = [draft.origin, draft.text, draft.name];
}

/** Unlike setting the value, this can be undone. */
function type(text) {
  document.execCommand(text ? "insertText" : "delete", false, text);
}

function indent(back) {
  const { value, selectionStart, selectionEnd } = editor;
  if (!back && !value.slice(selectionStart, selectionEnd).includes("\n")) return type(INDENT);
  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const end = `${value}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
  const block = value.slice(start, end);
  const changed = back ? block.replace(/^(\t| {1,4})/gm, "") : block.replace(/^(?=.)/gm, INDENT);
  if (changed === block) return;
  editor.setSelectionRange(start, end);
  type(changed);
  if (selectionStart !== selectionEnd) editor.setSelectionRange(start, start + changed.length);
}

editor.addEventListener("keydown", (event) => {
  const leaves = tabLeaves;
  tabLeaves = event.key === "Escape" || (leaves && event.key === "Shift");
  if (event.isComposing) return;
  if (event.key === "Tab" && !leaves) {
    indent(event.shiftKey);
  } else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    byId("try")?.click();
  } else if (event.key === "Enter") {
    const line = editor.value.slice(0, editor.selectionStart).split("\n").pop();
    type(`\n${/^[ \t]*/.exec(line)[0]}`);
  } else {
    return;
  }
  event.preventDefault();
});

program.addEventListener("input", (event) => {
  if (event.target.matches("select")) return;
  saveDraft();
  showLines();
});
program.addEventListener("sent", dropDraft);
document.addEventListener("live", ({ detail }) => {
  if (detail !== "tried") return;
  showFailure();
  // On a narrow screen the game is below the code.
  if (failedLine.hidden) byId("tried").scrollIntoView({ block: "nearest" });
});
byId("discard").addEventListener("click", ({ target }) => {
  if (!confirm(target.dataset.question)) return;
  dropDraft();
  location.reload();
});

restoreDraft();
showFailure();

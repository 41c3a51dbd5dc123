// Playing by hand: sends each move without a reload, and takes moves from the keyboard.
"use strict";

const ARROWS = { ArrowLeft: "L", ArrowRight: "R", ArrowUp: "U", ArrowDown: "D" };
const MOST_AHEAD = 2; // moves that may wait, so that a held key stops soon after it is let go
const PERSON = document.querySelector("[name=person]").value;
const waiting = [];
let sending = false;

async function send(move) {
  if (waiting.length < MOST_AHEAD) waiting.push(move);
  if (sending) return;
  sending = true;
  try {
    while (waiting.length) {
      const body = new URLSearchParams({ move: waiting.shift(), person: PERSON });
      const answer = await fetch("play/move", { method: "POST", body });
      if (!answer.ok) return location.reload();
      live.show(await answer.text(), { force: true });
      byId("offline").hidden = true;
    }
  } catch {
    byId("offline").hidden = false;
    return;
  } finally {
    waiting.length = 0;
    sending = false;
  }
  goOn();
}

/** The bots play on by themselves once the person is out. */
function goOn() {
  if (byId("go-on")) send("");
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches(".moves")) return;
  event.preventDefault();
  send(event.submitter?.name === "move" ? event.submitter.value : (event.target.elements.move?.value ?? ""));
});

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select, textarea")) return;
  // A letter counts by its place on the keyboard, whatever the layout.
  const letter = ARROWS[event.key] ?? event.code.replace("Key", "");
  if (![...document.querySelectorAll(".pad button")].some((button) => button.value === letter)) return;
  event.preventDefault();
  send(letter);
});

goOn();

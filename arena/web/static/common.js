// What every page's script shares.
"use strict";

const byId = (id) => document.getElementById(id);

/** An element. Its children are nodes or plain text, never markup. */
function element(tag, className = "", ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function token(replay, seat) {
  const made = element("i", `token shape${seat % 4}`);
  made.style.setProperty("--seat", replay.players[seat].colour);
  return made;
}

/** One of the page's messages, which its template gives in the reader's language. */
function say(message, fields = {}) {
  say.messages ??= JSON.parse(byId("messages").textContent);
  return say.messages[message].replace(/\{(\w+)\}/g, (_, name) => fields[name]);
}

/** Between two frames of an animation. It is capped, so that a hidden tab goes on from where it stopped. */
function secondsBetween(then, now) {
  return Math.max(0, Math.min(now - then, 250)) / 1000;
}

// The error is at the end of a log.
for (const log of document.querySelectorAll(".log-end")) log.scrollTop = log.scrollHeight;

// The same page in another language opens at the same turn or scene.
for (const link of document.querySelectorAll(".languages a")) {
  link.addEventListener("click", () => (link.hash = location.hash));
}

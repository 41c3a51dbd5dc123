// The editor's drafts, in the browser's storage. A school PC is shared, so they go when their
// author signs out, or someone else signs in.
"use strict";

const drafts = (() => {
  const { site, person } = document.querySelector(".bar").dataset;
  const PREFIX = `${site}:draft:`;

  function keys() {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  }

  function all() {
    return keys().map((key) => JSON.parse(localStorage[key]));
  }

  function keyOf({ person, task, origin }) {
    return PREFIX + JSON.stringify([person, task, origin]);
  }

  /** A browser may refuse storage. The editor then works without drafts. */
  function safely(action) {
    return (...given) => {
      try {
        return action(...given);
      } catch {
        return undefined;
      }
    };
  }

  const remove = safely((unwanted) => all().filter(unwanted).forEach((draft) => localStorage.removeItem(keyOf(draft))));
  if (person) remove((draft) => draft.person !== person);
  return {
    /** Newest first. */
    of: (task) => (safely(all)() ?? []).filter((draft) => draft.task === task).sort((a, b) => b.time - a.time),
    save: safely((draft) => localStorage.setItem(keyOf({ ...draft, person }), JSON.stringify({ ...draft, person, time: Date.now() }))),
    remove,
  };
})();

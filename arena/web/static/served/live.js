// Keeps a page current without a reload. It asks for the page again, as often as the
// data-refresh of <main> says, and replaces each element marked data-live that has changed.
"use strict";

const live = (() => {
  const shown = new Map(); // by id: the markup as the server sent it
  let version = "";
  let timer = null;

  /** Whether replacing a part would interrupt someone who is typing or selecting in it. */
  function inUse(part) {
    const selection = getSelection();
    const typing = part.contains(document.activeElement) && document.activeElement.matches("input, select, textarea");
    return typing || (!selection.isCollapsed && part.contains(selection.anchorNode));
  }

  function replace(part, fresh) {
    for (const details of part.querySelectorAll("details[id]")) {
      fresh.querySelector(`#${details.id}`)?.toggleAttribute("open", details.open);
    }
    const scrolled = [...part.querySelectorAll(".scroll")].map((box) => [box.scrollLeft, box.scrollTop]);
    const focused = part.contains(document.activeElement) && document.activeElement.id;
    part.replaceWith(fresh);
    fresh.querySelectorAll(".scroll").forEach((box, index) => box.scrollTo(...(scrolled[index] ?? [0, 0])));
    if (focused) byId(focused)?.focus({ preventScroll: true });
  }

  /** Take the live parts of this page. Returns whether all of them could be taken. */
  function show(html, { force = false } = {}) {
    const page = new DOMParser().parseFromString(html, "text/html");
    let whole = true;
    for (const fresh of page.querySelectorAll("[data-live]")) {
      const [part, markup] = [byId(fresh.id), fresh.outerHTML];
      if (!part || shown.get(fresh.id) === markup) continue;
      if (inUse(part) && !force) {
        whole = false;
        continue;
      }
      shown.set(fresh.id, markup);
      replace(part, fresh);
      document.dispatchEvent(new CustomEvent("live", { detail: fresh.id }));
    }
    document.querySelector("main").dataset.refresh = page.querySelector("main").dataset.refresh ?? "";
    version = "";
    schedule();
    return whole;
  }

  async function refresh() {
    const offline = byId("offline");
    try {
      const answer = await fetch(location.href, { headers: { "If-None-Match": version } });
      offline.hidden = answer.status < 500;
      // A finished challenge leads on to its replay, and an ended session to the sign-in page.
      if (answer.redirected || answer.status === 401) return location.replace(answer.url);
      if (answer.status === 200) version = show(await answer.text()) ? answer.headers.get("ETag") : "";
    } catch {
      offline.hidden = false;
    }
    schedule();
  }

  function schedule() {
    clearTimeout(timer);
    const seconds = Number(document.querySelector("main").dataset.refresh);
    if (seconds && !document.hidden) timer = setTimeout(refresh, seconds * 1000);
  }

  for (const part of document.querySelectorAll("[data-live]")) shown.set(part.id, part.outerHTML);
  document.addEventListener("visibilitychange", schedule);
  schedule();
  return { show };
})();

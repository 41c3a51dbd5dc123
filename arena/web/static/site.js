// Sorting tables, and narrowing a bot's games to one opponent. The pages read well without it.
"use strict";

const collator = new Intl.Collator(undefined, { numeric: true });

function sortBy(heading) {
  const isText = heading.classList.contains("text");
  const first = heading.dataset.first ?? (isText ? "ascending" : "descending");
  const reversed = { ascending: "descending", descending: "ascending" };
  const order = reversed[heading.getAttribute("aria-sort")] ?? first;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", order);

  const value = (row) => {
    const cell = row.cells[heading.cellIndex];
    return cell.dataset.value ?? cell.textContent.trim();
  };
  const compare = isText ? collator.compare : (a, b) => a - b;
  const sign = order === "ascending" ? 1 : -1;
  const body = heading.closest("table").tBodies[0];
  body.append(...[...body.rows].sort((a, b) => sign * compare(value(a), value(b))));
}

for (const heading of document.querySelectorAll(".sortable thead th")) {
  heading.append(element("button", "", ...heading.childNodes));
  heading.addEventListener("click", () => sortBy(heading));
}

const opponent = byId("opponent");

/** With more than two seats, a game's result against one rival may differ from its own. */
function showResult(row, rival) {
  const [overall, ...against] = row.dataset.results.split(" ");
  const result = against[rival] ?? overall;
  const words = say(rival < 0 ? result : `${result} against`);
  row.querySelector(".result").replaceChildren(element("i", `dot ${result}`), words);
}

function showGames() {
  const chosen = /^#vs-(.+)/.exec(location.hash)?.[1];
  opponent.value = [...opponent.options].some(({ value }) => value === chosen) ? chosen : "";
  for (const row of document.querySelectorAll("#games tbody tr")) {
    const rival = row.dataset.vs.trim().split(" ").indexOf(opponent.value);
    row.hidden = Boolean(opponent.value) && rival < 0;
    if (row.dataset.results) showResult(row, rival);
  }
  if (opponent.value) byId("games").scrollIntoView();
}

if (opponent) {
  opponent.addEventListener("change", () => {
    location.replace(opponent.value ? `#vs-${opponent.value}` : "#games");
  });
  addEventListener("hashchange", showGames);
  showGames();
}

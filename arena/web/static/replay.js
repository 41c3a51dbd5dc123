// The replay page's controls, and what it says about the current turn.
"use strict";

const SPEEDS = [1, 3, 10, 30, 100, 300, 1000];
const MOST_LABELS = 100;

const byId = (id) => document.getElementById(id);
const film = new Film(JSON.parse(byId("film").textContent));
const board = new Board(byId("board"), film);
const charts = addCharts(byId("charts"), film, go);
const slips = [...film.ignored, ...Object.keys(film.faults).map(Number)].sort((a, b) => a - b);
const search = byId("search");
let animation = null;
let addressTimer = null;

function show(turn) {
  film.seek(turn);
  board.draw();
  for (const chart of charts) chart.draw();
  showPlayers();
  showMove();
  showNote();
  byId("slider").value = byId("turn").value = film.turn;
  byId("link").href = `#turn=${film.turn}`;
}

/** Stop at a turn. */
function go(turn) {
  cancelAnimationFrame(animation);
  setAnimation(null);
  show(turn);
  // Browsers refuse a page that changes its address too often.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", `#turn=${film.turn}`), 150);
}

function step(by) {
  go(film.turn + by);
}

function goToAddress() {
  go(Number(/^#(?:turn=)?(\d+)$/.exec(location.hash)?.[1] ?? 0));
  clearTimeout(addressTimer);
}

/** Stop at the next of these turns, or the one before, and wrap around at the ends. */
function jump(turns, back) {
  if (!turns.length) return;
  if (back) go(turns.findLast((turn) => turn < film.turn) ?? turns.at(-1));
  else go(turns.find((turn) => turn > film.turn) ?? turns[0]);
}

function playOrPause() {
  if (animation) return go(film.turn);
  if (film.turn === film.turns) show(0);
  let [reached, then] = [film.turn, performance.now()];
  const advance = (now) => {
    // A tab that was hidden goes on from where it stopped.
    reached += (Math.max(0, Math.min(now - then, 250)) / 1000) * byId("speed").value;
    then = now;
    if (reached >= film.turns) return go(film.turns);
    if (Math.floor(reached) !== film.turn) show(Math.floor(reached));
    animation = requestAnimationFrame(advance);
  };
  setAnimation(requestAnimationFrame(advance));
}

function setAnimation(request) {
  animation = request;
  byId("play").classList.toggle("playing", request !== null);
  byId("play").setAttribute("aria-label", request ? "Pause" : "Play");
}

function changeSpeed(by) {
  const speed = byId("speed");
  speed.selectedIndex = Math.max(0, Math.min(SPEEDS.length - 1, speed.selectedIndex + by));
}

function showPlayers() {
  [...byId("players").children].forEach((card, seat) => {
    const fault = Object.entries(film.faults).find(
      ([turn]) => turn <= film.turn && film.seats[turn - 1] === seat,
    );
    card.classList.toggle("moved", film.seats[film.turn - 1] === seat);
    card.classList.toggle("out", Boolean(fault));
    card.querySelector("small").textContent = fault ? fault[1] : `seat ${seat}`;
    card.querySelector("b").textContent = film.scores[seat][film.turn];
  });
}

function showMove() {
  const { turn } = film;
  if (!turn) return byId("move").replaceChildren(element("span", "muted", "Before the first move."));
  const seat = film.seats[turn - 1];
  const time = film.inOpening(turn) ? "from the opening" : `in ${duration(film.micros[turn - 1])}`;
  const deed = film.faults[turn]
    ? [" faulted ", element("span", "badge", film.faults[turn])]
    : [" played ", element("code", "", film.moves[turn - 1])];
  const mover = [token(film, seat), element("b", "", film.players[seat].name)];
  byId("move").replaceChildren(...mover, ...deed, " ", element("span", "muted", time), " ");
  if (film.ignored.includes(turn)) byId("move").append(element("span", "badge", "ignored"));
  if (film.captures.includes(turn)) byId("move").append("· a capture");
}

function duration(micros) {
  if (micros >= 1e6) return `${(micros / 1e6).toFixed(2)} s`;
  return `${(micros / 1e3).toFixed(micros >= 1e5 ? 0 : micros >= 1e4 ? 1 : 2)} ms`;
}

function showNote() {
  if (!search) return;
  const { text, marks } = film.note();
  const labelled = marks.filter((mark) => mark[3]).slice(0, MOST_LABELS);
  const items = labelled.map(([row, column, colour, label]) => {
    const swatch = element("i");
    swatch.style.color = colour;
    return element("li", "", swatch, element("span", "muted", `(${row}, ${column}) `), label);
  });
  byId("marks").replaceChildren(...items);
  const [log, found] = [byId("log"), query()?.exec(text)];
  log.textContent = found ? text.slice(0, found.index) : text;
  if (!found) return;
  const match = element("mark", "", found[0]);
  log.append(match, text.slice(found.index + found[0].length));
  log.scrollTop = match.offsetTop - log.offsetTop - log.clientHeight / 2;
}

function query() {
  return search.value ? new RegExp(search.value.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"), "i") : null;
}

function findNext(back) {
  const pattern = query();
  const turns = Object.keys(film.notes).map(Number).filter((turn) => {
    const { text, marks } = film.note(turn);
    return pattern?.test(text) || marks.some((mark) => pattern?.test(mark[3]));
  });
  jump(turns, back);
  const place = turns.length ? `${turns.indexOf(film.turn) + 1} of ${turns.length}` : "No match";
  byId("found").value = pattern ? place : "";
}

async function copyLink() {
  const link = byId("link");
  go(film.turn);
  try {
    await navigator.clipboard.writeText(link.href);
  } catch {
    return; // Without a clipboard, the link is still in the address bar.
  }
  link.textContent = "Link copied";
  setTimeout(() => (link.textContent = "Link to this turn"), 1500);
}

// What the keys do, for those that this game has a use for. Shift goes further, or backwards.
const SHORTCUTS = [
  ["step", { ArrowLeft: (far) => step(far ? -10 : -1), ArrowRight: (far) => step(far ? 10 : 1) }],
  ["play", { " ": playOrPause }],
  ["speed", { "-": () => changeSpeed(-1), "+": () => changeSpeed(1) }],
  ["first, last", { Home: () => go(0), End: () => go(film.turns) }],
  ["go to", { g: () => byId("turn").select() }],
  film.captures.length && ["capture", { c: (back) => jump(film.captures, back) }],
  slips.length && ["ignored or fault", { f: (back) => jump(slips, back) }],
  search && ["search, next", { "/": () => search.select(), n: findNext }],
].filter(Boolean);
const ACTIONS = new Map(SHORTCUTS.flatMap(([, keys]) => Object.entries(keys)));
const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→", " ": "Space" };

function pressed(event) {
  const { key, target } = event;
  if (key === "Escape") target.blur();
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("#turn, #search")) return;
  // Space presses a button that was reached by Tab.
  if (key === " " && target.matches("button, select")) return;
  // A letter of another alphabet counts by its place on the keyboard.
  const latin = /^[^\0-\x7f]$/.test(key) ? event.code.replace("Key", "") : key;
  const action = ACTIONS.get(key === "=" ? "+" : key) ?? ACTIONS.get(latin.toLowerCase());
  if (!action) return;
  event.preventDefault();
  action(event.shiftKey);
}

function listen() {
  const buttons = {
    first: () => go(0),
    back: () => step(-1),
    play: playOrPause,
    forward: () => step(1),
    last: () => go(film.turns),
    capture: () => jump(film.captures),
    slip: () => jump(slips),
    link: copyLink,
  };
  for (const [id, action] of Object.entries(buttons)) {
    byId(id).addEventListener("click", (event) => {
      event.preventDefault();
      if (event.detail) byId(id).blur(); // After a click, Space still plays and pauses.
      action();
    });
  }
  byId("slider").addEventListener("input", (event) => go(Number(event.target.value)));
  byId("turn").addEventListener("focus", () => animation && go(film.turn));
  byId("turn").addEventListener("change", (event) => go(Math.round(Number(event.target.value))));
  byId("turn").addEventListener("keyup", (event) => event.key === "Enter" && event.target.blur());
  byId("find")?.addEventListener("submit", (event) => {
    event.preventDefault();
    findNext(false);
  });
  addEventListener("keydown", pressed);
  addEventListener("hashchange", goToAddress);
}

// The speed at first plays the whole game in a minute or less.
const firstSpeed = SPEEDS.find((speed) => speed * 60 >= film.turns) ?? SPEEDS.at(-1);
byId("speed").append(...SPEEDS.map((speed) => new Option(`${speed}/s`, speed)));
byId("speed").value = firstSpeed;
if (search) byId("log").hidden = !Object.keys(film.notes).some((turn) => film.note(turn).text);
byId("capture").hidden = !film.captures.length;
byId("slip").hidden = !slips.length;
for (const [label, keys] of SHORTCUTS) {
  const caps = Object.keys(keys).map((key) => element("kbd", "", KEY_NAMES[key] ?? key));
  byId("keys").append(element("span", "", ...caps, ` ${label}`));
}
listen();
goToAddress();

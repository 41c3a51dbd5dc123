// The replay page's controls, and what it says about the current turn.
"use strict";

const SPEEDS = [1, 3, 10, 30, 100, 300, 1000];
const MOST_LABELS = 100;

const replay = new ReplayData(JSON.parse(byId("replay").textContent));
const board = makeBoard(byId("board"), replay);
const charts = addCharts(byId("charts"), replay, go);
const problemTurns = [...replay.ignored, ...Object.keys(replay.faults).map(Number)].sort((a, b) => a - b);
const search = byId("search");
let animation = null;
let addressTimer = null;

function show(turn) {
  replay.seek(replay.round(turn).at(-1));
  board.draw();
  for (const chart of charts) chart.draw();
  showPlayers();
  showMove();
  showNote();
  byId("slider").value = byId("turn").value = replay.turn;
  byId("link").href = `#turn=${replay.turn}`;
  byId("address").value = byId("link").href;
  byId("copied").value = "";
  // Browsers refuse a page that changes its address too often.
  addressTimer ??= setTimeout(updateAddress, 350);
}

function updateAddress() {
  addressTimer = null;
  if (replay.turn !== turnInAddress(location.hash)) history.replaceState(null, "", `#turn=${replay.turn}`);
}

function turnInAddress(hash) {
  return Number(/^#(?:turn=)?(\d+)$/.exec(hash)?.[1] ?? 0);
}

/** Stop at a turn. */
function go(turn) {
  cancelAnimationFrame(animation);
  setAnimation(null);
  show(turn);
}

function step(by) {
  go(replay.round().at(by < 0 ? 0 : -1) + by);
}

function goToAddress() {
  go(turnInAddress(location.hash));
}

/** Stop at the next of these turns, or the one before, and wrap around at the ends. */
function jump(turns, back) {
  if (!turns.length) return;
  if (back) go(turns.findLast((turn) => turn < replay.round()[0]) ?? turns.at(-1));
  else go(turns.find((turn) => turn > replay.turn) ?? turns[0]);
}

function playOrPause() {
  if (animation) return go(replay.turn);
  if (replay.turn === replay.turns) show(0);
  let [reached, then] = [replay.turn, performance.now()];
  const advance = (now) => {
    reached += secondsBetween(then, now) * byId("speed").value;
    then = now;
    if (reached >= replay.turns) return go(replay.turns);
    if (Math.floor(reached) !== replay.turn) show(Math.floor(reached));
    animation = requestAnimationFrame(advance);
  };
  setAnimation(requestAnimationFrame(advance));
}

function setAnimation(request) {
  animation = request;
  byId("play").classList.toggle("playing", request !== null);
  byId("play").setAttribute("aria-label", say(request ? "pause" : "play"));
}

function changeView(by) {
  const view = byId("view");
  view.selectedIndex = (view.selectedIndex + by) % view.length;
  replay.lookAs(view.value ? Number(view.value) : null);
  show(replay.turn);
}

function changeSpeed(by) {
  const speed = byId("speed");
  speed.selectedIndex = Math.max(0, Math.min(SPEEDS.length - 1, speed.selectedIndex + by));
}

function showPlayers() {
  [...byId("players").children].forEach((card, seat) => {
    const player = replay.players[seat];
    const won = player.won && replay.turn === replay.turns;
    const exit = player.exit?.turn <= replay.turn && !won ? player.exit : null;
    card.classList.toggle("moved", replay.round().some((turn) => replay.seats[turn - 1] === seat));
    card.classList.toggle("faulted", Boolean(exit?.is_fault));
    card.querySelector("small").textContent = won ? say("won") : (exit?.text ?? player.seat);
    card.querySelector("b").textContent = replay.scores[seat][replay.turn];
  });
}

function showMove() {
  if (!replay.turn) return byId("move").replaceChildren(element("span", "muted", say("start")));
  byId("move").replaceChildren(...replay.round().map((turn) => element("span", "turn", ...describeTurn(turn))));
}

function describeTurn(turn) {
  const seat = replay.seats[turn - 1];
  const time = replay.inOpening(turn) ? say("opening") : say("took", { time: duration(replay.micros[turn - 1]) });
  let action = [` ${say("played")} `, element("code", "", replay.moves[turn - 1])];
  if (replay.hides(seat)) action = [` ${say("hidden")}`];
  if (replay.faults[turn]) action = [` ${say("faulted")} `, element("span", "badge", replay.faults[turn])];
  const mover = [token(replay, seat), element("b", "", replay.players[seat].name)];
  const parts = [...mover, ...action, " ", element("span", "muted", time), " "];
  if (replay.ignored.includes(turn)) parts.push(element("span", "badge", say("ignored")));
  if (!replay.captures.includes(turn)) return parts;
  const gain = replay.gains[seat][turn].toLocaleString(document.documentElement.lang, { signDisplay: "exceptZero" });
  return [...parts, `· ${say("capture", { gain })}`];
}

function duration(micros) {
  if (micros >= 1e6) return say("seconds", { number: (micros / 1e6).toFixed(2) });
  return say("milliseconds", { number: (micros / 1e3).toFixed(micros >= 1e5 ? 0 : micros >= 1e4 ? 1 : 2) });
}

function showNote() {
  if (!search) return;
  const { text, marks } = replay.roundNote();
  const labelled = marks.filter((mark) => mark[3]);
  const items = labelled.slice(0, MOST_LABELS).map(([row, column, colour, label]) => {
    const swatch = element("i");
    swatch.style.color = colour;
    return element("li", "", swatch, element("span", "muted", `(${row}, ${column}) `), label);
  });
  byId("marks").replaceChildren(...items);
  const more = { shown: items.length, all: labelled.length };
  byId("more-marks").textContent = more.shown < more.all ? say("labels", more) : "";
  const [log, found] = [byId("log"), query()?.exec(text)];
  log.dataset.empty = say(replay.players[replay.seats[replay.turn - 1]]?.withheld ? "withheldLog" : "emptyLog");
  log.textContent = found ? text.slice(0, found.index) : text;
  if (!found) {
    log.scrollTop = replay.faults[replay.turn] ? log.scrollHeight : 0;
    return;
  }
  const match = element("mark", "", found[0]);
  log.append(match, text.slice(found.index + found[0].length));
  log.scrollTop = match.offsetTop - log.offsetTop - log.clientHeight / 2;
}

function query() {
  return search.value ? new RegExp(search.value.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"), "i") : null;
}

function findNext(back) {
  const pattern = query();
  const turns = Object.keys(replay.notes).map(Number).filter((turn) => {
    const { text, marks } = replay.note(turn);
    return pattern?.test(text) || marks.some((mark) => pattern?.test(mark[3]));
  });
  jump(turns, back);
  const place = turns.findLastIndex((turn) => turn <= replay.turn) + 1;
  const found = say(turns.length ? "found" : "notFound", { place, all: turns.length });
  byId("found").value = pattern ? found : "";
}

async function copyLink() {
  const address = byId("address");
  go(replay.turn);
  address.hidden = false;
  try {
    await navigator.clipboard.writeText(address.value);
    byId("copied").value = say("copied");
  } catch {
    address.select(); // A page that came over plain HTTP has no clipboard.
  }
}

// What the keys do, for those that this game has a use for. Shift goes further, or backwards.
const SHORTCUTS = [
  ["stepKeys", { ArrowLeft: (far) => step(far ? -10 : -1), ArrowRight: (far) => step(far ? 10 : 1) }],
  ["playKeys", { " ": playOrPause }],
  ["speedKeys", { "-": () => changeSpeed(-1), "+": () => changeSpeed(1) }],
  ["endKeys", { Home: () => go(0), End: () => go(replay.turns) }],
  ["goKeys", { g: () => byId("turn").select() }],
  replay.captures.length && ["captureKeys", { c: (back) => jump(replay.captures, back) }],
  problemTurns.length && ["problemKeys", { f: (back) => jump(problemTurns, back) }],
  replay.views.length && ["viewKeys", { v: () => changeView(1) }],
  search && ["searchKeys", { "/": () => search.select(), n: findNext }],
].filter(Boolean);
const ACTIONS = new Map(SHORTCUTS.flatMap(([, keys]) => Object.entries(keys)));
const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→", " ": say("space") };

function pressed(event) {
  const { key, target } = event;
  if (key === "Escape") {
    event.preventDefault(); // or it erases the search
    target.blur();
  }
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("#turn, #search")) return;
  // Space presses a button that was reached by Tab.
  if (key === " " && target.matches("button")) return;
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
    last: () => go(replay.turns),
    capture: () => jump(replay.captures),
    "capture-back": () => jump(replay.captures, true),
    problem: () => jump(problemTurns),
    "problem-back": () => jump(problemTurns, true),
    match: () => findNext(false),
    "match-back": () => findNext(true),
    link: copyLink,
  };
  for (const [id, action] of Object.entries(buttons)) {
    byId(id)?.addEventListener("click", (event) => {
      event.preventDefault();
      if (event.detail) byId(id).blur(); // After a click, Space still plays and pauses.
      action();
    });
  }
  byId("view")?.addEventListener("change", () => changeView(0));
  byId("slider").addEventListener("input", (event) => go(Number(event.target.value)));
  byId("turn").addEventListener("focus", () => animation && go(replay.turn));
  byId("turn").addEventListener("change", (event) => go(Math.round(Number(event.target.value))));
  byId("turn").addEventListener("keyup", (event) => event.key === "Enter" && event.target.blur());
  byId("find")?.addEventListener("submit", (event) => {
    event.preventDefault();
    search.blur(); // so that n goes to the next match
    findNext(false);
  });
  // A link to the turn that is in the address already would not change it, and so do nothing.
  for (const link of document.querySelectorAll('.report a[href^="#turn="]')) {
    link.addEventListener("click", () => {
      go(turnInAddress(link.hash));
      byId("board").scrollIntoView({ block: "nearest" });
    });
  }
  addEventListener("keydown", pressed);
  addEventListener("hashchange", goToAddress);
}

// The speed at first plays the whole game in a minute or less.
const firstSpeed = SPEEDS.find((speed) => speed * 60 >= replay.turns) ?? SPEEDS.at(-1);
byId("speed").append(...SPEEDS.map((speed) => new Option(say("speed", { number: speed }), speed)));
byId("speed").value = firstSpeed;
if (search) byId("log").hidden = !Object.keys(replay.notes).some((turn) => replay.note(turn).text);
byId("capture-jumps").hidden = !replay.captures.length;
byId("problem-jumps").hidden = !problemTurns.length;
for (const [label, keys] of SHORTCUTS) {
  const caps = Object.keys(keys).map((key) => element("kbd", "", KEY_NAMES[key] ?? key));
  byId("keys").append(element("span", "", ...caps, ` ${say(label)}`));
}
listen();
goToAddress();

// The show's running order, and the keys that move through it.
"use strict";

const knockout = JSON.parse(byId("show").textContent);
const steps = runningOrder(knockout);
let step = 0;
let game = null;
let [speed, paused] = [1, false];
let wantsFullScreen = true;

/** Each step has a heading, and builds its scene. The final comes last, after the third place. */
function runningOrder({ stages }) {
  const [final, third] = stages.at(-1).ties;
  const ties = stages.flatMap((stage) => stage.ties.toSorted((a, b) => b.third - a.third));
  const byes = ties.filter((tie) => tie.sides.length === 1);
  const played = ties.filter((tie) => tie.games.length);
  const bracket = (done) => ({
    heading: "",
    build: () => bracketScene(knockout, new Set([...byes, ...played.slice(0, done)]), played[done]),
  });
  const order = played.flatMap((tie, done) => [
    bracket(done),
    { heading: tie.title, build: () => introScene(tie) },
    ...tie.games.map(({ title }, number) => ({
      heading: `${tie.title} · ${title}`,
      build: () => (game = new GameScene(tie, number)).element,
    })),
    {
      heading: tie.title,
      build: () => verdictScene(tie, tie === final ? "gold" : tie.third ? "bronze" : "through"),
    },
  ]);
  if (byes.length + played.length < ties.length) {
    return [...order, { ...bracket(played.length), heading: say("unfinished") }];
  }
  // Of three bots, the one that lost the only semi-final is third.
  const semi = played.at(-2);
  const bronze = third ? third.sides[third.winner] : semi?.sides[1 - semi.winner];
  return [...order, bracket(played.length), { heading: "", build: () => podiumScene(final, bronze) }];
}

function goTo(number) {
  step = Math.max(0, Math.min(steps.length - 1, number));
  [game, paused] = [null, false];
  byId("heading").textContent = steps[step].heading;
  byId("scene").replaceChildren(steps[step].build());
  history.replaceState(null, "", `#step=${step}`);
  if (game) play(game);
  settle();
}

function play(scene) {
  let [spent, then] = [0, performance.now()];
  const advance = (now) => {
    if (scene !== game || scene.over) return;
    if (!paused) spent += secondsBetween(then, now) * speed;
    then = now;
    let { turn } = scene.replay;
    while (turn < scene.replay.turns && spent >= scene.pace[turn].seconds) spent -= scene.pace[turn++].seconds;
    if (turn !== scene.replay.turn) {
      scene.show(turn);
      for (const { score } of scene.panels) shrinkToFit(score);
    }
    if (scene.over) settle();
    else requestAnimationFrame(advance);
  };
  scene.show(0);
  requestAnimationFrame(advance);
}

/** Say what Space does now, and shrink any text that overflows its place. */
function settle() {
  const prompt = game && !game.over ? say("skip") : step < steps.length - 1 ? say("next") : "";
  byId("prompt").textContent = prompt;
  for (const text of document.querySelectorAll(".fit")) {
    text.style.fontSize = "";
    shrinkToFit(text);
  }
}

function shrinkToFit(text) {
  let size = parseFloat(getComputedStyle(text).fontSize);
  const overflows = () =>
    text.scrollWidth > text.clientWidth || text.scrollHeight > text.clientHeight + size / 3;
  while (size > 12 && overflows()) text.style.fontSize = `${(size *= 0.95)}px`;
}

function goOn() {
  // Only the first press asks for the full screen, so that the host can leave it for good.
  if (wantsFullScreen && !document.fullscreenElement) toggleFullScreen();
  if (!game || game.over) return goTo(step + 1);
  game.show(game.replay.turns);
  settle();
}

function pause() {
  paused = !paused;
  game?.show(game.replay.turn, paused);
}

function toggleFullScreen() {
  wantsFullScreen = false;
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.().catch(() => {}); // it plays in a window too
}

function goToAddress() {
  goTo(Number(/^#step=(\d+)$/.exec(location.hash)?.[1] ?? 0));
}

// Keys count by their place on the keyboard, in any alphabet. A presenter's remote sends Page keys.
const KEYS = [
  [["Space", "ArrowRight", "PageDown"], goOn],
  [["ArrowLeft", "PageUp"], () => goTo(step - 1)],
  [["Home"], () => goTo(0)],
  [["KeyP"], pause],
  [["KeyF"], toggleFullScreen],
  [["Minus", "NumpadSubtract"], () => (speed = Math.max(1 / 8, speed / 2))],
  [["Equal", "NumpadAdd"], () => (speed = Math.min(8, speed * 2))],
];

addEventListener("keydown", (event) => {
  const [, action] = KEYS.find(([codes]) => codes.includes(event.code)) ?? [];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (!event.repeat) action(); // a key held too long would run on into the results
});
byId("scene").addEventListener("click", goOn);
addEventListener("hashchange", goToAddress);
addEventListener("resize", settle);
goToAddress();

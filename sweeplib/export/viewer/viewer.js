// An export's page: its frames are all there, and one of them is shown.

const stage = byId("stage");
const frames = [...stage.querySelectorAll("figure")];
const numbers = frames.map(frame => Number(frame.dataset.number));
const isWhole = numbers.at(-1) === frames.length;
const player = new Player(stage, {
  show,
  leap,
  label: index => isWhole ? `${numbers[index]} / ${frames.length}` : `${numbers[index]}`,
});
let shown = null;

async function show(index) {
  const frame = frames[index];
  noteAddress();
  // The old picture stays until the new one can be painted.
  await frame.firstElementChild.decode?.().catch(() => {});
  if (index !== player.index) return;
  if (frame !== shown) stage.scrollTop = 0;
  shown?.classList.remove("shown");
  (shown = frame).classList.add("shown");
  byId("caption").textContent = frame.dataset.title;
  player.speak(frame.ariaLabel);
}

function leap(way) {
  const edge = from => {
    while (frames[from + way]?.dataset.group === frames[from].dataset.group) from += way;
    return from;
  };
  const beyond = edge(player.index) + way;
  player.go(way < 0 && beyond > 0 ? edge(beyond) : beyond);
}

// Browsers refuse an address that changes many times a second.
let addressTimer = null;
function noteAddress() {
  const hash = `#${numbers[player.index]}`;
  if (addressTimer || location.hash === hash) return;
  history.replaceState(null, "", hash);
  addressTimer = setTimeout(() => { addressTimer = null; noteAddress(); }, 200);
}

function followAddress() {
  const wanted = Number(location.hash.slice(1)) || 0;
  player.go(numbers.filter(number => number < wanted).length);
}

async function save(frame) {
  download(await asPng(frame.firstElementChild, byId("fonts").textContent), frame.dataset.file);
}

async function saveAll() {
  if (!confirm(data.saveAll)) return;
  for (const frame of frames) await save(frame);
}

function zoom() {
  byId("zoom").ariaPressed = stage.classList.toggle("zoomed");
  stage.focus();
}

function fullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.();
  stage.focus();  // or the presenter's next Space would press this button again
}

let stirTimer = null;
function stir() {
  const footer = document.querySelector("footer");
  footer.classList.add("stirred");
  clearTimeout(stirTimer);
  stirTimer = setTimeout(() => footer.classList.remove("stirred"), 2500);
}

byId("zoom").onclick = zoom;
byId("full").onclick = fullScreen;
byId("full").hidden = !document.fullscreenEnabled;
addEventListener("pointermove", stir);
addEventListener("hashchange", followAddress);
addEventListener("keydown", event => player.press(event, {
  s: () => save(frames[player.index]),
  e: saveAll,
  f: fullScreen,
  z: zoom,
  h: () => byId("hints").toggleAttribute("hidden"),
  ...stage.classList.contains("zoomed") && {arrowup: null, arrowdown: null},  // these scroll
}));
player.load({count: frames.length, index: 0, speed: data.speed, isDeck: data.isDeck});
followAddress();

// The main script of an HTML export. The page holds every frame as a <figure>, and this shows one
// at a time. It runs after player.js and save.js; `data` comes from export/html.py.

const ADDRESS_INTERVAL_MS = 200;
const FOOTER_VISIBLE_MS = 2500;
const PAN_FRACTION = 0.25;  // of the visible part, for one press of an arrow key
const PAN_DIRECTIONS = new Map([
  ["ArrowLeft", {x: -1, y: 0}],
  ["ArrowRight", {x: +1, y: 0}],
  ["ArrowUp", {x: 0, y: -1}],
  ["ArrowDown", {x: 0, y: +1}],
]);

const pictureArea = byId("stage");
const footer = document.querySelector("footer");
const frames = [...pictureArea.querySelectorAll("figure")];
const frameNumbers = frames.map(frame => Number(frame.dataset.number));
const player = new PlayerControls(pictureArea, footer, {showStep: showFrame, skipGroup, counterText});
let shownFrame = null;
let addressTimer = null;
let footerTimer = null;
let isMouseOnFooter = false;
let pressedAtY = 0;

// An export of chosen frames, such as 3, 26 and 40, shows no total.
function counterText(index) {
  const isNumberedWithoutGaps = frameNumbers.at(-1) === frames.length;
  if (isNumberedWithoutGaps) return `${frameNumbers[index]} / ${frames.length}`;
  return `${frameNumbers[index]}`;
}

async function showFrame(index) {
  const frame = frames[index];
  updateAddress();
  await waitUntilDecoded(frame.firstElementChild);  // the old picture stays until then
  if (index !== player.index) return;
  shownFrame?.classList.remove("shown");
  frame.classList.add("shown");
  shownFrame = frame;
  byId("caption").textContent = frame.dataset.title;
  player.announce(frame.querySelector(".description").textContent);
}

async function waitUntilDecoded(picture) {
  if (!picture.decode) return;  // an <svg> needs no decoding
  try {
    await picture.decode();
  } catch {
    // The frame is shown all the same.
  }
}

// Goes to the first frame of the next (+1) or previous (-1) group. A group is a run of frames
// with the same data-group, such as all the steps for one cell of the board.
function skipGroup(direction) {
  const inOtherGroup = endOfGroup(player.index, direction) + direction;
  if (direction < 0 && inOtherGroup > 0) {
    player.goTo(endOfGroup(inOtherGroup, direction));
  } else {
    player.goTo(inOtherGroup);
  }
}

// Returns the index of the last frame, going in that direction, of the group that `index` is in.
function endOfGroup(index, direction) {
  const group = frames[index].dataset.group;
  let end = index;
  while (frames[end + direction]?.dataset.group === group) end += direction;
  return end;
}

// Puts the frame's number in the address, as in #26. The changes are spaced out, because
// browsers refuse an address that changes many times a second.
function updateAddress() {
  const hash = `#${frameNumbers[player.index]}`;
  if (addressTimer || location.hash === hash) return;
  history.replaceState(null, "", hash);
  addressTimer = setTimeout(() => {
    addressTimer = null;
    updateAddress();
  }, ADDRESS_INTERVAL_MS);
}

// Goes to the frame that the address names or, if that was not exported, to the next that was.
function goToFrameInAddress() {
  const wantedNumber = Number(location.hash.slice(1)) || 0;
  const earlierNumbers = frameNumbers.filter(number => number < wantedNumber);
  player.goTo(earlierNumbers.length);
}

async function saveFrame(frame) {
  const png = await renderPngBlob(frame.firstElementChild, byId("fonts").textContent);
  downloadBlob(png, frame.dataset.file);
}

async function saveAllFrames() {
  if (!confirm(data.saveAll)) return;
  for (const frame of frames) await saveFrame(frame);
}

function isZoomed() {
  return pictureArea.classList.contains("zoomed");
}

// A page or a board is shown from its top. A slide is shown from its left, where the board is, and
// without its title.
function toggleZoom() {
  pictureArea.classList.toggle("zoomed");
  byId("zoom").ariaPressed = isZoomed();
  const hiddenHeight = pictureArea.scrollHeight - pictureArea.clientHeight;
  pictureArea.scrollTo(0, data.isWide ? hiddenHeight / 2 : 0);
  pictureArea.focus();
}

// Moves a zoomed picture for an arrow key. Returns false for other keys, and for ← and → if the
// picture's whole width shows, as they then go on changing the step.
function panForKey(event) {
  const direction = PAN_DIRECTIONS.get(event.key);
  if (!direction || !isZoomed()) return false;
  const {scrollWidth, clientWidth, clientHeight} = pictureArea;
  if (direction.x !== 0 && scrollWidth <= clientWidth) return false;
  pictureArea.scrollBy({
    left: direction.x * PAN_FRACTION * clientWidth,
    top: direction.y * PAN_FRACTION * clientHeight,
  });
  return true;
}

function toggleFullScreen() {
  if (document.fullscreenElement) {
    document.exitFullscreen();
  } else {
    document.documentElement.requestFullscreen?.();
  }
  pictureArea.focus();  // or the presenter's next Space would press this button again
}

// In full screen, the style sheet fades the footer unless it is "in-use" or has the focus.
// It stays under a resting mouse, until a key shows that the presenter has let go of that.
function showFooterBriefly() {
  footer.classList.add("in-use");
  clearTimeout(footerTimer);
  footerTimer = setTimeout(() => {
    if (!isMouseOnFooter) hideFooter();
  }, FOOTER_VISIBLE_MS);
}

function hideFooter() {
  footer.classList.remove("in-use");
}

// A click, a tap or a swipe for the next step must not bring the footer up. A drag up or down does.
function showFooterForMove(event) {
  const isPressed = event.buttons !== 0;
  const isUpOrDown = Math.abs(event.clientY - pressedAtY) > MIN_SWIPE_PIXELS;
  if (!isPressed || isUpOrDown || event.target === player.slider) showFooterBriefly();
}

// This waits for the click: shown at the press, the footer could put Last under the finger.
function showFooterForClick(event) {
  const isOnWholeSlide = data.isDeck && event.target === pictureArea && !isZoomed();
  if (!isOnWholeSlide) showFooterBriefly();
}

function onFooterEnter(event) {
  isMouseOnFooter = event.pointerType !== "touch";
}

function onFooterLeave() {
  if (!isMouseOnFooter) return;
  isMouseOnFooter = false;
  showFooterBriefly();  // no move follows if the mouse has gone to another screen
}

const shortcuts = new Map([
  ["s", () => saveFrame(frames[player.index])],
  ["e", saveAllFrames],
  ["f", toggleFullScreen],
  ["z", toggleZoom],
  ["h", () => byId("hints").toggleAttribute("hidden")],
]);

function handleKey(event) {
  if (hasModifierKey(event)) return;
  hideFooter();
  const shortcut = shortcuts.get(event.key.toLowerCase());
  if (shortcut) {
    event.preventDefault();
    shortcut();
  } else if (event.target !== player.slider && panForKey(event)) {
    event.preventDefault();
  } else {
    player.handleKey(event);
  }
}

byId("zoom").onclick = toggleZoom;
byId("full").onclick = toggleFullScreen;
document.body.classList.toggle("wide", data.isWide);
byId("full").hidden = !document.fullscreenEnabled;
addEventListener("pointerdown", event => { pressedAtY = event.clientY; });
addEventListener("pointermove", showFooterForMove);
addEventListener("pointercancel", showFooterBriefly);  // the browser has taken a drag, to scroll
addEventListener("click", showFooterForClick);
footer.addEventListener("pointerenter", onFooterEnter);
footer.addEventListener("pointerleave", onFooterLeave);
addEventListener("hashchange", goToFrameInAddress);
addEventListener("keydown", handleKey);
player.setState({count: frames.length, index: 0, speed: data.speed, isDeck: data.isDeck});
goToFrameInAddress();

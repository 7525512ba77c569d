// The buttons, slider, keys and swipes that move through a sketch's steps. A step is one picture
// of a sequence, such as a slide. The HTML export and the playground both use these controls,
// and each draws the steps in its own way. The elements are in player.html.

const SCREEN_FRAME_RATE = 60;
const MIN_SWIPE_PIXELS = 40;  // a press that moves less than this is a click or a tap
const MIN_PINCHED_SCALE = 1.01;

function byId(id) {
  return document.getElementById(id);
}

function hasModifierKey(event) {
  return event.ctrlKey || event.metaKey || event.altKey;
}

// Whether a pointer event is on the element, and not on one of its scroll bars.
function isOnContent(event, element) {
  return event.target === element
    && event.offsetX < element.clientWidth
    && event.offsetY < element.clientHeight;
}

class PlayerControls {
  count = 1;
  index = 0;
  speed = 1;       // steps a second
  isDeck = false;  // a deck of slides goes on one step at a time, and never plays
  timer = null;    // for the next step, while playing

  moveKeys = new Map([
    ["ArrowLeft", () => this.moveBy(-1)],
    ["PageUp", () => this.moveBy(-1)],
    ["ArrowRight", () => this.moveBy(+1)],
    ["PageDown", () => this.moveBy(+1)],
    ["ArrowUp", () => this.skipGroup(-1)],
    ["ArrowDown", () => this.skipGroup(+1)],
    ["Home", () => this.goTo(0)],
    ["End", () => this.goTo(this.lastIndex)],
  ]);

  // pictureArea is the element that takes swipes, and controlsArea holds the buttons and the slider.
  // The page supplies three functions:
  //   showStep(index) draws a step;
  //   skipGroup(direction) goes to the next (+1) or previous (-1) group of steps;
  //   counterText(index) returns the text beside the slider.
  constructor(pictureArea, controlsArea, {showStep, skipGroup, counterText}) {
    this.showStep = showStep;
    this.skipGroup = skipGroup;
    this.counterText = counterText;
    this.slider = byId("slider");
    this.slider.oninput = () => this.goTo(this.slider.valueAsNumber);
    byId("first").onclick = () => this.goTo(0);
    byId("back").onclick = () => this.moveBy(-1);
    byId("play").onclick = () => this.togglePlaying();
    byId("next").onclick = () => this.moveBy(+1);
    byId("last").onclick = () => this.goTo(this.lastIndex);
    this.addGestures(pictureArea);
    this.keepFocusOnPicture(pictureArea, controlsArea);
  }

  get playing() {
    return this.timer !== null;
  }

  get lastIndex() {
    return this.count - 1;
  }

  // Sets the state without calling showStep, for a caller that shows the picture itself.
  setState({count = this.count, index, speed = this.speed, isDeck = this.isDeck, playing}) {
    this.count = count;
    this.index = index;
    this.speed = speed;
    this.isDeck = isDeck;
    clearTimeout(this.timer);
    this.timer = null;
    if (playing && !isDeck && index < this.lastIndex) this.scheduleNextStep();
    this.updateElements();
  }

  // Shows that step, or the nearest one that exists.
  goTo(index, {playing = false} = {}) {
    this.setState({index: Math.max(0, Math.min(index, this.lastIndex)), playing});
    this.showStep(this.index);
  }

  moveBy(steps) {
    this.goTo(this.index + steps);
  }

  togglePlaying() {
    if (this.isDeck) {
      this.moveBy(+1);
    } else if (this.playing) {
      this.goTo(this.index, {playing: false});
    } else if (this.index === this.lastIndex) {
      this.goTo(0, {playing: true});
    } else {
      this.goTo(this.index, {playing: true});
    }
  }

  scheduleNextStep() {
    // At a speed above the screen's frame rate, the steps that no one could see are left out.
    const stride = Math.ceil(this.speed / SCREEN_FRAME_RATE);
    const advance = () => this.goTo(this.index + stride, {playing: true});
    this.timer = setTimeout(advance, 1000 * stride / this.speed);
  }

  updateElements() {
    const playButton = byId("play");
    const playLabel = this.playing ? playButton.dataset.pause : playButton.dataset.play;
    playButton.hidden = this.isDeck;
    playButton.classList.toggle("playing", this.playing);
    playButton.ariaLabel = playLabel;
    playButton.title = playLabel;

    const counterText = this.counterText(this.index);
    byId("counter").textContent = counterText;
    this.slider.max = this.lastIndex;
    this.slider.value = this.index;
    this.slider.ariaValueText = counterText;
  }

  // Acts on a keydown event, unless the focused control has its own use for that key.
  handleKey(event) {
    if (hasModifierKey(event)) return;
    if (event.key === " ") {
      if (event.target.closest?.("button, summary")) return;
      event.preventDefault();
      this.togglePlaying();
    } else if (this.moveKeys.has(event.key)) {
      // The slider keeps only the arrows: its own PageDown would go back, by a tenth of the steps.
      if (event.target === this.slider && event.key.startsWith("Arrow")) return;
      event.preventDefault();
      const move = this.moveKeys.get(event.key);
      move();
    }
  }

  // A control that kept the focus after a click would take the presenter's next Space for itself.
  keepFocusOnPicture(pictureArea, controlsArea) {
    controlsArea.addEventListener("mousedown", event => {
      if (event.target === this.slider) return;  // it could not be dragged
      event.preventDefault();
      pictureArea.focus();
    });
    addEventListener("pointerup", () => {
      if (document.activeElement === this.slider) pictureArea.focus();
    });
  }

  // A sideways swipe moves one step, and so does a tap on a slide.
  addGestures(pictureArea) {
    let downEvent = null;
    addEventListener("pointerdown", event => {
      const isMainButton = event.isPrimary && event.button === 0;
      downEvent = isMainButton && isOnContent(event, pictureArea) ? event : null;
    }, {capture: true});
    addEventListener("pointercancel", () => { downEvent = null; }, {capture: true});
    addEventListener("pointerup", event => {
      // The playground sets this class while a sketch takes drags for itself.
      if (!downEvent || pictureArea.classList.contains("takes-drags")) return;
      const dx = event.clientX - downEvent.clientX;
      const dy = event.clientY - downEvent.clientY;
      downEvent = null;
      if (Math.abs(dx) > Math.max(MIN_SWIPE_PIXELS, Math.abs(dy))) {
        this.moveBy(dx < 0 ? +1 : -1);
      } else if (this.isDeck && Math.hypot(dx, dy) <= MIN_SWIPE_PIXELS) {
        this.moveBy(+1);
      }
    }, {capture: true});
    // On a page that is zoomed in, the style sheet gives swipes back to the browser for panning.
    visualViewport.addEventListener("resize", () => {
      pictureArea.classList.toggle("pinched", visualViewport.scale > MIN_PINCHED_SCALE);
    });
  }

  // Has a screen reader read the text, except while playing, when steps pass too quickly.
  announce(text) {
    const liveRegion = byId("spoken");
    if (!this.playing && liveRegion.textContent !== text) liveRegion.textContent = text;
  }
}

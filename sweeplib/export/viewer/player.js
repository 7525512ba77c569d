// The buttons, slider, keys and swipes that move through steps. Whoever makes a Player draws them.

const byId = id => document.getElementById(id);

class Player {
  count = 1;
  index = 0;
  speed = 1;
  isDeck = false;
  timer = null;

  // host.show(index) draws a step, host.leap(±1) goes to the next or previous group of steps,
  // and host.label(index) is what the counter reads.
  constructor(stage, host) {
    this.host = host;
    this.slider = byId("slider");
    this.slider.oninput = () => this.go(this.slider.valueAsNumber);
    byId("first").onclick = () => this.go(0);
    byId("back").onclick = () => this.step(-1);
    byId("play").onclick = () => this.toggle();
    byId("next").onclick = () => this.step(+1);
    byId("last").onclick = () => this.go(Infinity);
    this.followFinger(stage);
  }

  get playing() {
    return this.timer !== null;
  }

  // Take on a state whose picture the host shows by itself.
  load({count = this.count, index, speed = this.speed, isDeck = this.isDeck, playing}) {
    Object.assign(this, {count, index, speed, isDeck});
    this.setPlaying(playing && !isDeck && index < count - 1);
  }

  go(index, playing = false) {
    this.load({index: Math.max(0, Math.min(index, this.count - 1)), playing});
    this.host.show(this.index);
  }

  step(way) {
    this.go(this.index + way);
  }

  toggle() {
    if (this.isDeck) this.step(+1);
    else if (this.playing) this.go(this.index);
    else this.go(this.index === this.count - 1 ? 0 : this.index, true);
  }

  setPlaying(playing) {
    const stride = Math.ceil(this.speed / 60);  // no screen shows more than that many a second
    clearTimeout(this.timer);
    const advance = () => this.go(this.index + stride, true);
    this.timer = playing ? setTimeout(advance, 1000 * stride / this.speed) : null;

    const play = byId("play"), label = this.host.label(this.index);
    play.hidden = this.isDeck;
    play.classList.toggle("playing", this.playing);
    play.title = play.ariaLabel = this.playing ? play.dataset.pause : play.dataset.play;
    this.slider.max = this.count - 1;
    this.slider.value = this.index;
    this.slider.ariaValueText = byId("counter").textContent = label;
  }

  // The key's own meaning on a focused control comes first.
  press(event, more = {}) {
    const key = event.key.toLowerCase(), on = event.target;
    const moves = {
      arrowleft: () => this.step(-1), pageup: () => this.step(-1),
      arrowright: () => this.step(+1), pagedown: () => this.step(+1),
      arrowup: () => this.host.leap(-1), arrowdown: () => this.host.leap(+1),
      home: () => this.go(0), end: () => this.go(Infinity),
    };
    const keys = {...moves, " ": () => this.toggle(), ...more};
    const taken = key === " " ? on.closest?.("button, summary") : on === this.slider && moves[key];
    if (!keys[key] || taken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[key]();
  }

  // A sideways swipe is one step, and so is a tap on a slide.
  followFinger(stage) {
    let from = null;
    addEventListener("pointerdown", event => {
      const counts = event.isPrimary && event.button === 0 && stage.contains(event.target);
      from = counts ? event : null;
    }, true);
    addEventListener("pointercancel", () => { from = null; }, true);
    addEventListener("pointerup", event => {
      if (!from || stage.classList.contains("hands-off")) return;
      const across = event.clientX - from.clientX, down = event.clientY - from.clientY;
      from = null;
      if (Math.abs(across) > Math.max(40, Math.abs(down))) this.step(across < 0 ? +1 : -1);
      else if (this.isDeck && Math.hypot(across, down) < 10) this.step(+1);
    }, true);
    visualViewport.addEventListener("resize", () => {
      stage.classList.toggle("pinched", visualViewport.scale > 1.01);
    });
  }

  // Says a step aloud, but not each of those that fly by.
  speak(words) {
    if (!this.playing && byId("spoken").textContent !== words) byId("spoken").textContent = words;
  }
}

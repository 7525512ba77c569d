// The picture, and the mouse and keys that a sketch hears.

const JAVA_KEYS = {Enter: "\n", Backspace: "\b", Delete: "\x7f", Escape: "\x1b"};
const CODED = "\uffff", JAVA_BUTTONS = [37, 3, 39];

class Stage {
  element = byId("stage");
  view = {};
  held = new Set();

  // tell({name, values, details}): the sketch's function, py5's variables, and its event's.
  constructor(tell) {
    this.tell = tell;
    let down = null;
    this.element.onpointerdown = event => {
      down = event;
      if (this.view.hearsMouse && !this.view.player) this.element.setPointerCapture(event.pointerId);
      if (!this.maySwipe(event)) this.mouse("mouse_pressed", event, true);
    };
    this.element.onpointermove = event => {
      if (!this.maySwipe(event)) this.mouse(down ? "mouse_dragged" : "mouse_moved", event);
    };
    this.element.onpointerup = this.element.onpointercancel = event => {
      const moved = down && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
      const isTap = down && event.type === "pointerup" && moved < 10;
      if (isTap && this.maySwipe(event)) this.mouse("mouse_pressed", event, true);
      if (isTap || (down && !this.maySwipe(event))) this.mouse("mouse_released", event, false);
      if (isTap) this.mouse("mouse_clicked", event);
      down = null;
    };
    this.element.oncontextmenu = event => {
      if (this.view.hearsMouse) event.preventDefault();  // a right click is for the sketch
    };
    this.element.onwheel = event => this.mouse("mouse_wheel", event);
    this.element.onkeydown = this.element.onkeyup = event => this.key(event);
  }

  get picture() {
    return this.element.querySelector("svg");
  }

  show(view) {
    if (view.svg !== this.view.svg) {
      this.element.innerHTML = view.svg;
      const {width, height} = this.picture.viewBox.baseVal;
      for (const [side, length] of Object.entries({width, height})) {
        this.picture.setAttribute(side, length);
        this.element.style.setProperty(`--${side}`, length);
      }
    }
    this.view = view;
    this.element.ariaLabel = view.alt;
    this.element.classList.toggle("hands-off", Boolean(view.hearsMouse && !view.player));
  }

  // A finger on a stepped sketch presses only once it has proved to be a tap.
  maySwipe(event) {
    return this.view.player && event.pointerType === "touch";
  }

  mouse(name, event, isPressed) {
    if (!this.view.hearsMouse || event.isPrimary === false) return;
    const point = new DOMPoint(event.clientX, event.clientY);
    const {x, y} = point.matrixTransform(this.picture.getScreenCTM().inverse());
    const details = {
      x: Math.floor(x), y: Math.floor(y),
      button: JAVA_BUTTONS[event.button] ?? 0, count: Math.sign(event.deltaY ?? 1),
    };
    const values = {mouse_x: details.x, mouse_y: details.y};
    if (isPressed !== undefined) Object.assign(values, {is_mouse_pressed: isPressed, mouse_button: details.button});
    // A finger lands with no path from where it last was.
    if (isPressed && event.pointerType !== "mouse") Object.assign(values, {pmouse_x: details.x, pmouse_y: details.y});
    this.tell({name, values, details});
  }

  key(event) {
    if (!this.view.hearsKeys || event.key === "Tab" || event.ctrlKey || event.metaKey) return;
    const key = JAVA_KEYS[event.key] ?? ([...event.key].length === 1 ? event.key : CODED);
    const details = {key, key_code: event.key in JAVA_KEYS ? key.charCodeAt(0) : event.keyCode};
    const isDown = event.type === "keydown";
    this.held[isDown ? "add" : "delete"](event.code);
    const values = {...details, is_key_pressed: this.held.size > 0};
    this.tell({name: isDown ? "key_pressed" : "key_released", values, details});
    if (isDown && key !== CODED) this.tell({name: "key_typed", values, details});
    event.preventDefault();
  }
}

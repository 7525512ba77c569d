// Shows the sketch's picture, and turns the mouse and key events on it into py5's events.

// The values that py5 has for these on the desktop, where they come from Java.
const JAVA_KEY_CHARACTERS = new Map([
  ["Enter", "\n"],
  ["Backspace", "\b"],
  ["Delete", "\x7f"],
  ["Escape", "\x1b"],
]);
const CODED_KEY = "\uffff";              // py5.CODED: a key with no character, such as an arrow
const JAVA_MOUSE_BUTTONS = [37, 3, 39];  // py5.LEFT, CENTER and RIGHT, by event.button

// Returns the value of py5.key for a browser's name of a key.
function py5Key(browserKey) {
  if (JAVA_KEY_CHARACTERS.has(browserKey)) return JAVA_KEY_CHARACTERS.get(browserKey);
  const isOneCharacter = [...browserKey].length === 1;
  return isOneCharacter ? browserKey : CODED_KEY;
}

class PictureView {
  element = byId("stage");
  reply = {};        // the latest of Python's replies that had a picture
  downEvent = null;  // while a button or a finger is down, its pointerdown event
  heldKeys = new Set();

  // onEvent(event) gets each event for the sketch, in the form that session.py describes.
  constructor(onEvent) {
    this.onEvent = onEvent;
    this.element.onpointerdown = event => this.handlePointerDown(event);
    this.element.onpointermove = event => this.handlePointerMove(event);
    this.element.onpointerup = event => this.handlePointerEnd(event);
    this.element.onpointercancel = event => this.handlePointerEnd(event);
    this.element.onwheel = event => this.sendMouseEvent("mouse_wheel", event);
    this.element.onkeydown = event => this.handleKey(event);
    this.element.onkeyup = event => this.handleKey(event);
    this.element.oncontextmenu = event => {
      if (this.reply.usesMouse) event.preventDefault();  // a right click is for the sketch
    };
  }

  get svg() {
    return this.element.querySelector("svg");
  }

  // Whether the sketch has a Player, with steps that the page's controls move through.
  get hasSteps() {
    return Boolean(this.reply.player);
  }

  // Whether drags are for the sketch alone, and neither scroll the page nor change the step.
  get takesDrags() {
    return Boolean(this.reply.usesMouse) && !this.hasSteps;
  }

  show(reply) {
    if (reply.svg !== this.reply.svg) {
      this.element.innerHTML = reply.svg;
      const {width, height} = this.svg.viewBox.baseVal;
      this.svg.setAttribute("width", width);
      this.svg.setAttribute("height", height);
      this.element.style.setProperty("--width", width);
      this.element.style.setProperty("--height", height);
    }
    this.reply = reply;
    this.element.ariaLabel = reply.alt;
    this.element.classList.toggle("takes-drags", this.takesDrags);
  }

  // A finger on a sketch with steps may be swiping to another step. The sketch gets its press
  // only when it lifts, and has proved to be a tap.
  mayBeSwipe(event) {
    return this.hasSteps && event.pointerType === "touch";
  }

  handlePointerDown(event) {
    this.downEvent = event;
    if (this.takesDrags) this.element.setPointerCapture(event.pointerId);
    if (!this.mayBeSwipe(event)) this.sendMouseEvent("mouse_pressed", event);
  }

  handlePointerMove(event) {
    if (this.mayBeSwipe(event)) return;
    this.sendMouseEvent(this.downEvent ? "mouse_dragged" : "mouse_moved", event);
  }

  handlePointerEnd(event) {
    if (!this.downEvent) return;
    const dx = event.clientX - this.downEvent.clientX;
    const dy = event.clientY - this.downEvent.clientY;
    const isTap = event.type === "pointerup" && Math.hypot(dx, dy) < MAX_TAP_PIXELS;
    if (isTap) {
      if (this.mayBeSwipe(event)) this.sendMouseEvent("mouse_pressed", event);
      this.sendMouseEvent("mouse_released", event);
      this.sendMouseEvent("mouse_clicked", event);
    } else if (!this.mayBeSwipe(event)) {
      this.sendMouseEvent("mouse_released", event);
    }
    this.downEvent = null;
  }

  // `name` is that of the sketch's function for the event.
  sendMouseEvent(name, event) {
    // A wheel event has no isPrimary, and is sent.
    if (!this.reply.usesMouse || event.isPrimary === false) return;
    const screenPoint = new DOMPoint(event.clientX, event.clientY);
    const picturePoint = screenPoint.matrixTransform(this.svg.getScreenCTM().inverse());
    const x = Math.floor(picturePoint.x);
    const y = Math.floor(picturePoint.y);
    const button = JAVA_MOUSE_BUTTONS[event.button] ?? 0;
    const count = Math.sign(event.deltaY ?? 1);  // the wheel's direction, or else one click

    const values = {mouse_x: x, mouse_y: y};
    const isPress = name === "mouse_pressed";
    if (isPress || name === "mouse_released") {
      values.is_mouse_pressed = isPress;
      values.mouse_button = button;
    }
    // A finger or a pen lands with no path from where it last was.
    if (isPress && event.pointerType !== "mouse") {
      values.pmouse_x = x;
      values.pmouse_y = y;
    }
    this.onEvent({name, values, details: {x, y, button, count}});
  }

  handleKey(event) {
    if (!this.reply.usesKeys || event.key === "Tab" || event.ctrlKey || event.metaKey) return;
    const isDown = event.type === "keydown";
    if (isDown) {
      this.heldKeys.add(event.code);
    } else {
      this.heldKeys.delete(event.code);
    }

    const key = py5Key(event.key);
    const keyCode = JAVA_KEY_CHARACTERS.has(event.key) ? key.charCodeAt(0) : event.keyCode;
    const details = {key, key_code: keyCode};
    const values = {...details, is_key_pressed: this.heldKeys.size > 0};
    if (isDown) {
      this.onEvent({name: "key_pressed", values, details});
      if (key !== CODED_KEY) this.onEvent({name: "key_typed", values, details});
    } else {
      this.onEvent({name: "key_released", values, details});
    }
    event.preventDefault();
  }
}

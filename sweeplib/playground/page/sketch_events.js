// Turns the mouse and key events on the picture into py5's events.

// The values that py5 has for these on the desktop, where they come from Java.
const JAVA_KEY_CHARACTERS = new Map([
  ["Enter", "\n"],
  ["Backspace", "\b"],
  ["Delete", "\x7f"],
  ["Escape", "\x1b"],
]);
const CODED_KEY = "\uffff";              // py5.CODED: a key with no character, such as an arrow
const JAVA_MOUSE_BUTTONS = [37, 3, 39];  // py5.LEFT, CENTER and RIGHT, by event.button
const RIGHT_BUTTON = 2;                  // as event.button
const MAX_TAP_PIXELS = 10;               // a pointer that moves this far is no longer a tap

// Returns the value of py5.key for a browser's name of a key.
function py5Key(browserKey) {
  if (JAVA_KEY_CHARACTERS.has(browserKey)) return JAVA_KEY_CHARACTERS.get(browserKey);
  const isOneCharacter = [...browserKey].length === 1;
  return isOneCharacter ? browserKey : CODED_KEY;
}

// Returns the value of py5.mouse_button. On a Mac, a click with Ctrl is a right click.
function py5MouseButton(event) {
  const isMacRightClick = event.button === 0 && event.ctrlKey && /^Mac/.test(navigator.platform);
  return JAVA_MOUSE_BUTTONS[isMacRightClick ? RIGHT_BUTTON : event.button] ?? 0;
}

class SketchEvents {
  downEvent = null;      // while a button or a finger is down, its pointerdown event
  heldKeys = new Map();  // the keydown event of each key that is down, by its code

  // `view` is the PictureView.
  // onEvent(event) gets each event for the sketch, in the form that session.py describes.
  constructor(view, onEvent) {
    this.view = view;
    this.onEvent = onEvent;
    const element = view.element;
    element.onpointerdown = event => this.handlePointerDown(event);
    element.onpointermove = event => this.handlePointerMove(event);
    element.onpointerup = event => this.handlePointerEnd(event);
    element.onpointercancel = event => this.handlePointerEnd(event);
    element.onwheel = event => this.sendMouseEvent("mouse_wheel", event);
    element.oncontextmenu = event => event.preventDefault();  // a right click is for the sketch
    element.onkeydown = event => this.handleKeyDown(event);
    element.onkeyup = event => this.handleKeyUp(event);
    element.onblur = () => this.releaseAllKeys();  // their keyup events will go elsewhere
  }

  // A finger on a sketch with steps may be swiping to another step. The sketch gets its press
  // only when it lifts, and has proved to be a tap.
  mayBeSwipe(event) {
    return this.view.hasSteps && event.pointerType === "touch";
  }

  handlePointerDown(event) {
    this.downEvent = event;
    // The release is then seen even if it is outside the picture.
    if (this.view.reply.usesMouse) this.view.element.setPointerCapture(event.pointerId);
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
    if (!this.view.reply.usesMouse || event.isPrimary === false) return;
    const screenPoint = new DOMPoint(event.clientX, event.clientY);
    const picturePoint = screenPoint.matrixTransform(this.view.svg.getScreenCTM().inverse());
    const x = Math.floor(picturePoint.x);
    const y = Math.floor(picturePoint.y);
    const button = py5MouseButton(event);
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

  handleKeyDown(event) {
    if (!this.view.reply.usesKeys || event.key === "Tab" || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.heldKeys.set(event.code, event);
    this.sendKeyEvent("key_pressed", event);
    if (py5Key(event.key) !== CODED_KEY) this.sendKeyEvent("key_typed", event);
  }

  handleKeyUp(event) {
    // A Mac sends no keyup for a key that is let go while Command is down.
    if (event.key === "Meta") {
      this.releaseAllKeys();
    } else {
      this.releaseKey(event.code);
    }
  }

  releaseAllKeys() {
    for (const code of this.heldKeys.keys()) this.releaseKey(code);
  }

  releaseKey(code) {
    const keyDownEvent = this.heldKeys.get(code);
    if (!keyDownEvent) return;
    this.heldKeys.delete(code);
    this.sendKeyEvent("key_released", keyDownEvent);
  }

  sendKeyEvent(name, event) {
    const key = py5Key(event.key);
    const keyCode = JAVA_KEY_CHARACTERS.has(event.key) ? key.charCodeAt(0) : event.keyCode;
    const details = {key, key_code: keyCode};
    this.onEvent({name, values: {...details, is_key_pressed: this.heldKeys.size > 0}, details});
  }
}

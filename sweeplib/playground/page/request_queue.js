// Decides which request Python gets next. The requests are described in session.py.
//
// A command (set_star, check or open_file) is always sent, in order. Requests for a picture (run
// and draw) that pile up while Python is busy are merged into one, which follows the commands.
// The page's scripts share one scope. `byId` is document.getElementById, from player.js.

const TYPING_PAUSE_MS = 400;
const SLOW_REQUEST_MS = 700;  // after this long, the page shows that Python is working

class RequestQueue {
  commands = [];
  pictureRequest = null;  // the next run or draw
  events = [];            // mouse and key events, which go with the next request for a picture
  typingTimer = null;
  isBusy = true;          // also true until Python has started

  // commonFields() returns the fields that every request has, for the code as it is now.
  // isComposing() says whether an input method, as for Japanese, has text that is not yet final.
  // onReply(reply, request) is called for each reply, and onFailure(error) if Python cannot start.
  constructor({commonFields, isComposing, onReply, onFailure}) {
    this.commonFields = commonFields;
    this.isComposing = isComposing;
    this.onReply = onReply;
    this.onFailure = onFailure;
  }

  start(workerClient) {
    this.workerClient = workerClient;
    workerClient.ready.then(() => this.sendAll(), this.onFailure);
  }

  // Asks Python to load the code again and draw it.
  run() {
    clearTimeout(this.typingTimer);
    this.typingTimer = null;
    this.pictureRequest = {action: "run"};
    this.sendIfIdle();
  }

  // The pause lets the student finish typing, and half-converted Japanese is never run.
  runAfterTyping() {
    clearTimeout(this.typingTimer);
    this.typingTimer = setTimeout(() => {
      if (this.isComposing()) {
        this.runAfterTyping();
      } else {
        this.run();
      }
    }, TYPING_PAUSE_MS);
    this.setStateForTests();
  }

  // Asks for a picture of the sketch that is already loaded. A run that is waiting stays a run.
  draw(extraFields = {}) {
    // Later fields win, so the action of a waiting request replaces "draw".
    this.pictureRequest = {action: "draw", ...this.pictureRequest, ...extraFields};
    this.sendIfIdle();
  }

  // Of several moves of the mouse in a row, only the last is sent.
  addEvent(event) {
    const isMove = event.name === "mouse_moved" || event.name === "mouse_dragged";
    if (isMove && this.events.at(-1)?.name === event.name) this.events.pop();
    this.events.push(event);
    this.draw();
  }

  // A command stays with the file that was open when it was given, however long it has to wait.
  addCommand(command) {
    const fileName = this.commonFields().name;
    this.commands.push({name: fileName, ...command});
    this.sendIfIdle();
  }

  sendIfIdle() {
    if (!this.isBusy) this.sendAll();
  }

  async sendAll() {
    this.isBusy = true;
    this.setStateForTests();
    try {
      while (this.commands.length > 0 || this.pictureRequest) {
        await this.workerClient.ready;  // the last request may have caused a restart
        const request = this.takeNextRequest();
        const slowTimer = setTimeout(() => { byId("working").hidden = false; }, SLOW_REQUEST_MS);
        const reply = await this.workerClient.send(request);
        clearTimeout(slowTimer);
        byId("working").hidden = true;
        this.onReply(reply, request);
      }
    } catch (error) {
      this.onFailure(error);
    }
    this.isBusy = false;
    this.setStateForTests();
  }

  takeNextRequest() {
    const common = {sentAt: performance.now(), ...this.commonFields()};
    if (this.commands.length > 0) return {...common, ...this.commands.shift()};
    const request = {...common, ...this.pictureRequest, events: this.events};
    this.pictureRequest = null;
    this.events = [];
    return request;
  }

  // The tests wait for "settled", which means that the picture is that of the code.
  setStateForTests() {
    if (this.isBusy) {
      document.body.dataset.state = "running";
    } else if (this.typingTimer) {
      document.body.dataset.state = "typing";
    } else {
      document.body.dataset.state = "settled";
    }
  }
}

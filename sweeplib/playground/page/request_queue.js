// Decides which request Python gets next. The requests are described in session.py.
//
// A command (set_star, check or open_file) is always sent, in order. Requests for a picture (run
// and draw) that pile up while Python is busy are merged into one, which follows the commands.
// The page's scripts share one scope. `byId` is document.getElementById, from player.js.

const TYPING_PAUSE_MS = 400;
const SLOW_REQUEST_MS = 700;  // after this long, the page shows that Python is working

class RequestQueue {
  commands = [];
  pictureRequest = null;  // fields of the next run or draw; with no action, it is a draw
  events = [];            // mouse and key events, which go with the next request for a picture
  sentRequest = null;     // the one that Python is working on
  typingTimer = null;
  waitingForRun = [];     // the resolve function of each promise from `finishRunning`
  wantsNextFrame = false; // of an animation; any request for a picture gives that too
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
    this.sendAll();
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
    this.setStateForTests("typing");
  }

  // Runs typed code without waiting for the pause. The promise is resolved once Python has answered
  // every command and run that was asked for, or has failed to start.
  finishRunning() {
    if (this.typingTimer) this.run();
    return new Promise(resolve => {
      this.waitingForRun.push(resolve);
      this.sendIfIdle();
    });
  }

  // Asks for a picture of the sketch that is already loaded. A run that is waiting stays a run.
  draw(extraFields = {}) {
    this.pictureRequest = {...this.pictureRequest, ...extraFields};
    this.sendIfIdle();
  }

  drawNextFrame() {
    this.wantsNextFrame = true;
    if (!this.isBusy) this.sendAll();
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

  // Sends a command again before all others, as the code has changed since it was first sent.
  repeatCommand(command) {
    this.commands.unshift(command);
  }

  // Returns the names of the file's ★ parameters that have a set_star with no reply yet.
  waitingStars(fileName) {
    return [this.sentRequest, ...this.commands]
      .filter(request => request?.action === "set_star" && request.name === fileName)
      .map(request => request.star);
  }

  get hasRequests() {
    return this.commands.length > 0 || this.pictureRequest !== null;
  }

  sendIfIdle() {
    this.setStateForTests("running");
    if (!this.isBusy) this.sendAll();
  }

  async sendAll() {
    this.isBusy = true;
    try {
      while (this.hasRequests || this.wantsNextFrame) {
        await this.workerClient.ready;  // the last request may have caused a restart
        const request = this.takeNextRequest();
        const slowTimer = setTimeout(() => { byId("working").hidden = false; }, SLOW_REQUEST_MS);
        this.sentRequest = request;
        const reply = await this.workerClient.send(request);
        this.sentRequest = null;
        clearTimeout(slowTimer);
        byId("working").hidden = true;
        this.onReply(reply, request);
        // A request to draw does not count, as there may always be one while steps are playing.
        if (this.commands.length === 0 && this.pictureRequest?.action !== "run") this.endWaiting();
        if (!this.hasRequests) this.setStateForTests("settled");
      }
    } catch (error) {
      this.onFailure(error);
    }
    this.isBusy = false;
    this.endWaiting();
    this.setStateForTests("settled");
  }

  endWaiting() {
    if (this.typingTimer) return;  // another run is to come
    for (const resolve of this.waitingForRun) resolve();
    this.waitingForRun = [];
  }

  takeNextRequest() {
    const common = {sentAt: performance.now(), ...this.commonFields()};
    if (this.commands.length > 0) return {...common, ...this.commands.shift()};
    const request = {...common, action: "draw", ...this.pictureRequest, events: this.events};
    this.wantsNextFrame = false;
    this.pictureRequest = null;
    this.events = [];
    return request;
  }

  // The tests wait for "settled", which means that the picture is that of the code.
  setStateForTests(state) {
    document.body.dataset.state = this.typingTimer ? "typing" : state;
  }
}

// Decides what Python is asked next. Wishes that pile up while it is busy become one request.

class Runner {
  jobs = [];    // each is done, in order: a use of a control, or a check
  events = [];
  wish = null;  // the next run or draw
  busy = true;  // until there is a Python

  // host.request() describes the code as it is now; host.hear(reply, request) shows the answer.
  constructor(host) {
    this.host = host;
  }

  begin(python) {
    this.python = python;
    python.ready.then(() => this.work(), this.host.fail);
  }

  // A pause lets the student finish typing, and half-converted Japanese is never run.
  run(pause = 0) {
    clearTimeout(this.pause);
    this.pause = pause && setTimeout(() => this.run(this.host.isComposing() ? pause : 0), pause);
    if (pause) this.report();
    else this.want({do: "run"});
  }

  draw(more = {}) {
    this.want({do: "draw", ...this.wish, ...more});
  }

  tell(event) {
    const isMove = /moved|dragged/.test(event.name);
    if (isMove && this.events.at(-1)?.name === event.name) this.events.pop();
    this.events.push(event);
    this.draw();
  }

  // A job stays with the file that was open when it was asked for, however long it has to wait.
  do(job) {
    this.jobs.push({name: this.host.request().name, ...job});
    this.want(this.wish);
  }

  want(wish) {
    this.wish = wish;
    if (!this.busy) this.work();
  }

  report() {
    document.body.dataset.state = this.busy ? "running" : this.pause ? "typing" : "settled";
  }

  async work() {
    this.busy = true;
    this.report();
    try {
      while (this.jobs.length || this.wish) {
        await this.python.ready;
        const job = this.jobs.shift();
        const request = {time: performance.now(), ...this.host.request(), ...job ?? {...this.wish, events: this.events.splice(0)}};
        if (!job) this.wish = null;
        const slow = setTimeout(() => { byId("working").hidden = false; }, 700);
        const reply = await this.python.ask(request);
        clearTimeout(slow);
        byId("working").hidden = true;
        this.host.hear(reply, request);
      }
    } catch (error) {
      this.host.fail(error);
    }
    this.busy = false;
    this.report();
  }
}

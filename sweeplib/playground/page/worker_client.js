// The page's end of the worker. Python stops slow code by itself; when it cannot, as in 9**9**9,
// the worker is ended and another one started.

const GRACE_SECONDS = 3;

class Python {
  constructor(files, onProgress) {
    Object.assign(this, {files, onProgress});
    this.start();
  }

  start() {
    this.worker = new Worker("data:text/javascript," + encodeURIComponent(data.worker), {type: "module"});
    this.onProgress(0.3);
    this.ready = this.exchange(this.files).then(() => this.onProgress(1));
  }

  exchange(message) {
    let timer;
    return new Promise((resolve, reject) => {
      this.worker.onerror = event => reject(event.message);
      this.worker.onmessage = ({data: {progress, allowed, reply, failure}}) => {
        clearTimeout(timer);
        if (progress) this.onProgress(progress);
        else if (allowed) timer = setTimeout(reject, 1000 * (allowed + GRACE_SECONDS));
        else if (reply) resolve(reply);
        else reject(failure);
      };
      this.worker.postMessage(message);
    }).finally(() => clearTimeout(timer));
  }

  // One request at a time. Rejects only if Python cannot start at all.
  async ask(request) {
    await this.ready;
    try {
      return await this.exchange(request);
    } catch {
      this.worker.terminate();
      this.start();
      return {fault: {words: data.words.stuck}};
    }
  }
}

// The worker in which Python runs. Its first message brings the files; each later one is a request.

const INTERRUPT = 2, MOST_BYTES = 600e6;
let deadline = Infinity, polls = 0;

// Python polls this as it would a SharedArrayBuffer, which a page opened from disk cannot have.
const alarm = {
  get 0() {
    if (++polls % 16 || performance.now() < deadline) return 0;  // the clock is slow to read
    deadline = performance.now() + 500;  // and again, in case the code catches it
    return INTERRUPT;
  },
  set 0(_) {},
};

function setAlarm(seconds) {
  deadline = seconds ? performance.now() + 1000 * seconds : Infinity;
  if (seconds) postMessage({allowed: seconds});
}

// A list that grows for ever gets a MemoryError, long before a tablet would close the tab.
const grow = WebAssembly.Memory.prototype.grow;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * 65536 > MOST_BYTES) throw new RangeError("out of memory");
  return grow.call(this, pages);
};

async function startPyodide(files) {
  const file = name => unpack(files[name]);
  const module = async name => {
    const text = await (await file(name)).text();
    return import("data:text/javascript," + encodeURIComponent(text));
  };
  self.fetch = async address => new Response((await file(String(address).split("/").pop())).body, {
    headers: {"Content-Type": "application/wasm"},
  });
  const [{loadPyodide}, engine, lock] = await Promise.all([
    module("pyodide.mjs"), module("pyodide.asm.mjs"), file("pyodide-lock.json"),
  ]);
  postMessage({progress: 0.45});
  return loadPyodide({
    indexURL: "file:///pyodide/",
    createPyodideModule: engine.default,
    lockFileContents: await lock.text(),
    stdin: () => null,
  });
}

async function start({files, fonts, lang}) {
  const began = performance.now();
  const pyodide = await startPyodide(files);
  postMessage({progress: 0.8});
  // Starting Python tells how fast this device is, and so how long code may fairly take.
  const seconds = Math.round(Math.min(10, Math.max(3, (performance.now() - began) / 1000)));
  const write = (path, bytes) => {
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, bytes);
  };
  for (const [path, text] of Object.entries(await unpack(files.ours).json())) write(path, bytesOf(text));
  for (const [face, font] of Object.entries(fonts)) {
    write(`/fonts/${face}`, new Uint8Array(await unpack(font).arrayBuffer()));
  }
  pyodide.pyimport("sys").path.append("/library");
  const answer = pyodide.pyimport("sweeplib.playground.session").serve(lang, setAlarm, seconds);
  pyodide.setInterruptBuffer(alarm);
  onmessage = ({data}) => postMessage({reply: JSON.parse(answer(JSON.stringify(data)))});
  postMessage({reply: {}});
}

onmessage = ({data}) => start(data).catch(error => postMessage({failure: String(error)}));

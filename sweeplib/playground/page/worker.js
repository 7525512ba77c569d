// The worker in which Python runs. Its first message brings the files, and each later one is a
// request for session.py, which describes the messages. This runs after unpack.js.

const SIGINT = 2;
const POLLS_PER_CLOCK_READING = 16;  // the clock is slow to read
const REPEAT_INTERRUPT_MS = 500;
const MIN_LIMIT_SECONDS = 3;
const MAX_LIMIT_SECONDS = 10;
const MAX_MEMORY_BYTES = 600e6;
const WASM_PAGE_BYTES = 65536;

let deadline = Infinity;
let pollCount = 0;

// Python polls element 0 of this, and raises KeyboardInterrupt when it reads SIGINT. It takes
// the place of a SharedArrayBuffer, which a page opened from disk cannot have.
const interruptBuffer = {
  get 0() {
    pollCount++;
    if (pollCount % POLLS_PER_CLOCK_READING !== 0 || performance.now() < deadline) return 0;
    deadline = performance.now() + REPEAT_INTERRUPT_MS;  // in case the code catches this one
    return SIGINT;
  },
  set 0(_) {},
};

// Python calls this to be interrupted after that many seconds, or with 0 to cancel the alarm.
function setAlarm(seconds) {
  if (seconds === 0) {
    deadline = Infinity;
  } else {
    deadline = performance.now() + 1000 * seconds;
    postMessage({limitSeconds: seconds});
  }
}

// A list that grows for ever gets a MemoryError, long before a tablet would close the tab.
function limitMemory() {
  const originalGrow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * WASM_PAGE_BYTES > MAX_MEMORY_BYTES) {
      throw new RangeError("out of memory");
    }
    return originalGrow.call(this, pages);
  };
}

async function importPacked(packedModule) {
  const text = await unpack(packedModule).text();
  return import("data:text/javascript," + encodeURIComponent(text));
}

async function startPyodide(files) {
  // Pyodide fetches its other files. They come from the page, never from the network.
  self.fetch = async url => {
    const filename = String(url).split("/").pop();
    const headers = {"Content-Type": "application/wasm"};
    return new Response(unpack(files[filename]).body, {headers});
  };
  const [loader, engine, lockFile] = await Promise.all([
    importPacked(files["pyodide.mjs"]),
    importPacked(files["pyodide.asm.mjs"]),
    unpack(files["pyodide-lock.json"]).text(),
  ]);
  postMessage({progress: 0.45});
  return withoutTrampoline(() => loader.loadPyodide({
    indexURL: "file:///pyodide/",
    createPyodideModule: engine.default,
    lockFileContents: lockFile,
    stdin: () => null,
  }));
}

// Pyodide calls C functions through a small WebAssembly module of its own, the trampoline, which
// Safari in iPadOS 18 compiles wrongly: the tab crashes. If it cannot make that module, Pyodide
// uses JavaScript instead. An iPad says that it is a Mac, so every browser is treated alike.
async function withoutTrampoline(load) {
  const originalModule = WebAssembly.Module;
  WebAssembly.Module = new Proxy(originalModule, {
    construct(target, [bytes]) {
      const isTrampoline = new TextDecoder().decode(bytes).includes("trampoline_call");
      if (isTrampoline) throw new WebAssembly.CompileError("not used in this page");
      return new target(bytes);
    },
  });
  try {
    return await load();
  } finally {
    WebAssembly.Module = originalModule;
  }
}

function writeFile(pyodide, path, bytes) {
  const folder = path.slice(0, path.lastIndexOf("/"));
  pyodide.FS.mkdirTree(folder);
  pyodide.FS.writeFile(path, bytes);
}

// Writes the library, the lesson and the fonts into Pyodide's file system.
async function installFiles(pyodide, packedFileSystem, fonts) {
  const contentsByPath = await unpack(packedFileSystem).json();
  for (const [path, contents] of Object.entries(contentsByPath)) {
    writeFile(pyodide, path, latin1Bytes(contents));
  }
  for (const [face, packedFont] of Object.entries(fonts)) {
    const buffer = await unpack(packedFont).arrayBuffer();
    writeFile(pyodide, `/fonts/${face}`, new Uint8Array(buffer));
  }
}

async function start({files, fonts, lang}) {
  const startedAt = performance.now();
  const pyodide = await startPyodide(files);
  postMessage({progress: 0.8});
  // Python's start-up time shows how fast this device is, and so how long code may fairly take.
  const startSeconds = Math.round((performance.now() - startedAt) / 1000);
  const limitSeconds = Math.min(MAX_LIMIT_SECONDS, Math.max(MIN_LIMIT_SECONDS, startSeconds));

  await installFiles(pyodide, files.fileSystem, fonts);
  pyodide.pyimport("sys").path.append("/library");
  const pythonModule = pyodide.pyimport("sweeplib.playground.in_worker");
  const ifRestarted = json => postMessage({ifRestarted: JSON.parse(json)});
  const answer = pythonModule.start(lang, setAlarm, limitSeconds, ifRestarted);
  pyodide.setInterruptBuffer(interruptBuffer);
  onmessage = event => {
    const replyJson = answer(JSON.stringify(event.data));
    postMessage({reply: JSON.parse(replyJson)});
  };
  postMessage({reply: {}});
}

limitMemory();
onmessage = event => {
  start(event.data).catch(error => postMessage({failure: String(error)}));
};

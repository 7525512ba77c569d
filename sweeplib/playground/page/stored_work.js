// How students' work lies in localStorage. Every later release must go on reading these forms:
//
//   key                                    value
//   sweeplib-work PLACE FINGERPRINT NAME   {text, savedAt, downloadedText}, as JSON
//   sweeplib PATH NAME                     the text; this form is only read
//
// NAME is the file's path in the page, such as sketches/visits.py. FINGERPRINT, from tabs.py,
// tells what was handed out under that name. `text` is null if the student has gone back to that.
// PATH is the page's own. PLACE is too, except that all pages on the disk share one: a browser
// gives each new download of a page another name.

const IS_ON_WEB = location.protocol.startsWith("http");
const PLACE = IS_ON_WEB ? location.pathname : "disk";
const WORK_KEY = /^sweeplib-work (?<place>\S+) (?<fingerprint>\w+) (?<name>.+)$/s;
const PLAIN_TEXT_KEY = /^sweeplib (?<path>\/\S*) (?<name>.+)$/s;
// As in "playground (1).html". The program that opens the file may escape the brackets, or not.
const DOWNLOAD_NUMBER = /(%20)?(\(|%28)\d+(\)|%29)(?=\.\w+$)/;
const FUNCTION_DOCSTRING = /^def .*\n\s*"""([\s\S]*?)"""/gm;

// Returns {key, name} and either `fingerprint` or `path`, for each key that is this page's.
function storedEntries() {
  const entries = [];
  for (const key of Object.keys(localStorage).sort()) {
    const parts = (key.match(WORK_KEY) ?? key.match(PLAIN_TEXT_KEY))?.groups;
    if (!parts) continue;
    if (!IS_ON_WEB || (parts.place ?? parts.path) === PLACE) entries.push({key, ...parts});
  }
  return entries;
}

// Returns those entries that are of a file, each with the fields of its value.
function readAllWork() {
  return storedEntries().filter(entry => entry.name.endsWith(".py")).map(entry => {
    const value = localStorage.getItem(entry.key);
    return entry.fingerprint ? {...entry, ...JSON.parse(value)} : {...entry, text: value};
  });
}

function writeWork(file, {text, savedAt, downloadedText}) {
  const key = `sweeplib-work ${PLACE} ${file.fingerprint} ${file.name}`;
  localStorage.setItem(key, JSON.stringify({text, savedAt, downloadedText}));
}

function eraseAllWork() {
  for (const {key} of storedEntries()) localStorage.removeItem(key);
}

// Returns the work that the file's tab opens with, if there is any.
function findWorkOn(file, allWork) {
  const sameName = allWork.filter(work => work.name === file.name);
  const exact = sameName.find(work => work.fingerprint === file.fingerprint);
  if (exact) return exact;

  // Work with no fingerprint is taken if it was done in this page, or in another download of it.
  const withoutNumber = path => path.replace(DOWNLOAD_NUMBER, "");
  const candidates = sameName.filter(work => work.path && !statesAnotherTask(work.text, file));
  return candidates.find(work => work.path === location.pathname)
    ?? candidates.find(work => withoutNumber(work.path) === withoutNumber(location.pathname));
}

// An exercise's task is its function's docstring, which the student may have kept or deleted.
function statesAnotherTask(text, file) {
  if (!file.isExercise) return false;
  const docstrings = [...text.matchAll(FUNCTION_DOCSTRING)].map(([, docstring]) => docstring);
  const withoutSpaces = words => words.replace(/\s+/g, "");
  const handedOut = withoutSpaces(file.text);
  return docstrings.length > 0 && !docstrings.some(each => handedOut.includes(withoutSpaces(each)));
}

// Downloads a student's code: that of a tab, or earlier work that no tab shows. Two dialogs list
// such work, one to find it again and one to take it away before the next student starts.
// It uses the variables of main.js, and saves files with export/viewer/save.js.

// `file` is one of the page's, or from `fileOfWork`.
function downloadFilename(file, code) {
  return filenameWithName(file.stem, file.isExercise ? nameInCode(code) : "");
}

// Describes the file that stored work was done on, as tabs.py would. It may have no tab any more.
function fileOfWork({name}) {
  const stem = name.split("/").at(-1).replace(/\.py$/, "");
  return {stem, isExercise: !name.startsWith("sketches/")};
}

function downloadCode(file, code) {
  downloadBlob(new Blob([code], {type: "text/x-python"}), downloadFilename(file, code));
}

// It waits for Python only if a ★ control has been used that has yet to change the code.
async function downloadTab(file) {
  starPanel.finishTyping();
  if (file.isExercise) {
    const name = await askName(file.stem, codeStore.text(file));
    if (!name) return;
    writeName(file, name);
  }
  if (requestQueue.waitingStars(file.name).length > 0) await requestQueue.finishRunning();
  downloadCode(file, codeStore.text(file));
  codeStore.markDownloaded(file);
  updateWorkStatus();
}

function writeName(file, name) {
  const code = codeStore.text(file);
  if (editor && file === currentFile) {
    const wasChecked = exercisePanel.isChecked(file, code);
    editor.replaceText(codeWithName(code, name));
    // Otherwise the box would say that the code has changed.
    if (wasChecked && editor.text !== code) checkExercise();
  } else {
    codeStore.save(file, codeWithName(code, name));
  }
}

async function downloadEarlierWork(work) {
  const file = fileOfWork(work);
  let code = work.text;
  if (file.isExercise) {
    const name = await askName(file.stem, code);
    if (!name) return;
    code = codeWithName(code, name);
  }
  downloadCode(file, code);
}

// Returns an item of a dialog's list. `actions` has a function for each button's label.
function makeWorkItem(filename, detail, actions) {
  const about = makeElement("span", {}, makeElement("code", {translate: false}, filename), detail);
  const buttons = Object.entries(actions).map(([label, onclick]) => {
    return makeElement("button", {type: "button", ariaLabel: `${label}: ${filename}`, onclick}, label);
  });
  return makeElement("li", {}, about, ...buttons);
}

function makeTabItem(file) {
  const download = async () => {
    await downloadTab(file);
    item.replaceWith(makeTabItem(file));
  };
  const filename = downloadFilename(file, codeStore.text(file));
  const state = strings[codeStore.downloadState(file)];
  const item = makeWorkItem(filename, state, {[strings.downloadNow]: download});
  return item;
}

function makeEarlierWorkItem(work, moreActions = {}) {
  const format = {dateStyle: "medium", timeStyle: "short"};
  const lang = document.documentElement.lang;
  const time = work.savedAt ? new Date(work.savedAt).toLocaleString(lang, format) : "";
  const actions = {...moreActions, [strings.downloadNow]: () => downloadEarlierWork(work)};
  return makeWorkItem(downloadFilename(fileOfWork(work), work.text), time, actions);
}

function showEarlierWork() {
  const dialog = byId("earlier-dialog");
  const items = codeStore.earlierWork.map(work => {
    const file = files.find(each => each.name === work.name);
    if (!file || !editor) return makeEarlierWorkItem(work);
    const open = () => {
      dialog.close();
      openInTab(file, work.text, downloadFilename(file, work.text));
    };
    return makeEarlierWorkItem(work, {[strings.openNow]: open});
  });
  dialog.querySelector("ul").replaceChildren(...items);
  dialog.showModal();
}

function offerDownloadsBeforeNewStudent() {
  const dialog = byId("new-student-dialog");
  const tabItems = files.filter(file => codeStore.isEdited(file)).map(makeTabItem);
  const earlierItems = codeStore.earlierWork.map(work => makeEarlierWorkItem(work));
  const items = [...tabItems, ...earlierItems];
  dialog.querySelector("ul").replaceChildren(...items);
  byId("work-to-erase").hidden = items.length === 0;
  byId("no-work-to-erase").hidden = items.length > 0;
  dialog.showModal();
}

// Loading the page again also empties Undo, the verdicts and Python's files.
function startAsNewStudent() {
  try {
    eraseAllWork();
    localStorage.removeItem(codeStore.lastOpenKey);
  } catch {
    // A browser that stores nothing has nothing to erase.
  }
  history.replaceState(null, "", location.href.split("#")[0]);
  location.reload();
}

// Says whether the open tab has been downloaded as it is now, and where earlier work is.
function updateWorkStatus() {
  const filename = downloadFilename(currentFile, codeStore.text(currentFile));
  menuItem("download").textContent = fillIn(strings.download, {filename});

  const state = codeStore.downloadState(currentFile);
  byId("download-state").textContent = state ? strings[state] : "";
  byId("download-state").dataset.state = state ?? "";

  const earlierWork = codeStore.earlierWork;
  menuItem("earlier").hidden = earlierWork.length === 0;
  const hasEarlierVersion = earlierWork.some(work => work.name === currentFile.name);
  byId("has-earlier").hidden = !hasEarlierVersion || codeStore.isEdited(currentFile);
}

byId("show-earlier").onclick = showEarlierWork;
byId("erase").onclick = startAsNewStudent;

// The File menu: downloading, opening and restoring code, saving the picture, and the licences.
// It uses the variables of main.js, and saves files with export/viewer/save.js.

const MAX_OPENED_FILE_BYTES = 1_000_000;
const MAX_NAME_IN_FILENAME = 40;
const CODE_FILENAME = /\.(py|txt|ipynb|pde)$/i;

function codeFilename(file) {
  return `${file.stem}.py`;
}

// An exercise is saved under the student's name too, such as my_loop_12_山田.py.
function downloadFilename(file) {
  const name = file.isExercise ? studentName.of(codeStore.text(file)) : "";
  const words = name.normalize("NFKC").match(/[\p{Letter}\p{Mark}\p{Number}-]+/gu) ?? [];
  const ending = [...words.join("_")].slice(0, MAX_NAME_IN_FILENAME).join("");
  return ending ? `${file.stem}_${ending}.py` : codeFilename(file);
}

function updateDownloadLabel() {
  byId("download").textContent = fillIn(strings.download, {filename: downloadFilename(currentFile)});
}

// It waits for Python only if a ★ control has been used that has yet to change the code.
async function downloadCode() {
  const file = currentFile;
  starPanel.finishTyping();
  if (file.isExercise) {
    const name = studentName.of(codeStore.text(file)) || await studentName.ask();
    if (!name) return;
    studentName.remember(name);
    writeName(file, name);
  }
  if (requestQueue.waitingStars(file.name).length > 0) await requestQueue.finishRunning();
  downloadBlob(new Blob([codeStore.text(file)], {type: "text/x-python"}), downloadFilename(file));
}

function writeName(file, name) {
  const code = codeStore.text(file);
  if (nameInCode(code)) return;
  if (editor && file === currentFile) {
    const wasChecked = exercisePanel.isChecked(file, code);
    editor.replaceText(codeWithName(code, name));
    if (wasChecked) checkExercise();  // or the box would say that the code has changed
  } else {
    codeStore.save(file, codeWithName(code, name));
  }
}

function restoreOriginalCode() {
  if (confirm(strings.confirmOriginal)) editor.replaceText(currentFile.text);
}

function pictureFilename(extension) {
  if (!pictureView.hasSteps) return `${currentFile.stem}.${extension}`;
  const stepNumber = String(pictureView.reply.player.index + 1).padStart(4, "0");
  return `${currentFile.stem}-${stepNumber}.${extension}`;
}

// Waits for the code to run, and saves its picture as "png" or "svg".
async function savePicture(extension) {
  const file = currentFile;
  await finishRunning();
  if (file !== currentFile || pictureCode !== codeStore.text(file)) {
    showNotice({message: file === currentFile ? strings.noPicture : strings.leftBeforeSaving});
    return;
  }
  showNotice(pictureView.reply.notices?.[0]);  // in the place of an earlier refusal
  // The picture and its name are taken before the next wait, as the step may change meanwhile.
  const svg = pictureView.copyAsSvg();
  const filename = pictureFilename(extension);
  const fontCss = await fontCssFor(pictureView.svg);
  if (extension === "png") {
    downloadBlob(await renderPngBlob(svg, fontCss), filename);
  } else {
    downloadBlob(new Blob([standaloneSvg(svg, fontCss)], {type: "image/svg+xml"}), filename);
  }
}

// Sends a file from the student's disk to Python, which decodes it for handleOpenFileReply.
async function openChosenFile(chosenFile) {
  if (!CODE_FILENAME.test(chosenFile.name)) {
    showFault({message: strings.notCode});
    return;
  }
  if (chosenFile.size > MAX_OPENED_FILE_BYTES) {
    showFault({message: strings.tooLarge});
    return;
  }
  const dataUrl = await readAsDataUrl(chosenFile);
  const [, base64 = ""] = dataUrl.split(",");  // an empty file's URL may have no comma
  requestQueue.addCommand({action: "open_file", base64, filename: chosenFile.name});
}

function handleOpenFileReply(reply, request) {
  if (reply.fault) {
    showFault(reply.fault);
    return;
  }
  const file = fileToReplace(request.filename, reply.isExercise);
  if (codeStore.isEdited(file) && codeStore.text(file) !== reply.text) {
    const question = fillIn(strings.confirmOpen, {tab: file.label, filename: request.filename});
    if (!confirm(question)) return;
  }
  location.hash = addressOf(file);
  showFileNamedByAddress();
  editor.replaceText(reply.text);
}

// Returns the page's file whose tab takes the opened text. The name decides. Where it names no
// tab, or several, an exercise goes to an exercise's tab and a sketch to a sketch's, if possible.
function fileToReplace(filename, isExercise) {
  const exactMatch = files.find(file => codeFilename(file) === filename);
  if (exactMatch) return exactMatch;

  // Students and browsers add to a file's name, as in "my_loop (1).py". The longest match wins.
  const name = lettersAndDigits(filename.replace(CODE_FILENAME, ""));
  const matches = files.filter(file => name.includes(lettersAndDigits(file.stem)));
  matches.sort((first, second) => second.stem.length - first.stem.length);
  const candidates = matches.length > 0 ? matches : [currentFile, ...files];
  return candidates.find(file => file.isExercise === isExercise) ?? candidates[0];
}

// "My Loop" and "my_loop" both give "myloop".
function lettersAndDigits(name) {
  return name.normalize("NFKC").toLowerCase().replace(/[^\p{Letter}\p{Number}]/gu, "");
}

function closeMenuAndFocusIt() {
  const menu = byId("menu");
  if (menu.open) menu.firstElementChild.focus();
  menu.open = false;
}

function closeMenuIfOutside(event) {
  const menu = byId("menu");
  if (!menu.contains(event.target)) menu.open = false;
}

// An address such as #original names a tab. If an item of the menu has that id too, the browser
// opens the menu and gives that item the focus.
function closeMenuIfOpenedByAddress() {
  if (document.activeElement.matches("#menu :target")) byId("menu").open = false;
}

function connectMenuItem(id, action) {
  byId(id).onclick = () => {
    closeMenuAndFocusIt();
    action();
  };
}

connectMenuItem("download", downloadCode);
connectMenuItem("open", () => byId("chooser").click());
connectMenuItem("original", restoreOriginalCode);
connectMenuItem("save-png", () => savePicture("png"));
connectMenuItem("save-svg", () => savePicture("svg"));
connectMenuItem("about", () => byId("licences").showModal());

byId("chooser").onchange = async event => {
  const chooser = event.target;
  const [chosenFile] = chooser.files;
  if (chosenFile) await openChosenFile(chosenFile);
  chooser.value = "";  // so that the same file can be chosen again
};
byId("menu").addEventListener("keydown", event => {
  if (event.key === "Escape") closeMenuAndFocusIt();
});
byId("menu").ontoggle = closeMenuIfOpenedByAddress;
addEventListener("pointerdown", closeMenuIfOutside);
addEventListener("focusin", closeMenuIfOutside);

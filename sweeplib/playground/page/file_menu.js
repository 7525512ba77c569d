// The File menu: opening and restoring code, saving the picture, and the licences. Its items for
// downloading code are in downloads.js.
// It uses the variables of main.js, and saves files with export/viewer/save.js.

const MAX_OPENED_FILE_BYTES = 1_000_000;
const CODE_FILENAME = /\.(py|txt|ipynb|pde)$/i;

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
    showRefusal({message: strings.notCode});
    return;
  }
  if (chosenFile.size > MAX_OPENED_FILE_BYTES) {
    showRefusal({message: strings.tooLarge});
    return;
  }
  const dataUrl = await readAsDataUrl(chosenFile);
  const [, base64 = ""] = dataUrl.split(",");  // an empty file's URL may have no comma
  requestQueue.addCommand({action: "open_file", base64, filename: chosenFile.name});
}

function handleOpenFileReply(reply, request) {
  showRefusal(reply.fault);
  if (reply.fault) return;
  openInTab(fileToReplace(request.filename, reply.isExercise), reply.text, request.filename);
}

// Puts the text, which is that of `filename`, into the file's tab. It asks before work is replaced.
function openInTab(file, text, filename) {
  if (codeStore.isEdited(file) && codeStore.text(file) !== text) {
    if (!confirm(fillIn(strings.confirmOpen, {tab: file.label, filename}))) return;
  }
  location.hash = addressOf(file);
  showFileNamedByAddress();
  editor.replaceText(text);
}

// Returns the page's file whose tab takes the opened text. The name decides. Where it names no
// tab, or several, an exercise goes to an exercise's tab and a sketch to a sketch's, if possible.
// But the open tab takes any such file if it is a program's.
function fileToReplace(filename, isExercise) {
  const exactMatch = files.find(file => `${file.stem}.py` === filename);
  if (exactMatch) return exactMatch;

  // Students and browsers add to a file's name, as in "my_loop (1).py". The longest match wins.
  const name = lettersAndDigits(filename.replace(CODE_FILENAME, ""));
  const matches = files.filter(file => name.includes(lettersAndDigits(file.stem)));
  matches.sort((first, second) => second.stem.length - first.stem.length);
  if (matches.length === 0 && currentFile.isProgram) return currentFile;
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

// The items have names, and no ids. A tab's address, such as #original, could name an id too, and
// the browser would then open the menu to show that item.
function menuItem(name) {
  return byId("menu").querySelector(`[name="${name}"]`);
}

function connectMenuItem(name, action) {
  menuItem(name).onclick = () => {
    closeMenuAndFocusIt();
    action();
  };
}

connectMenuItem("download", () => downloadTab(currentFile));
connectMenuItem("open", () => byId("chooser").click());
connectMenuItem("earlier", showEarlierWork);
connectMenuItem("original", restoreOriginalCode);
connectMenuItem("new-student", offerDownloadsBeforeNewStudent);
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
addEventListener("pointerdown", closeMenuIfOutside);
addEventListener("focusin", closeMenuIfOutside);

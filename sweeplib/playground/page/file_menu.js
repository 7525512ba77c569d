// The File menu: downloading, opening and restoring code, saving the picture, and the licences.
// It uses the variables of main.js, and saves files with export/viewer/save.js.

const MAX_OPENED_FILE_BYTES = 1_000_000;
const CODE_FILENAME = /\.(py|txt|ipynb|pde)$/i;

function downloadCode() {
  const blob = new Blob([codeStore.text(currentFile)], {type: "text/x-python"});
  downloadBlob(blob, `${currentFile.stem}.py`);
}

function restoreOriginalCode() {
  if (confirm(strings.confirmOriginal)) editor.replaceText(currentFile.text);
}

function pictureFilename(extension) {
  if (!pictureView.hasSteps) return `${currentFile.stem}.${extension}`;
  const stepNumber = String(player.index + 1).padStart(4, "0");
  return `${currentFile.stem}-${stepNumber}.${extension}`;
}

// These two take the picture and its name before they wait, as the step may change meanwhile.
async function savePng() {
  const svg = pictureView.svg;
  const filename = pictureFilename("png");
  const fontCss = await fontCssFor(svg);
  downloadBlob(await renderPngBlob(svg, fontCss), filename);
}

async function saveSvg() {
  const svg = pictureView.svg;
  const filename = pictureFilename("svg");
  const fontCss = await fontCssFor(svg);
  downloadBlob(new Blob([standaloneSvg(svg, fontCss)], {type: "image/svg+xml"}), filename);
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
  location.hash = addressOf(file);
  showFileNamedByAddress();
  editor.replaceText(reply.text);
}

// Returns the page's file whose tab takes the opened text. A file of exactly the same name comes
// first. Otherwise an exercise goes to an exercise's tab, and a sketch to a sketch's, if possible.
function fileToReplace(filename, isExercise) {
  const exactMatch = files.find(file => `${file.stem}.py` === filename);
  if (exactMatch) return exactMatch;

  const sameKind = [currentFile, ...files].filter(file => file.isExercise === isExercise);
  if (sameKind.length === 0) return currentFile;

  // Students and browsers add to a file's name, as in "my_loop (1).py". The longest match wins.
  const matches = sameKind.filter(file => filename.toLowerCase().includes(file.stem.toLowerCase()));
  matches.sort((first, second) => second.stem.length - first.stem.length);
  return matches[0] ?? sameKind[0];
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

function connectMenuItem(id, action) {
  byId(id).onclick = () => {
    closeMenuAndFocusIt();
    action();
  };
}

connectMenuItem("download", downloadCode);
connectMenuItem("open", () => byId("chooser").click());
connectMenuItem("original", restoreOriginalCode);
connectMenuItem("save-png", savePng);
connectMenuItem("save-svg", saveSvg);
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

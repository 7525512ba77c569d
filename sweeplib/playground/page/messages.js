// Fills the page's boxes of text: faults, printed output and progress.
// It uses the variables of main.js.

const MAX_OUTPUT_CHARACTERS = 20_000;
const FLASH_MS = 2000;

let faultOfCode = null;

// A fault is an error in the student's code. With none, the box is hidden.
function showFault(fault) {
  faultOfCode = fault;
  fillMessageBox(byId("fault"), fault);
}

// Says why a typed value or a chosen file was not taken. Once one is, the box is the code's again.
function showRefusal(refusal) {
  fillMessageBox(byId("fault"), refusal ?? faultOfCode);
}

// A notice has the fields of a fault, and is about a line that has no effect.
function showNotice(notice) {
  fillMessageBox(byId("notice"), notice);
}

// A box that says the same is left alone, or a screen reader would read it at every frame.
function fillMessageBox(box, fault) {
  box.hidden = !fault;
  if (!fault || box.dataset.fault === JSON.stringify(fault)) return;
  box.dataset.fault = JSON.stringify(fault);
  box.replaceChildren(makeElement("span", {}, fault.message));
  if (fault.line) {
    const onclick = () => editor.goToLine(fault.line);
    box.prepend(makeElement("button", {onclick}, fault.lineLabel));
  }
}

function replaceOutput(text) {
  const output = byId("output");
  output.textContent = text.slice(-MAX_OUTPUT_CHARACTERS);
  output.hidden = text === "";
  output.scrollTop = 0;
}

function appendOutput(text) {
  if (text === "") return;
  const output = byId("output");
  output.textContent = (output.textContent + text).slice(-MAX_OUTPUT_CHARACTERS);
  output.hidden = false;
  output.scrollTop = output.scrollHeight;
}

// Draws the eye to the line that says where work is kept, or that it cannot be.
function flashKeptNote() {
  const note = byId("kept").hidden ? byId("unkept") : byId("kept");
  const colors = {backgroundColor: ["var(--visited-tint)", "transparent"]};
  note.animate(colors, {duration: FLASH_MS, easing: "ease-in"});
}

// `fraction` is how far Python has got with starting, from 0 to 1.
function showProgress(fraction) {
  byId("loading").hidden = fraction === 1;
  byId("progress").value = fraction;
  byId("player").inert = fraction < 1;
}

function showStartFailure(error) {
  byId("loading").hidden = true;
  showFault({message: `${strings.cannotStart} (${error})`});
}

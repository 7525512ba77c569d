// The student's name or seat number, which goes on the line "# name:" of an exercise and into the
// name of its download. It is kept nowhere but in that line, as the next student may share the
// browser. marking/starter.py reads the line, by the same pattern.

const NAME_LINE = /^([^\S\n]*#[^\S\n]*(?:name|名前)[^\S\n]*[:：])(.*)/gim;
const MAX_NAME_IN_FILENAME = 40;

// Shows the name that a download of this code will carry, for the student to confirm, give or
// change. Returns a promise of the name, or of "" if the student cancels.
function askName(stem, code) {
  const dialog = byId("ask-name");
  const field = byId("student-name");
  field.value = nameInCode(code);
  field.oninput = () => {
    const filename = filenameWithName(stem, field.value);
    byId("name-in-filename").textContent = fillIn(data.strings.savedAs, {filename});
  };
  field.oninput();
  dialog.showModal();
  field.select();
  return new Promise(resolve => {
    dialog.onsubmit = () => resolve(field.value.replace(/\p{Control}/gu, " ").trim());
    dialog.oncancel = () => resolve("");
    byId("cancel-name").onclick = () => {
      dialog.close();
      resolve("");
    };
  });
}

// Returns "" if there is none.
function nameInCode(code) {
  const names = [...code.matchAll(NAME_LINE)].map(([, , name]) => name.trim());
  return names.find(name => name !== "") ?? "";
}

// Writes the name on the first name line. Code that has none gets one.
function codeWithName(code, name) {
  if (nameInCode(code) === name) return code;
  const [line] = code.matchAll(NAME_LINE);
  if (!line) return `${data.strings.nameLine} ${name}\n${code}`;
  const [wholeLine, label] = line;
  return `${code.slice(0, line.index)}${label} ${name}${code.slice(line.index + wholeLine.length)}`;
}

// Returns a name such as my_loop_12_山田.py.
function filenameWithName(stem, name) {
  const words = name.normalize("NFKC").match(/[\p{Letter}\p{Mark}\p{Number}-]+/gu) ?? [];
  const ending = [...words.join("_")].slice(0, MAX_NAME_IN_FILENAME).join("");
  return ending ? `${stem}_${ending}.py` : `${stem}.py`;
}

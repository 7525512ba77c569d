// The student's name or seat number, which goes on the line "# name:" of an exercise.
// marking/starter.py reads that line, by the same pattern.

const NAME_LINE = /^([^\S\n]*#[^\S\n]*(?:name|名前)[^\S\n]*[:：])(.*)/gim;

class StudentName {
  storageKey = `sweeplib ${location.pathname} student name`;
  remembered = "";

  constructor() {
    try {
      this.remembered = localStorage.getItem(this.storageKey) ?? "";
    } catch {
      // It is then asked for once in each visit.
    }
    byId("cancel-name").onclick = () => byId("ask-name").close();
  }

  // The name in the code comes first, so that a student can correct it there. "" if there is none.
  of(code) {
    return nameInCode(code) || this.remembered;
  }

  remember(name) {
    this.remembered = name;
    try {
      localStorage.setItem(this.storageKey, name);
    } catch {
      // The name is still in the code.
    }
  }

  // Returns a promise of the name, or of "" if the student cancels.
  ask() {
    const dialog = byId("ask-name");
    dialog.showModal();
    return new Promise(resolve => {
      dialog.onsubmit = () => {
        resolve(byId("student-name").value.replace(/[\s\p{Control}]+/gu, " ").trim());
      };
      dialog.onclose = () => resolve("");
    });
  }
}

function nameInCode(code) {
  const names = [...code.matchAll(NAME_LINE)].map(([, , name]) => name.trim());
  return names.find(name => name !== "") ?? "";
}

// Fills in the first name line. Code that has none, such as that of an earlier release, gets one.
function codeWithName(code, name) {
  const [line] = code.matchAll(NAME_LINE);
  if (!line) return `${data.strings.nameLine} ${name}\n${code}`;
  const [wholeLine, label] = line;
  return `${code.slice(0, line.index)}${label} ${name}${code.slice(line.index + wholeLine.length)}`;
}

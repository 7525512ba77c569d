// The student's text of each file, kept in the browser whenever it differs from the original.

class Work {
  texts = new Map();
  refused = new Set();  // what the browser has not kept

  // onKept(boolean) hears whether the browser keeps the work; onElsewhere(file), of another tab's edit.
  constructor(files, onKept, onElsewhere) {
    this.onKept = onKept;
    this.attempt(files, () => {
      for (const file of files) this.texts.set(file, localStorage.getItem(this.key(file)));
      localStorage.setItem("sweeplib", "");  // some browsers can read, but not write
    });
    addEventListener("storage", event => {
      const file = files.find(each => this.key(each) === event.key);
      if (!file) return;
      this.texts.set(file, event.newValue);
      onElsewhere(file);
    });
  }

  key(file) {
    return `sweeplib ${location.pathname} ${file.name}`;
  }

  text(file) {
    return this.texts.get(file) ?? file.text;
  }

  isEdited(file) {
    return this.text(file) !== file.text;
  }

  keep(file, text) {
    if (text === this.text(file)) return;  // writing another tab's edit back would undo its next
    this.texts.set(file, text);
    this.attempt(file, () => {
      if (this.isEdited(file)) localStorage.setItem(this.key(file), text);
      else localStorage.removeItem(this.key(file));
    });
  }

  attempt(what, action) {
    try {
      action();
      this.refused.delete(what);
    } catch {
      this.refused.add(what);
    }
    this.onKept(!this.refused.size);
  }
}

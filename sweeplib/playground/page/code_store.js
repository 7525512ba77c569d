// The student's text of each file. It is saved in localStorage whenever it differs from the
// original, which is file.text. So is the name of the file that was open last.

class CodeStore {
  texts = new Map();         // by file; null or absent for a file that has no saved text
  unsavedFiles = new Set();  // files whose latest text the browser refused to store
  failedAtStart = false;
  lastOpenName = null;       // of the file that was open when the page was last used

  // onSaveStatus(isAllSaved) is called after each use of localStorage.
  // onExternalEdit(file) is called when another tab of the browser has changed a file.
  constructor(files, {onSaveStatus, onExternalEdit}) {
    this.onSaveStatus = onSaveStatus;
    try {
      for (const file of files) this.texts.set(file, localStorage.getItem(this.storageKey(file)));
      this.lastOpenName = localStorage.getItem(this.lastOpenKey);
      localStorage.setItem("sweeplib", "");  // some browsers can read, but not write
    } catch {
      this.failedAtStart = true;
    }
    this.reportSaveStatus();

    addEventListener("storage", event => {
      const editedFile = files.find(file => this.storageKey(file) === event.key);
      if (!editedFile) return;
      this.texts.set(editedFile, event.newValue);
      onExternalEdit(editedFile);
    });
  }

  // Students' work is stored under these keys, so they must never change.
  storageKey(file) {
    return `sweeplib ${location.pathname} ${file.name}`;
  }

  get lastOpenKey() {
    return `sweeplib ${location.pathname} last open`;
  }

  rememberOpenFile(file) {
    try {
      localStorage.setItem(this.lastOpenKey, file.name);
    } catch {
      // No work is lost, and `save` reports it if some would be.
    }
  }

  text(file) {
    return this.texts.get(file) ?? file.text;
  }

  isEdited(file) {
    return this.text(file) !== file.text;
  }

  save(file, text) {
    // Another tab's edit comes here too, by way of the editor. Writing it back could undo that
    // tab's next edit.
    if (text === this.text(file)) return;
    this.texts.set(file, text);
    try {
      if (this.isEdited(file)) {
        localStorage.setItem(this.storageKey(file), text);
      } else {
        localStorage.removeItem(this.storageKey(file));
      }
      this.unsavedFiles.delete(file);
    } catch {
      this.unsavedFiles.add(file);
    }
    this.reportSaveStatus();
  }

  reportSaveStatus() {
    this.onSaveStatus(!this.failedAtStart && this.unsavedFiles.size === 0);
  }
}

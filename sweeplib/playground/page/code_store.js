// The student's text of each file, which is saved at every change by stored_work.js. What was
// handed out is file.text. The store also remembers which file was open last.

class CodeStore {
  workByFile = new Map();    // {text, savedAt, downloadedText}; undefined for an untouched file
  otherWork = [];            // all else that is stored, such as work on a tab that is gone
  unsavedFiles = new Set();  // files whose latest text the browser refused to store
  failedAtStart = false;
  lastOpenName = null;       // of the file that was open when this page was last used

  // onSaveStatus(isAllSaved) is called after each use of localStorage.
  // onExternalChange() is called when another tab of the browser has changed what is stored.
  constructor(files, {onSaveStatus, onExternalChange}) {
    this.files = files;
    this.onSaveStatus = onSaveStatus;
    this.lastOpenKey = `sweeplib-last-open ${files.map(file => file.fingerprint).join()}`;
    try {
      this.load();
      this.lastOpenName = localStorage.getItem(this.lastOpenKey);
      localStorage.setItem("sweeplib", "");  // some browsers can read, but not write
    } catch {
      this.failedAtStart = true;
    }
    this.reportSaveStatus();

    addEventListener("storage", () => {
      this.load();
      onExternalChange();
    });
  }

  load() {
    const allWork = readAllWork();
    for (const file of this.files) {
      if (!this.unsavedFiles.has(file)) this.workByFile.set(file, findWorkOn(file, allWork));
    }
    this.otherWork = allWork.filter(work => {
      const isOfTab = file => file.name === work.name && file.fingerprint === work.fingerprint;
      return work.text !== null && !this.files.some(isOfTab);
    });
  }

  // The stored work that no tab shows, the newest first.
  get earlierWork() {
    const isShown = work => {
      return this.files.some(file => file.name === work.name && this.text(file) === work.text);
    };
    const hidden = this.otherWork.filter(work => !isShown(work));
    return hidden.sort((first, second) => (second.savedAt ?? 0) - (first.savedAt ?? 0));
  }

  rememberOpenFile(file) {
    try {
      localStorage.setItem(this.lastOpenKey, file.name);
    } catch {
      // No work is lost, and `save` reports it if some would be.
    }
  }

  text(file) {
    return this.workByFile.get(file)?.text ?? file.text;
  }

  isEdited(file) {
    return this.text(file) !== file.text;
  }

  // Returns the name of one of the page's strings, or null if there is nothing to download.
  downloadState(file) {
    const downloadedText = this.workByFile.get(file)?.downloadedText;
    if (!this.isEdited(file)) return null;
    if (downloadedText === undefined) return "notDownloaded";
    return downloadedText === this.text(file) ? "downloaded" : "changedSinceDownload";
  }

  save(file, text) {
    // Another tab's edit comes here too, by way of the editor. Writing it back could undo that
    // tab's next edit.
    if (text === this.text(file)) return;
    this.update(file, {text: text === file.text ? null : text, savedAt: Date.now()});
  }

  markDownloaded(file) {
    if (this.isEdited(file)) this.update(file, {downloadedText: this.text(file)});
  }

  update(file, changedFields) {
    const work = {...this.workByFile.get(file), ...changedFields};
    this.workByFile.set(file, work);
    try {
      writeWork(file, work);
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

// The code editor: CodeMirror, set up for a beginner's Python, and the row of buttons above it.
// Each file has its own text, scroll position and undo history.

const FAULT_DELAY_MS = 1500;
const LONGEST_UNWRAPPED_LINE = 30;  // characters; a line this short needs no hanging indent
const HANGING_INDENT = 2;           // characters
const SCROLL_MARGIN_PIXELS = 60;

class CodeEditor {
  file = null;
  savedViews = new Map();  // by file: {state, scroll} as it was when the student left it
  typedAt = -Infinity;     // the time of the latest change, if that change was typed
  faultTimer = null;

  // `cm` holds all of CodeMirror's exports.
  // onEdit(text, isTyped) is called after every change, and onRunKey() for Ctrl+Enter.
  constructor(cm, parent, {onEdit, onRunKey}) {
    this.cm = cm;
    this.onEdit = onEdit;
    this.onRunKey = onRunKey;
    this.faultMarks = new cm.Compartment();
    this.highlightMarks = new cm.Compartment();
    this.extensions = this.makeExtensions();
    parent.replaceChildren();
    this.view = new cm.EditorView({parent});
    this.connectButtons();
    new ResizeObserver(() => this.keepCaretInView()).observe(parent);
  }

  makeExtensions() {
    const cm = this.cm;
    const fullWidthSpaces = new cm.MatchDecorator({
      regexp: /\u3000/g,
      decoration: cm.Decoration.mark({class: "wide-space"}),
    });
    const runKey = {
      key: "Mod-Enter",
      run: () => {
        this.onRunKey();
        return true;  // the key has been handled
      },
    };
    return [
      cm.lineNumbers(),
      cm.history(),
      cm.highlightSpecialChars(),
      cm.highlightActiveLineGutter(),
      cm.python(),
      cm.indentUnit.of("    "),
      cm.indentOnInput(),
      cm.bracketMatching(),
      cm.syntaxHighlighting(cm.classHighlighter),
      cm.EditorView.decorations.of(view => fullWidthSpaces.createDeco(view)),
      cm.EditorView.lineWrapping,
      cm.EditorView.decorations.compute(["doc"], state => this.hangingIndents(state.doc)),
      cm.keymap.of([runKey, cm.indentWithTab, ...cm.defaultKeymap, ...cm.historyKeymap]),
      cm.EditorView.contentAttributes.of({
        "aria-label": data.strings.code,
        "aria-describedby": "leave",
        // Turning these off also turns off smart quotes.
        spellcheck: "false",
        autocorrect: "off",
        autocapitalize: "off",
      }),
      cm.EditorView.updateListener.of(update => this.handleUpdate(update)),
      this.faultMarks.of([]),
      this.highlightMarks.of([]),
    ];
  }

  connectButtons() {
    byId("undo").onclick = () => this.undo();
    byId("redo").onclick = () => this.redo();
    byId("outdent").onclick = () => this.cm.indentLess(this.view);
    byId("indent").onclick = () => this.cm.indentMore(this.view);
    for (const button of byId("symbols").children) {
      button.onclick = () => this.typeText(button.textContent);
    }
    // The buttons do not take the focus, so that a tablet's keyboard stays up.
    for (const button of byId("tools").querySelectorAll("button")) {
      button.onmousedown = event => event.preventDefault();
    }
  }

  handleUpdate(update) {
    if (!update.docChanged) return;
    const isTyped = update.transactions.some(
      transaction => transaction.isUserEvent("input") || transaction.isUserEvent("delete"),
    );
    clearTimeout(this.faultTimer);
    this.typedAt = isTyped ? performance.now() : -Infinity;
    this.updateUndoButtons();
    this.onEdit(this.text, isTyped);
  }

  get text() {
    return this.view.state.doc.toString();
  }

  get isComposing() {
    return this.view.composing;
  }

  // The file's undo history and scroll position come back, unless its text has changed since.
  showFile(file, text) {
    clearTimeout(this.faultTimer);
    if (this.file) {
      this.savedViews.set(this.file, {state: this.view.state, scroll: this.view.scrollSnapshot()});
    }
    this.file = file;
    const saved = this.savedViews.get(file);
    if (saved && saved.state.doc.toString() === text) {
      this.view.setState(saved.state);
      this.view.dispatch({effects: saved.scroll});
    } else {
      this.view.setState(this.cm.EditorState.create({doc: text, extensions: this.extensions}));
      this.view.scrollDOM.scrollTo(0, 0);
    }
    this.updateUndoButtons();
  }

  // Returns decorations that indent the rest of a wrapped line further than its start, so that
  // the blocks keep their shape.
  hangingIndents(doc) {
    const ranges = [];
    for (let lineNumber = 1; lineNumber <= doc.lines; lineNumber++) {
      const {from, text} = doc.line(lineNumber);
      if (text.length <= LONGEST_UNWRAPPED_LINE) continue;
      const [leadingSpaces] = text.match(/^ */);
      const style = `--indent: ${leadingSpaces.length + HANGING_INDENT}ch`;
      ranges.push(this.cm.Decoration.line({attributes: {style}}).range(from));
    }
    return this.cm.Decoration.set(ranges);
  }

  updateUndoButtons() {
    byId("undo").disabled = this.cm.undoDepth(this.view.state) === 0;
    byId("redo").disabled = this.cm.redoDepth(this.view.state) === 0;
  }

  undo() {
    this.cm.undo(this.view);
  }

  redo() {
    this.cm.redo(this.view);
  }

  // The messages below the editor take their room from it, and could hide the line being typed.
  keepCaretInView() {
    if (this.view.hasFocus) this.view.dispatch({scrollIntoView: true});
  }

  typeText(text) {
    this.view.dispatch(this.view.state.replaceSelection(text), {userEvent: "input"});
  }

  // Replaces only the part that differs, as one step of the undo history.
  replaceText(newText) {
    const oldText = this.text;
    if (newText === oldText) return;
    const shorterLength = Math.min(oldText.length, newText.length);
    let prefixLength = 0;
    while (prefixLength < shorterLength && oldText[prefixLength] === newText[prefixLength]) {
      prefixLength++;
    }
    let suffixLength = 0;
    while (
      suffixLength < shorterLength - prefixLength
      && oldText.at(-1 - suffixLength) === newText.at(-1 - suffixLength)
    ) {
      suffixLength++;
    }
    this.view.dispatch({
      changes: {
        from: prefixLength,
        to: oldText.length - suffixLength,
        insert: newText.slice(prefixLength, newText.length - suffixLength),
      },
      annotations: this.cm.isolateHistory.of("full"),
    });
  }

  // Returns that line, or the last one if the text has become shorter.
  lineAt(lineNumber) {
    const doc = this.view.state.doc;
    return doc.line(Math.min(lineNumber, doc.lines));
  }

  scrollToLine(lineNumber) {
    this.view.dispatch({effects: this.scrollEffect(this.lineAt(lineNumber))});
  }

  // Puts the caret at the end of the line, ready for typing.
  goToLine(lineNumber) {
    const line = this.lineAt(lineNumber);
    this.view.dispatch({effects: this.scrollEffect(line), selection: {anchor: line.to}});
    this.view.focus();
  }

  scrollEffect(line) {
    return this.cm.EditorView.scrollIntoView(line.from, {yMargin: SCROLL_MARGIN_PIXELS});
  }

  // Highlights one line and scrolls to it. With no line number, this removes the highlight.
  highlightLine(lineNumber) {
    if (lineNumber) {
      const decoration = this.cm.Decoration.line({class: "changed"});
      this.setMarks(this.highlightMarks, [decoration.range(this.lineAt(lineNumber).from)]);
      this.scrollToLine(lineNumber);
    } else if (this.view.dom.querySelector(".changed")) {
      this.setMarks(this.highlightMarks, []);
    }
  }

  // Marks the fault's line and puts its message below. With no fault, this removes the mark.
  markFault(fault) {
    clearTimeout(this.faultTimer);
    if (!fault?.line) {
      this.setMarks(this.faultMarks, []);
      return;
    }
    // A line that is still being typed is given a moment before it is called wrong.
    const delay = this.typedAt + FAULT_DELAY_MS - performance.now();
    if (delay > 0) {
      this.faultTimer = setTimeout(() => this.markFault(fault), delay);
      this.setMarks(this.faultMarks, []);
      return;
    }

    // The style sheet shows the message, so it adds no element to the text. CodeMirror reads what
    // was typed back from the elements, and beside a block widget it misses the line break.
    const attributes = {"data-message": fault.message};
    const decoration = this.cm.Decoration.line({class: "faulty", attributes});
    this.setMarks(this.faultMarks, [decoration.range(this.lineAt(fault.line).from)]);
  }

  // Replaces the decorations in a compartment. They move with the text until they are set again.
  setMarks(compartment, ranges) {
    const {Decoration, EditorView, StateField} = this.cm;
    const field = StateField.define({
      create: () => Decoration.set(ranges),
      update: (marks, transaction) => marks.map(transaction.changes),
      provide: ownField => EditorView.decorations.from(ownField),
    });
    this.view.dispatch({effects: compartment.reconfigure(field)});
  }
}

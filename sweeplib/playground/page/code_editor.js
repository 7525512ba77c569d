// CodeMirror, set up for a beginner's Python. Each file has its own text, place and undo history.

const QUIET_BEFORE_FAULT = 1500;

// The modules come in order, and each is pointed at those before it.
async function importAll(packed) {
  const addresses = {}, everything = {};
  const texts = await Promise.all(Object.values(packed).map(module => unpack(module).text()));
  Object.keys(packed).forEach((name, k) => {
    const imports = /^((?:import|export) .* from )['"](.+)['"]/gm;
    const linked = texts[k].replace(imports, (_, start, other) => `${start}"${addresses[other]}"`);
    addresses[name] = URL.createObjectURL(new Blob([linked], {type: "text/javascript"}));
  });
  for (const address of Object.values(addresses)) Object.assign(everything, await import(address));
  return everything;
}

class Editor {
  states = new Map();
  typedAt = -Infinity;

  // host.edited(text, isTyped) hears of every change, and host.run() of Ctrl+Enter.
  constructor(cm, parent, host) {
    this.cm = cm;
    this.marks = {fault: new cm.Compartment(), changed: new cm.Compartment()};
    const fullWidthSpaces = new cm.MatchDecorator({
      regexp: /\u3000/g, decoration: cm.Decoration.mark({class: "wide-space"}),
    });
    this.extensions = [
      cm.lineNumbers(), cm.history(), cm.highlightSpecialChars(), cm.highlightActiveLineGutter(),
      cm.python(), cm.indentUnit.of("    "), cm.indentOnInput(), cm.bracketMatching(),
      cm.syntaxHighlighting(cm.classHighlighter),
      cm.EditorView.decorations.of(view => fullWidthSpaces.createDeco(view)),
      cm.EditorView.lineWrapping, cm.EditorView.decorations.compute(["doc"], state => this.indents(state)),
      cm.keymap.of([
        {key: "Mod-Enter", run: () => (host.run(), true)},
        cm.indentWithTab, ...cm.defaultKeymap, ...cm.historyKeymap,
      ]),
      cm.EditorView.contentAttributes.of({
        "aria-label": data.words.code, "aria-describedby": "leave",
        spellcheck: "false", autocorrect: "off", autocapitalize: "off",  // and so no smart quotes
      }),
      cm.EditorView.updateListener.of(update => {
        if (!update.docChanged) return;
        const isTyped = update.transactions.some(t => t.isUserEvent("input") || t.isUserEvent("delete"));
        clearTimeout(this.faultTimer);
        this.typedAt = isTyped ? performance.now() : -Infinity;
        this.enableButtons();
        host.edited(this.text, isTyped);
      }),
      Object.values(this.marks).map(mark => mark.of([])),
    ];
    parent.replaceChildren();
    this.view = new cm.EditorView({parent});
    for (const button of byId("tools").querySelectorAll("button")) {
      const {command} = button.dataset;
      button.onmousedown = event => event.preventDefault();  // a tablet's keyboard stays up
      button.onclick = () => command ? cm[command](this.view) : this.type(button.textContent);
    }
  }

  get text() {
    return this.view.state.doc.toString();
  }

  get isComposing() {
    return this.view.composing;
  }

  open(file, text) {
    clearTimeout(this.faultTimer);
    if (this.file) this.states.set(this.file, [this.view.state, this.view.scrollSnapshot()]);
    const [state, scroll] = this.states.get(this.file = file) ?? [];
    const isKept = state?.doc.toString() === text;
    this.view.setState(isKept ? state : this.cm.EditorState.create({doc: text, extensions: this.extensions}));
    if (isKept) this.view.dispatch({effects: scroll});
    else this.view.scrollDOM.scrollTo(0, 0);
    this.enableButtons();
  }

  // The rest of a wrapped line hangs under its own indent, so that the blocks keep their shape.
  indents({doc}) {
    const marks = [];
    for (let number = 1; number <= doc.lines; number++) {
      const {from, text} = doc.line(number), style = `--indent: ${text.match(/^ */)[0].length + 2}ch`;
      if (text.length > 30) marks.push(this.cm.Decoration.line({attributes: {style}}).range(from));
    }
    return this.cm.Decoration.set(marks);
  }

  enableButtons() {
    byId("undo").disabled = !this.cm.undoDepth(this.view.state);
    byId("redo").disabled = !this.cm.redoDepth(this.view.state);
  }

  // After the use of a control the focus is not in the editor, which then hears no keys.
  undoKey(event) {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    this.cm[key === "y" || event.shiftKey ? "redo" : "undo"](this.view);
  }

  type(text) {
    this.view.dispatch(this.view.state.replaceSelection(text), {userEvent: "input"});
  }

  // Change only what differs, as one step of the history, and show where that is.
  rewrite(text) {
    const old = this.text, shorter = Math.min(old.length, text.length);
    if (text === old) return;
    let from = 0, tail = 0;
    while (from < shorter && old[from] === text[from]) from++;
    while (tail < shorter - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    this.view.dispatch({
      changes: {from, to: old.length - tail, insert: text.slice(from, text.length - tail)},
      annotations: this.cm.isolateHistory.of("full"),
    });
  }

  line(number) {
    const {doc} = this.view.state;
    return doc.line(Math.min(number, doc.lines));
  }

  reveal(number, andGo = false) {
    const {from, to} = this.line(number);
    this.view.dispatch({
      effects: this.cm.EditorView.scrollIntoView(from, {yMargin: 60}),
      selection: andGo ? {anchor: to} : undefined,
    });
    if (andGo) this.view.focus();
  }

  markChanged(number) {
    if (!number && !this.view.dom.querySelector(".changed")) return;
    const line = this.cm.Decoration.line({class: "changed"});
    this.mark("changed", number ? [line.range(this.line(number).from)] : []);
    if (number) this.reveal(number);
  }

  // A line that is still being typed is given a moment, before it is called wrong.
  markFault(fault) {
    clearTimeout(this.faultTimer);
    const wait = this.typedAt + QUIET_BEFORE_FAULT - performance.now();
    if (fault?.line && wait > 0) this.faultTimer = setTimeout(() => this.markFault(fault), wait);
    if (!fault?.line || wait > 0) return this.mark("fault", []);
    const {Decoration, WidgetType} = this.cm, {from, to} = this.line(fault.line);
    const widget = new class extends WidgetType {
      toDOM = () => make("div", {className: "fault-note"}, make("span", {}, fault.words));
    }();
    this.mark("fault", [
      Decoration.line({class: "faulty"}).range(from),
      Decoration.widget({widget, block: true, side: 1}).range(to),
    ]);
  }

  // Marks move with the text until they are set again.
  mark(name, ranges) {
    const {Decoration, EditorView, StateField} = this.cm;
    const field = StateField.define({
      create: () => Decoration.set(ranges),
      update: (marks, change) => marks.map(change.changes),
      provide: self => EditorView.decorations.from(self),
    });
    this.view.dispatch({effects: this.marks[name].reconfigure(field)});
  }
}

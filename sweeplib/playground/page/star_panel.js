// The panel with a control for each ★ parameter: a value that a sketch marks with a "# ★" comment.
// star_controls.py describes the controls, and rewrites the code when one is used.

class StarPanel {
  // For each control, {control, input, element}: its description from Python, its input from
  // star_inputs.js, and the two with a label. The key is all of the description but the value.
  entries = new Map();

  // onChange(star, change) gets a parameter's name, and {literal}, {text}, {add} or {tap}.
  // isWaiting(star) says whether such a change has yet to reach the code.
  // goToLine(lineNumber) moves the editor's caret.
  constructor({onChange, isWaiting, goToLine}) {
    this.onChange = (star, change) => {
      this.finishTyping();
      onChange(star, change);
    };
    this.isWaiting = isWaiting;
    this.goToLine = goToLine;
    this.boardInput = new BoardInput((star, cell) => this.onChange(star, {tap: cell}));
  }

  show({controls, board}) {
    this.updateEntries(controls);
    this.showValuesFromCode();
    byId("stars").hidden = controls.length === 0 && !board;
    byId("stars-hint").textContent = board ? data.strings.starsWithBoard : data.strings.stars;
    byId("tapping").hidden = !board;
    if (board) this.boardInput.show(board);
  }

  showValuesFromCode() {
    for (const {control, input} of this.entries.values()) {
      if (!this.isWaiting(control.name)) input.showValue(control.value, control);
    }
  }

  // Takes what has been typed into a field. On an iPad, a tap on a button does not leave the field.
  finishTyping() {
    for (const {input} of this.entries.values()) input.finishTyping?.();
  }

  // Drops what has been typed into a field and not yet taken. Returns whether there was any.
  cancelTyping() {
    const wasTyping = [...this.entries.values()].some(({input}) => input.cancelTyping?.());
    if (wasTyping) this.showValuesFromCode();
    return wasTyping;
  }

  // An input that is still needed is neither rebuilt nor moved, so it keeps its focus and its text.
  updateEntries(controls) {
    const oldEntries = this.entries;
    this.entries = new Map();
    for (const control of controls) {
      const key = JSON.stringify([control.name, control.kind, control.hint, control.choices]);
      const entry = oldEntries.get(key) ?? this.makeEntry(control);
      this.entries.set(key, {...entry, control});
    }
    for (const [key, {element}] of oldEntries) {
      if (!this.entries.has(key)) element.remove();
    }
    const container = byId("controls");
    for (const [i, {element}] of [...this.entries.values()].entries()) {
      const elementThere = container.children[i] ?? null;
      if (element !== elementThere) container.insertBefore(element, elementThere);
    }
  }

  makeEntry(control) {
    const onChange = change => this.onChange(control.name, change);
    const input = makeStarInput(control, onChange, this.goToLine);
    return {input, element: this.withLabel(control, input)};
  }

  withLabel(control, input) {
    const label = makeElement("div", {className: "label", title: control.hint});
    label.append(makeElement("code", {}, control.name), control.meaning);
    const group = makeElement("div", {role: "group", ariaLabel: control.name}, ...input.elements);
    group.className = `control ${control.kind}`;
    return makeElement("div", {}, label, group);
  }
}

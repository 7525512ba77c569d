// The panel with a control for each ★ parameter: a value that a sketch marks with a "# ★" comment.
// star_controls.py describes the controls, and rewrites the code when one is used.

class StarPanel {
  controls = [];  // the descriptions from Python
  inputs = [];    // for each of those, its {elements, showValue}
  layout = "";    // all that the panel was built from, except the values

  // onChange(star, change) gets a parameter's name, and {literal}, {text}, {add} or {tap}.
  // goToLine(lineNumber) moves the editor's caret.
  constructor({onChange, goToLine}) {
    this.onChange = onChange;
    this.goToLine = goToLine;
    this.boardInput = new BoardInput((star, cell) => onChange(star, {tap: cell}));
  }

  // The inputs are rebuilt only when more than their values has changed, so that the focus stays.
  show({controls, board}) {
    const layerNames = board ? board.layers.map(layer => layer.name) : [];
    const layout = JSON.stringify([
      controls.map(({name, kind, hint, choices}) => [name, kind, hint, choices]),
      layerNames,
    ]);
    if (layout !== this.layout) {
      this.layout = layout;
      this.buildInputs(controls);
      this.boardInput.setLayers(layerNames);
    }
    this.controls = controls;
    this.showValuesFromCode();
    byId("stars").hidden = controls.length === 0 && !board;
    byId("tapping").hidden = !board;
    if (board) this.boardInput.show(board);
  }

  showValuesFromCode() {
    for (const [i, control] of this.controls.entries()) this.inputs[i].showValue(control.value);
  }

  buildInputs(controls) {
    this.inputs = [];
    const labelledInputs = [];
    for (const control of controls) {
      const onChange = change => this.onChange(control.name, change);
      const input = makeStarInput(control, onChange, this.goToLine);
      this.inputs.push(input);
      labelledInputs.push(this.withLabel(control, input));
    }
    byId("controls").replaceChildren(...labelledInputs);
  }

  withLabel(control, input) {
    const label = makeElement("div", {className: "label", title: control.hint});
    label.append(makeElement("code", {}, control.name), control.meaning);
    const group = makeElement("div", {role: "group", ariaLabel: control.name}, ...input.elements);
    group.className = `control ${control.kind}`;
    return makeElement("div", {}, label, group);
  }
}

// The small board in the ★ panel, whose cells can be tapped. Each ★ parameter that names cells,
// such as `bombs`, is a layer of it, and a tap changes the layer that is active.

class BoardInput {
  element = byId("board");
  board = null;        // {h, w, layers}, from star_controls.py
  activeLayer = null;  // its name
  shownLayerNames = null;
  shownSize = null;
  shownState = null;

  // onTap(layerName, [i, j]) is called for a tap on a cell.
  constructor(onTap) {
    this.onTap = onTap;
    new ResizeObserver(() => this.updateCutNote()).observe(this.element);
  }

  // Makes the buttons that choose the active layer, and activates the first.
  setLayers(names) {
    const choices = names.map(name => [name, name]);
    const buttons = makeChoiceButtons(choices, ({literal: name}) => {
      this.activeLayer = name;
      buttons.showValue(name);
      this.show(this.board);
    });
    byId("layers").replaceChildren(...buttons.elements);
    this.activeLayer = names[0];
    buttons.showValue(this.activeLayer);
  }

  show(board) {
    this.board = board;
    const {h, w, layers} = board;
    const layerNames = layers.map(layer => layer.name);
    if (layerNames.join() !== this.shownLayerNames) {
      this.shownLayerNames = layerNames.join();
      this.setLayers(layerNames);
    }
    const state = JSON.stringify([h, w, layers, this.activeLayer]);
    if (state === this.shownState) return;
    this.shownState = state;

    const size = `${h} ${w}`;
    if (size !== this.shownSize) {
      this.shownSize = size;
      this.makeCells(h, w);
    }
    this.markCells(layers, w);
    this.updateCutNote();
  }

  // A board whose cells would be too small to tap scrolls, and a note says so.
  updateCutNote() {
    if (!this.board) return;
    const {h, w} = this.board;
    const {scrollWidth, scrollHeight, clientWidth, clientHeight} = this.element;
    const note = byId("board-cut");
    note.hidden = scrollWidth <= clientWidth && scrollHeight <= clientHeight;
    note.textContent = fillIn(data.strings.partOfBoard, {h, w});
  }

  markCells(layers, w) {
    const buttons = [...this.element.children];
    const layerNamesByCell = buttons.map(() => []);
    for (const layer of layers) {
      for (const [i, j] of layer.cells) layerNamesByCell[i * w + j].push(layer.name);
    }
    for (const [index, button] of buttons.entries()) {
      const names = layerNamesByCell[index];
      button.classList.toggle("bomb", names.includes("bombs"));
      button.classList.toggle("asked", names.includes("ask"));
      button.classList.toggle("chosen", names.some(name => name !== "bombs" && name !== "ask"));
      button.ariaPressed = names.includes(this.activeLayer);
      button.ariaLabel = `${this.activeLayer} [${Math.floor(index / w)}][${index % w}]`;
    }
  }

  // The whole board is one stop for the Tab key, and the arrow keys move inside it.
  makeCells(h, w) {
    this.element.style.setProperty("--h", h);
    this.element.style.setProperty("--w", w);
    const buttons = [];
    for (let i = 0; i < h; i++) {
      for (let j = 0; j < w; j++) {
        const onclick = () => this.onTap(this.activeLayer, [i, j]);
        buttons.push(makeElement("button", {tabIndex: -1, onclick}));
      }
    }
    buttons[0].tabIndex = 0;
    this.element.replaceChildren(...buttons);

    const offsetsByKey = {ArrowLeft: -1, ArrowRight: 1, ArrowUp: -w, ArrowDown: w};
    this.element.onkeydown = event => {
      const offset = offsetsByKey[event.key];
      if (!offset) return;
      event.preventDefault();
      const nextButton = buttons[buttons.indexOf(event.target) + offset];
      if (!nextButton) return;
      event.target.tabIndex = -1;
      nextButton.tabIndex = 0;
      nextButton.focus();
    };
  }
}

// A control for each ★ value. Python describes them, and rewrites the code when one is used.

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

class Stars {
  shape = "";
  updates = [];

  // change({star, ...}) is given one of: literal, text, add, tap. goTo(line) moves the caret there.
  constructor(change, goTo) {
    Object.assign(this, {change, goTo});
  }

  // Controls are made anew only when they differ in more than their values, so the focus stays.
  show({controls, board}) {
    const shape = JSON.stringify([
      controls.map(({name, kind, hint, choices}) => [name, kind, hint, choices]),
      board?.layers.map(layer => layer.name),
    ]);
    if (shape !== this.shape) {
      this.shape = shape;
      this.updates = [];
      byId("controls").replaceChildren(...controls.map(star => this.control(star)));
      this.chooseLayers(board?.layers ?? []);
    }
    this.controls = controls;
    this.restore();
    byId("stars").hidden = !controls.length && !board;
    byId("tapping").hidden = !board;
    if (board) this.showBoard(this.board = board);
  }

  // Each control shows the value that the code has.
  restore() {
    this.controls.forEach((star, k) => this.updates[k](star.value));
  }

  control(star) {
    const box = make("div", {className: `control ${star.kind}`, role: "group", ariaLabel: star.name});
    this.updates.push(this[star.kind](box, star, change => this.change({star: star.name, ...change})));
    const label = make("div", {className: "label", title: star.hint}, make("code", {}, star.name), star.meaning);
    return make("div", {}, label, box);
  }

  number(box, star, change) {
    const button = (sign, add, word) => make("button", {
      ariaLabel: `${star.name}: ${word}`, onclick: () => change({add}),
    }, sign);
    box.append(button("−", -1, data.words.less));
    const update = this.literal(box, star, change);
    box.lastChild.inputMode = "decimal";
    box.append(button("+", +1, data.words.more));
    return update;
  }

  choice(box, star, change) {
    const buttons = star.choices.map(([literal, label]) => make("button", {
      value: literal, onclick: () => change({literal}),
    }, label));
    box.append(...buttons);
    return value => buttons.forEach(button => { button.ariaPressed = button.value === value; });
  }

  menu(box, star, change) {
    const options = star.choices.map(([literal, label]) => new Option(label, literal));
    const menu = make("select", {ariaLabel: star.name, onchange: () => change({literal: menu.value})}, ...options);
    box.append(menu);
    return value => { menu.value = value; };
  }

  literal(box, star, change) {
    const input = make("input", {ariaLabel: star.name, spellcheck: false, autocapitalize: "off"});
    input.setAttribute("autocorrect", "off");
    input.onchange = () => change({[star.kind === "text" ? "text" : "literal"]: input.value});
    box.append(input);
    return value => { input.value = value; };
  }

  text = this.literal;

  lines(box) {
    box.append(make("button", {}, data.words.inCode));
    return line => { box.firstChild.onclick = () => this.goTo(line); };
  }

  // Which ★ a tap on the board sets: bombs, or another that names cells.
  chooseLayers(layers) {
    const box = byId("layers");
    const choose = ({literal}) => {
      update(this.layer = literal);
      this.showBoard(this.board);
    };
    box.replaceChildren();
    const update = this.choice(box, {choices: layers.map(({name}) => [name, name])}, choose);
    update(this.layer = layers[0]?.name);
  }

  showBoard({h, w, layers}) {
    const board = byId("board"), look = JSON.stringify([h, w, layers, this.layer]);
    if (look === this.look) return;
    this.look = look;
    if (board.dataset.size !== `${h} ${w}`) this.makeBoard(board, h, w);
    const marks = layers.map(({name, cells}) => [name, new Set(cells.map(([i, j]) => i * w + j))]);
    [...board.children].forEach((cell, k) => {
      const names = marks.filter(([, cells]) => cells.has(k)).map(([name]) => name);
      cell.classList.toggle("bomb", names.includes("bombs"));
      cell.classList.toggle("chosen", names.some(name => name !== "bombs"));
      cell.ariaPressed = names.includes(this.layer);
      cell.ariaLabel = `${this.layer} [${Math.floor(k / w)}][${k % w}]`;
    });
  }

  // The board is one stop for the Tab key, and the arrows move inside it.
  makeBoard(board, h, w) {
    board.dataset.size = `${h} ${w}`;
    board.style.setProperty("--h", h);
    board.style.setProperty("--w", w);
    const cells = Array.from({length: h * w}, (_, k) => make("button", {
      tabIndex: k ? -1 : 0,
      onclick: () => this.change({star: this.layer, tap: [Math.floor(k / w), k % w]}),
    }));
    board.replaceChildren(...cells);
    board.onkeydown = event => {
      const move = {ArrowLeft: -1, ArrowRight: 1, ArrowUp: -w, ArrowDown: w}[event.key];
      const next = cells[cells.indexOf(event.target) + move];
      if (move) event.preventDefault();
      if (!next) return;
      [event.target.tabIndex, next.tabIndex] = [-1, 0];
      next.focus();
    };
  }
}

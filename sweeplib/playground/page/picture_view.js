// Shows the sketch's picture: its latest frame as SVG, over any earlier frames that still show.

class PictureView {
  element = byId("stage");
  earlierFrames = new EarlierFrames();
  svg = null;
  reply = {};           // the one of Python's replies whose picture is shown
  waitingReply = null;  // from `showAtNextRefresh`

  constructor() {
    this.element.append(this.earlierFrames.canvas);
  }

  // Whether the sketch has a Player, with steps that the page's controls move through.
  get hasSteps() {
    return Boolean(this.reply.player);
  }

  // Whether drags are for the sketch alone, and neither scroll the page nor change the step.
  get takesDrags() {
    return Boolean(this.reply.usesMouse) && !this.hasSteps;
  }

  // For a frame of an animation. Python can then work on the next while the page shows this one.
  showAtNextRefresh(reply) {
    this.showWaitingReply();
    this.waitingReply = reply;
    requestAnimationFrame(() => this.showWaitingReply());
  }

  showWaitingReply() {
    const reply = this.waitingReply;
    this.waitingReply = null;
    if (reply) this.show(reply);
  }

  show(reply) {
    this.showWaitingReply();
    if (reply.isOverlay) {
      this.showOverlay(parseSvg(reply.svg));
    } else if (reply.svg !== this.reply.svg) {
      this.earlierFrames.clear();
      this.updateSvg(parseSvg(reply.svg));
    }
    this.reply = reply;
    this.element.ariaLabel = reply.alt;
    this.element.classList.toggle("takes-drags", this.takesDrags);
  }

  showOverlay(svg) {
    if (!svg.hasChildNodes()) return;  // nothing was drawn, so a still picture stays as shapes
    this.earlierFrames.add(this.svg);
    this.updateSvg(svg);
  }

  // Replaces only the elements that differ, since the browser is slow to lay out new ones.
  updateSvg(svg) {
    if (svg.getAttribute("viewBox") !== this.svg?.getAttribute("viewBox")) {
      this.replaceSvg(svg);
      return;
    }
    const oldElements = [...this.svg.children];
    const newElements = [...svg.children];
    for (const [i, element] of newElements.entries()) {
      if (i >= oldElements.length) {
        this.svg.append(element);
      } else if (!element.isEqualNode(oldElements[i])) {
        oldElements[i].replaceWith(element);
      }
    }
    for (const element of oldElements.slice(newElements.length)) element.remove();
  }

  replaceSvg(svg) {
    const {width, height} = svg.viewBox.baseVal;
    svg.setAttribute("width", width);
    svg.setAttribute("height", height);
    this.element.style.setProperty("--width", width);
    this.element.style.setProperty("--height", height);
    this.svg?.remove();
    this.element.append(svg);
    this.svg = svg;
  }

  // Returns a copy of all that is shown, as one <svg>.
  copyAsSvg() {
    const copy = this.svg.cloneNode(true);
    if (!this.earlierFrames.isEmpty) copy.prepend(this.earlierFrames.toImageElement(copy));
    return copy;
  }
}

function parseSvg(markup) {
  return makeElement("div", {innerHTML: markup}).firstElementChild;
}

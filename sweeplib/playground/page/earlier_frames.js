// The frames that a sketch has drawn since its last background(), kept as pixels on a canvas.
//
// Such frames show through one another, as in py5. Kept as SVG elements they would pile up, and
// each frame would take longer than the last. The elements are those that export/svg.py writes.

const MAX_CANVAS_SCALE = 2;     // the page never shows a picture larger than this
const MAX_CANVAS_PIXELS = 4e6;  // a larger canvas is slow on a tablet
const CANVAS_TEXT_ALIGNS = {start: "left", middle: "center", end: "right"};  // by text-anchor

class EarlierFrames {
  canvas = makeElement("canvas", {hidden: true});
  context = this.canvas.getContext("2d");
  scale = 1;  // pixels of the canvas for one of the picture

  get isEmpty() {
    return this.canvas.hidden;
  }

  clear() {
    this.canvas.hidden = true;
  }

  // Paints `svg` over what the canvas holds. It must still be in the page, which has its fonts.
  add(svg) {
    if (this.isEmpty) this.start(svg);
    for (const element of svg.querySelectorAll("rect, ellipse, path, text")) {
      this.setTransform(element);
      if (element.tagName === "text") {
        this.paintText(element);
      } else {
        this.paintShape(element);
      }
    }
  }

  start(svg) {
    const {width, height} = svg.viewBox.baseVal;
    this.scale = Math.min(MAX_CANVAS_SCALE, Math.sqrt(MAX_CANVAS_PIXELS / (width * height)));
    this.canvas.width = Math.round(width * this.scale);
    this.canvas.height = Math.round(height * this.scale);
    this.canvas.hidden = false;
    this.context.miterLimit = Number(svg.getAttribute("stroke-miterlimit"));
    this.context.textRendering = "geometricPrecision";
  }

  setTransform(element) {
    this.context.setTransform(this.scale, 0, 0, this.scale, 0, 0);
    if (!element.hasAttribute("transform")) return;
    const {a, b, c, d, e, f} = element.transform.baseVal.getItem(0).matrix;
    this.context.transform(a, b, c, d, e, f);
  }

  // Takes the element's colour for "fill" or for "stroke". Returns false if it has none.
  setColor(element, name) {
    const color = element.getAttribute(name) ?? "none";
    if (color === "none") return false;
    this.context[`${name}Style`] = color;
    this.context.globalAlpha = Number(element.getAttribute(`${name}-opacity`) ?? 1);
    return true;
  }

  paintShape(element) {
    const context = this.context;
    const path = pathOfShape(element);
    if (this.setColor(element, "fill")) context.fill(path);
    if (this.setColor(element, "stroke")) {
      context.lineWidth = Number(element.getAttribute("stroke-width") ?? 1);
      context.lineCap = element.getAttribute("stroke-linecap") ?? "round";
      context.lineJoin = element.getAttribute("stroke-linejoin") ?? "miter";
      context.stroke(path);
    }
  }

  paintText(element) {
    if (!this.setColor(element, "fill")) return;
    const {fontFamily, fontWeight, textAnchor} = getComputedStyle(element);
    const [x, y, size] = numberAttributes(element, "x", "y", "font-size");
    this.context.font = `${fontWeight} ${size}px ${fontFamily}`;
    this.context.textAlign = CANVAS_TEXT_ALIGNS[textAnchor];
    this.context.fillText(element.textContent, x, y);
  }

  // Returns an SVG <image> of the canvas, as large as the picture `svg`.
  toImageElement(svg) {
    const image = document.createElementNS(svg.namespaceURI, "image");
    image.setAttribute("width", svg.getAttribute("width"));
    image.setAttribute("height", svg.getAttribute("height"));
    image.setAttribute("href", this.canvas.toDataURL());
    return image;
  }
}

function pathOfShape(element) {
  if (element.tagName === "path") return new Path2D(element.getAttribute("d"));
  const path = new Path2D();
  if (element.tagName === "rect") {
    path.rect(...numberAttributes(element, "x", "y", "width", "height"));
  } else {
    path.ellipse(...numberAttributes(element, "cx", "cy", "rx", "ry"), 0, 0, 2 * Math.PI);
    path.closePath();
  }
  return path;
}

function numberAttributes(element, ...names) {
  return names.map(name => Number(element.getAttribute(name)));
}

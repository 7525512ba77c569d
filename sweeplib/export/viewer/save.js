// Turns a picture on the page into an SVG or PNG file, and downloads files.

const DOWNLOAD_URL_LIFETIME_MS = 60_000;
const FONT_LOAD_WAIT_MS = 150;

function downloadBlob(blob, filename) {
  const url = URL.createObjectURL(blob);
  const link = document.createElement("a");
  link.href = url;
  link.download = filename;
  link.click();
  setTimeout(() => URL.revokeObjectURL(url), DOWNLOAD_URL_LIFETIME_MS);
}

// Returns the text of an SVG file that needs nothing from the page: a copy of `svg` with the
// fonts, and with the parts that it shares with other pictures.
function standaloneSvg(svg, fontCss) {
  const copy = svg.cloneNode(true);
  const defs = document.createElementNS(svg.namespaceURI, "defs");
  const style = document.createElementNS(svg.namespaceURI, "style");
  style.textContent = fontCss;
  defs.append(style);
  copySharedParts(copy, defs);
  copy.prepend(defs);
  return new XMLSerializer().serializeToString(copy);
}

// Copies into `defs` each part that a <use> in `element` refers to, and the parts that those use.
function copySharedParts(element, defs) {
  for (const use of element.querySelectorAll("use")) {
    const reference = use.getAttribute("href");  // "#id"
    if (defs.querySelector(reference)) continue;
    const part = byId(reference.slice(1)).cloneNode(true);
    defs.append(part);
    copySharedParts(part, defs);
  }
}

// `picture` is an <svg> or an <img>.
async function renderPngBlob(picture, fontCss) {
  const image = new Image();
  if (picture instanceof HTMLImageElement) {
    image.src = picture.src;
  } else {
    image.src = "data:image/svg+xml," + encodeURIComponent(standaloneSvg(picture, fontCss));
  }
  await image.decode();

  const canvas = document.createElement("canvas");
  canvas.width = picture.getAttribute("width");
  canvas.height = picture.getAttribute("height");
  const context = canvas.getContext("2d");
  // The image is drawn twice, as WebKit loads its fonts only once it has been drawn.
  context.drawImage(image, 0, 0);
  await new Promise(resolve => setTimeout(resolve, FONT_LOAD_WAIT_MS));
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise(resolve => canvas.toBlob(resolve));
}

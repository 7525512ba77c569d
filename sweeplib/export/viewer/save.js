// Hand a file to the browser's downloads.

function download(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// The text of an SVG file: `svg` with the fonts, and the parts that it shares with other pictures.
function standalone(svg, fontCss) {
  const copy = svg.cloneNode(true);
  const create = name => document.createElementNS(svg.namespaceURI, name);
  const defs = create("defs");
  defs.append(Object.assign(create("style"), {textContent: fontCss}));
  const borrow = part => part.querySelectorAll("use").forEach(use => {
    const id = use.getAttribute("href");
    if (!defs.querySelector(id)) borrow(defs.appendChild(byId(id.slice(1)).cloneNode(true)));
  });
  borrow(copy);
  copy.prepend(defs);
  return new XMLSerializer().serializeToString(copy);
}

async function asPng(picture, fontCss) {
  const image = new Image();
  const isBitmap = picture instanceof HTMLImageElement;
  image.src = isBitmap ? picture.src
    : "data:image/svg+xml," + encodeURIComponent(standalone(picture, fontCss));
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = picture.getAttribute("width");
  canvas.height = picture.getAttribute("height");
  const pen = canvas.getContext("2d");
  pen.drawImage(image, 0, 0);  // WebKit loads a picture's fonts only once it has been drawn
  await new Promise(resolve => setTimeout(resolve, 150));
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise(resolve => canvas.toBlob(resolve));
}

// The fonts that the page carries: for its pictures and its editor, and inside a saved picture.

const carriedFonts = [];

async function addFonts(fonts) {
  await Promise.all(fonts.map(async font => {
    const bytes = await unpack(font.packed).arrayBuffer();
    carriedFonts.push(font);
    document.fonts.add(await new FontFace(font.family, bytes, {weight: font.weight}).load());
  }));
}

// Rules that embed each font from which `picture` takes a character, or a slim cut that will do.
async function fontCssFor(picture) {
  const lines = [...picture.querySelectorAll("text")].map(line => {
    const {fontFamily, fontWeight} = getComputedStyle(line);
    return {fontFamily, fontWeight, characters: [...line.textContent]};
  });
  const rules = carriedFonts.map(async font => {
    const taken = lines.filter(line => line.fontFamily.includes(font.family) && line.fontWeight === font.weight)
      .flatMap(line => line.characters).filter(each => font.characters.includes(each));
    if (!taken.length) return "";
    const willDo = cut => cut.face === font.face && taken.every(each => cut.characters.includes(each));
    const bytes = await unpack((data.slimFonts.find(willDo) ?? font).packed).arrayBuffer();
    const address = await asDataAddress(new Blob([bytes], {type: "font/otf"}));
    return `@font-face{font-family:"${font.family}";font-weight:${font.weight};src:url(${address})}`;
  });
  return [data.pictureCss, ...await Promise.all(rules)].join("");
}

function asDataAddress(blob) {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  return new Promise(resolve => { reader.onload = () => resolve(reader.result); });
}

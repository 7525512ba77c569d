// Loads the fonts that are embedded in the page, and embeds them in a picture that is saved.
// A font is {face, family, weight, characters, packed}, from bundle.py.

const loadedFonts = [];

async function loadFonts(fonts) {
  await Promise.all(fonts.map(loadFont));
}

async function loadFont(font) {
  const bytes = await unpack(font.packed).arrayBuffer();
  loadedFonts.push(font);
  const fontFace = new FontFace(font.family, bytes, {weight: font.weight});
  document.fonts.add(await fontFace.load());
}

// Returns the CSS for a saved copy of `svg`, with each font from which it takes a character.
async function fontCssFor(svg) {
  const texts = [...svg.querySelectorAll("text")].map(element => {
    const {fontFamily, fontWeight} = getComputedStyle(element);
    return {fontFamily, fontWeight, characters: [...element.textContent]};
  });
  const rules = await Promise.all(loadedFonts.map(font => fontFaceRule(font, texts)));
  return data.pictureCss + rules.join("");
}

// Returns "" if the texts do not use the font. A smaller subset of the font is embedded in its
// place, if there is one with all the characters that they use.
async function fontFaceRule(font, texts) {
  const usedCharacters = texts
    .filter(text => text.fontFamily.includes(font.family) && text.fontWeight === font.weight)
    .flatMap(text => text.characters)
    .filter(character => font.characters.includes(character));
  if (usedCharacters.length === 0) return "";

  const smallerSubset = data.fontsForSaving.find(subset => {
    const hasGlyph = character => subset.characters.includes(character);
    return subset.face === font.face && usedCharacters.every(hasGlyph);
  });
  const embeddedFont = smallerSubset ?? font;
  const bytes = await unpack(embeddedFont.packed).arrayBuffer();
  const url = await readAsDataUrl(new Blob([bytes], {type: "font/otf"}));
  return `@font-face{font-family:"${font.family}";font-weight:${font.weight};src:url(${url})}`;
}

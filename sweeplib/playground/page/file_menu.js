// The File menu: handing work in, taking it up again, and saving the picture.

const LARGEST_FILE = 1_000_000;

function pictureName(suffix) {
  const step = stage.view.player ? `-${String(player.index + 1).padStart(4, "0")}` : "";
  return `${file.stem}${step}.${suffix}`;
}

async function openChosen(chosen) {
  if (!/\.(py|txt|ipynb|pde)$/i.test(chosen.name)) return showFault({words: words.notCode});
  if (chosen.size > LARGEST_FILE) return showFault({words: words.tooLarge});
  const bytes = (await asDataAddress(chosen)).split(",")[1] ?? "";
  runner.do({do: "open", bytes, filename: chosen.name});
}

// Students and browsers add to a file's name. An exercise never lands on a sketch, nor a sketch
// on an exercise, if the page has a tab of its own kind.
function takeUp(filename, {text, isExercise}) {
  const alike = [file, ...files].filter(each => each.isExercise === isExercise);
  const named = alike.filter(each => filename.toLowerCase().includes(each.stem.toLowerCase()));
  const tab = files.find(each => `${each.stem}.py` === filename)
    ?? named.sort((a, b) => b.stem.length - a.stem.length)[0] ?? alike[0] ?? file;
  location.hash = encodeURIComponent(tab.stem);
  followAddress();
  editor.rewrite(text);
}

const menuActions = {
  "download": () => download(new Blob([work.text(file)], {type: "text/x-python"}), `${file.stem}.py`),
  "open": () => byId("chooser").click(),
  "original": () => confirm(words.reallyOriginal) && editor.rewrite(file.text),
  "save-png": async () => {
    const picture = stage.picture, name = pictureName("png");
    download(await asPng(picture, await fontCssFor(picture)), name);
  },
  "save-svg": async () => {
    const picture = stage.picture, name = pictureName("svg");
    download(new Blob([standalone(picture, await fontCssFor(picture))], {type: "image/svg+xml"}), name);
  },
  "about": () => byId("licences").showModal(),
};

function closeMenu(andFocus) {
  if (andFocus && byId("menu").open) byId("menu").firstElementChild.focus();
  byId("menu").open = false;
}

for (const [id, action] of Object.entries(menuActions)) {
  byId(id).onclick = () => { closeMenu(true); action(); };
}
byId("chooser").onchange = async ({target}) => {
  if (target.files[0]) await openChosen(target.files[0]);
  target.value = "";
};
addEventListener("pointerdown", event => byId("menu").contains(event.target) || closeMenu(false));
byId("menu").addEventListener("keydown", event => event.key === "Escape" && closeMenu(true));
addEventListener("focusin", event => byId("menu").contains(event.target) || closeMenu(false));

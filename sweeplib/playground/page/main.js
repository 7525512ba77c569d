// The playground: which file is open, and what each of Python's replies changes on the page.

const TYPING_PAUSE = 400, KEPT_OUTPUT = 20_000;
const {files, words} = data;
const carried = id => JSON.parse(byId(id).textContent);

let file = null, editor = null;
let isLive = false;    // whether Python holds a sketch of this file that can draw
let isNew = true;      // whether it has yet to run since it was opened
let exercise = null;   // the board that the exercise is shown on, and whether as a replay
let frameTimer = null;

const work = new Work(files, isKept => { byId("unkept").hidden = isKept; }, changed => {
  if (changed === file) editor?.rewrite(work.text(file));
  markTabs();
});
const runner = new Runner({request, hear, fail, isComposing: () => editor?.isComposing});
const stage = new Stage(event => isLive && runner.tell(event));
const stars = new Stars(change => runner.do({do: "set", change}), line => editor?.reveal(line, true));
const player = new Player(stage.element, {
  show: () => isLive && runner.draw(),
  leap: way => isLive && runner.draw({leap: way}),
  label: index => `${index + 1} / ${player.count}`,
});

function openFile(wanted) {
  file = wanted;
  [isLive, isNew] = [false, true];
  exercise = {board: null, replay: false};
  editor?.open(file, work.text(file));
  if (!editor) byId("editor").replaceChildren(make("pre", {}, work.text(file)));
  byId("exercise").hidden = !file.isExercise;
  byId("stars").hidden = true;
  markTabs();
  showVerdict(null);
  // What the original draws is known from the build, so it is there before Python is.
  show({...file.first, player: file.first.player && {...file.first.player, playing: false}}, {do: "run"});
  byId("showing").classList.toggle("stale", work.isEdited(file));
  runner.run();
}

function markTabs() {
  files.forEach((each, k) => {
    const tab = byId("tabs").children[k];
    tab.ariaCurrent = each === file ? "page" : null;
    tab.classList.toggle("edited", work.isEdited(each));
    if (each === file) tab.scrollIntoView({block: "nearest", inline: "nearest"});
  });
}

function edited(text, isTyped) {
  work.keep(file, text);
  markTabs();
  if (isTyped) queueMicrotask(() => editor.markChanged(null));
  byId("verdict").classList.add("outdated");
  runner.run(isTyped ? TYPING_PAUSE : 0);
}

function request() {
  return {
    name: file.name,
    texts: Object.fromEntries(files.map(each => [each.name, work.text(each)])),
    exercise: file.isExercise ? {...exercise} : null,
    afresh: isNew,
    at: {index: player.index, playing: player.playing},
  };
}

function hear(reply, asked) {
  if (asked.do === "open") return reply.fault ? showFault(reply.fault) : takeUp(asked.filename, reply);
  if (asked.name !== file.name) return;
  const isCurrent = asked.texts[file.name] === work.text(file);
  if (asked.do === "set") {
    if (!isCurrent) return;
    if (reply.fault) {
      stars.restore();
      return showFault(reply.fault);
    }
    if (reply.text) editor.rewrite(reply.text);
    editor.markChanged(reply.line);
  } else if (asked.do === "check") {
    showVerdict(reply.verdict ?? {word: "", title: "", lines: [reply.fault.words]});
    editor.markChanged(isCurrent && reply.verdict?.line);
    exercise = {board: reply.verdict?.board ?? null, replay: false};
    runner.run();
  } else if (asked.do === "run" || isLive) {
    isLive = reply.isLive;
    isNew &&= !isLive;
    show(reply, asked);
    if (isCurrent && (asked.do === "run" || reply.fault)) editor?.markFault(reply.fault);
  }
}

function show(view, asked) {
  const isRun = asked.do === "run";
  if (view.svg) stage.show(view);
  if (view.svg) byId("player").hidden = !view.player;
  if (view.stars) stars.show(view.stars);
  if (isRun) byId("stars").classList.toggle("stale", !view.stars);
  if (isRun || view.fault) showFault(view.fault);
  if (isRun) showFault(view.notices?.[0], byId("notice"));
  byId("showing").classList.toggle("stale", !view.svg);
  for (const button of byId("views").children) button.ariaPressed = (button.id === "replay") === exercise.replay;
  showOutput(view.output ?? "", isRun);

  // The player has moved on while Python drew. Only a move by the sketch itself overrules it.
  if (view.player && (isRun || view.moved)) player.load(view.player);
  if (!view.player) player.load({index: player.index, playing: false});
  player.speak(view.alt ?? "");
  clearTimeout(frameTimer);
  if (view.rate && isLive) {
    const wait = 1000 / view.rate - (performance.now() - asked.time);
    frameTimer = setTimeout(requestAnimationFrame, wait - 8, () => isLive && runner.draw());
  }
}

function showFault(fault, box = byId("fault")) {
  box.hidden = !fault;
  if (!fault) return;
  const where = make("button", {onclick: () => editor.reveal(fault.line, true)}, fault.where ?? "");
  box.replaceChildren(...fault.line ? [where] : [], make("span", {}, fault.words));
}

function showOutput(text, afresh) {
  if (!text && !afresh) return;
  const output = byId("output");
  output.textContent = ((afresh ? "" : output.textContent) + text).slice(-KEPT_OUTPUT);
  output.hidden = !output.textContent;
  output.scrollTop = afresh ? 0 : output.scrollHeight;
}

function showVerdict(verdict) {
  const box = byId("verdict"), lines = verdict?.lines ?? [words.task];
  box.className = "";
  box.dataset.verdict = verdict?.word ?? "";
  box.replaceChildren(make("strong", {}, verdict?.title ?? ""), ...lines.map(line => make("p", {}, line)));
}

function showProgress(share) {
  byId("loading").hidden = share === 1;
  byId("progress").value = share;
  byId("player").inert = share < 1;
}

function fail(error) {
  byId("loading").hidden = true;
  showFault({words: `${words.cannotStart} (${error})`});
}

function followAddress() {
  const wanted = files.find(each => "#" + encodeURIComponent(each.stem) === location.hash) ?? file ?? files[0];
  if (wanted !== file) openFile(wanted);
}

async function begin() {
  const parsed = new Promise(resolve => addEventListener("DOMContentLoaded", resolve));
  byId("tabs").append(...files.map(each => make("a", {href: "#" + encodeURIComponent(each.stem)}, each.label)));
  followAddress();
  showProgress(0.1);
  const [cm] = await Promise.all([importAll(data.editor), addFonts(data.fonts)]);
  editor = new Editor(cm, byId("editor"), {edited, run: () => file.isExercise ? check() : runner.run()});
  editor.open(file, work.text(file));
  await parsed;
  const fonts = Object.fromEntries(data.fonts.map(font => [font.face, font.packed]));
  runner.begin(new Python({files: carried("runtime"), fonts, lang: document.documentElement.lang}, showProgress));
  await runner.python.ready;
  await addFonts(carried("kanji"));
}

function check() {
  runner.do({do: "check"});
}

byId("check").onclick = check;
for (const button of byId("views").children) {
  button.onclick = () => {
    exercise.replay = button.id === "replay";
    runner.run();
  };
}
addEventListener("hashchange", followAddress);
addEventListener("keydown", event => {
  if (!event.target.closest("input:not([type=range]), #editor")) editor?.undoKey(event);
  const isFree = event.target === document.body || byId("showing").contains(event.target);
  if (isFree && event.target.id !== "output" && stage.view.player) player.press(event);
});
begin().catch(fail);

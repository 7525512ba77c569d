// Updates the page from each of Python's replies, which are described in session.py.
// It uses the variables of main.js.

const HALF_SCREEN_FRAME_MS = 8;

let nextFrameTimer = null;

function handleReply(reply, request) {
  if (request.action === "open_file") {
    handleOpenFileReply(reply, request);
    return;
  }
  if (request.name !== currentFile.name) return;  // the student has gone to another tab
  const isCodeUnchanged = request.texts[currentFile.name] === codeStore.text(currentFile);
  if (request.action === "set_star") {
    if (isCodeUnchanged) handleSetStarReply(reply);
  } else if (request.action === "check") {
    handleCheckReply(reply, isCodeUnchanged);
  } else if (request.action === "run" || canDraw) {
    handlePictureReply(reply, request, isCodeUnchanged);
  }
}

function handleSetStarReply(reply) {
  if (reply.fault) {
    starPanel.showValuesFromCode();
    showFault(reply.fault);
    return;
  }
  if (reply.text) editor.replaceText(reply.text);
  editor.highlightLine(reply.line);
}

function handleCheckReply(reply, isCodeUnchanged) {
  const verdict = reply.verdict ?? {paragraphs: [reply.fault.message], line: null, board: null};
  showVerdict(verdict);
  editor.highlightLine(isCodeUnchanged ? verdict.line : null);
  exerciseView = {board: verdict.board, replay: false};
  requestQueue.run();
}

function handlePictureReply(reply, request, isCodeUnchanged) {
  canDraw = Boolean(reply.canDraw);
  if (canDraw) isFirstRun = false;
  const isRun = request.action === "run";
  if (isRun) {
    showRunReply(reply);
  } else {
    showDrawReply(reply);
  }
  scheduleNextFrame(reply.frameRate, request.sentAt);
  if (isCodeUnchanged && (isRun || reply.fault)) editor?.markFault(reply.fault);
}

function showRunReply(reply) {
  showPicture(reply);
  if (reply.stars) starPanel.show(reply.stars);
  byId("stars").classList.toggle("stale", !reply.stars);
  showFault(reply.fault);
  showNotice(reply.notices?.[0]);
  replaceOutput(reply.output ?? "");
  if (reply.player) player.setState(reply.player);
  player.announce(reply.alt ?? "");
}

function showDrawReply(reply) {
  showPicture(reply);
  if (reply.fault) showFault(reply.fault);
  appendOutput(reply.output ?? "");
  // The page's player has moved on while Python drew. Only a move by the sketch overrules it.
  if (reply.player && reply.playerMoved) player.setState(reply.player);
  player.announce(reply.alt ?? "");
}

// If the reply has no picture, the last one stays and is dimmed.
function showPicture(reply) {
  if (reply.svg) {
    pictureView.show(reply);
    byId("player").hidden = !reply.player;
  }
  byId("showing").classList.toggle("stale", !reply.svg);
  byId("result").ariaPressed = !exerciseView.replay;
  byId("replay").ariaPressed = exerciseView.replay;
  if (!reply.player) player.setState({index: player.index, playing: false});
}

// Keeps an animated sketch going. The timer is set a little early, since requestAnimationFrame
// then waits for the screen.
function scheduleNextFrame(frameRate, lastSentAt) {
  cancelNextFrame();
  if (!frameRate || !canDraw) return;
  const remainingMs = 1000 / frameRate - (performance.now() - lastSentAt);
  nextFrameTimer = setTimeout(
    () => requestAnimationFrame(() => drawIfLoaded()),
    remainingMs - HALF_SCREEN_FRAME_MS,
  );
}

function cancelNextFrame() {
  clearTimeout(nextFrameTimer);
}

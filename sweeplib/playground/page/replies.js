// Updates the page from each of Python's replies, which are described in session.py.
// It uses the variables of main.js.

const HALF_SCREEN_FRAME_MS = 8;

let nextFrameTimer = null;

// The student may have changed the code, or gone to another tab, since the request was sent.
function handleReply(reply, request) {
  const file = files.find(each => each.name === request.name);
  const sentCode = request.texts[file.name];
  if (request.action === "open_file") {
    handleOpenFileReply(reply, request);
  } else if (request.action === "set_star") {
    handleSetStarReply(reply, request, file, sentCode);
  } else if (request.action === "check") {
    handleCheckReply(reply, file, sentCode);
  } else if (file === currentFile && (request.action === "run" || canDraw)) {
    handlePictureReply(reply, request, sentCode);
  }
}

function handleSetStarReply(reply, request, file, sentCode) {
  const newCode = reply.text ?? sentCode;
  if (sentCode !== codeStore.text(file)) {
    const {action, name, star, change} = request;
    requestQueue.repeatCommand({action, name, star, change});
  } else if (file !== currentFile) {
    codeStore.save(file, newCode);
    updateTabs();
  } else if (newCode === sentCode) {
    starPanel.showValuesFromCode();
    showRefusal(reply.fault);
  } else {
    editor.replaceText(newCode);
    editor.highlightLine(reply.line);
  }
}

function handleCheckReply(reply, file, sentCode) {
  const verdict = reply.verdict ?? {paragraphs: [reply.fault.message], line: null, board: null};
  exercisePanel.setVerdict(file, verdict, sentCode);
  if (file !== currentFile) return;
  updateVerdict();
  editor.highlightLine(sentCode === codeStore.text(file) ? verdict.line : null);
  requestQueue.run();
}

function handlePictureReply(reply, request, sentCode) {
  canDraw = Boolean(reply.canDraw);
  if (canDraw && request.isFirstRun) isFirstRun = false;
  const isRun = request.action === "run";
  if (isRun) {
    showRunReply(reply);
    pictureCode = sentCode;
  } else {
    showDrawReply(reply);
  }
  if (!reply.svg) pictureCode = null;
  scheduleNextFrame(reply.frameRate, request.sentAt);
  const isCodeUnchanged = sentCode === codeStore.text(currentFile);
  if (isCodeUnchanged && (isRun || reply.fault)) editor?.markFault(reply.fault);
}

function showRunReply(reply) {
  if (reply.svg) pictureView.show(reply);
  updatePictureControls(reply);
  if (reply.stars) starPanel.show(reply.stars);
  byId("stars").classList.toggle("stale", !reply.stars);
  showFault(reply.fault);
  showNotice(reply.notices?.[0]);
  replaceOutput(reply.output ?? "");
  if (reply.player) player.setState(reply.player);
  player.announce(reply.alt ?? "");
}

function showDrawReply(reply) {
  if (reply.frameRate) {
    pictureView.showAtNextRefresh(reply);
  } else if (reply.svg) {
    pictureView.show(reply);
  }
  updatePictureControls(reply);
  if (reply.fault) showFault(reply.fault);
  if (reply.notices?.[0]) showNotice(reply.notices[0]);
  appendOutput(reply.output ?? "");
  // The page's player has moved on while Python drew. Only a move by the sketch overrules it.
  if (reply.player && reply.playerMoved) player.setState(reply.player);
  player.announce(reply.alt ?? "");
}

// If the reply has no picture, the last one stays and is dimmed.
function updatePictureControls(reply) {
  if (reply.svg) {
    byId("player").hidden = !reply.player;
    isPausedByFault = false;
  } else if (player.playing) {
    isPausedByFault = true;
  }
  byId("showing").classList.toggle("stale", !reply.svg);
  const {replay} = exercisePanel.viewOf(currentFile);
  byId("result").ariaPressed = !replay;
  byId("replay").ariaPressed = replay;
  if (!reply.player) player.setState({index: player.index, playing: false});
}

// Keeps an animated sketch going. The timer is set a little early, since requestAnimationFrame
// then waits for the screen. A frame that is overdue waits for neither.
function scheduleNextFrame(frameRate, lastSentAt) {
  cancelNextFrame();
  if (!frameRate || !canDraw) return;
  const remainingMs = 1000 / frameRate - (performance.now() - lastSentAt);
  if (remainingMs <= 0 && !document.hidden) {
    drawNextFrame();
  } else {
    const delayMs = remainingMs - HALF_SCREEN_FRAME_MS;
    nextFrameTimer = setTimeout(() => requestAnimationFrame(drawNextFrame), delayMs);
  }
}

function drawNextFrame() {
  if (canDraw) requestQueue.drawNextFrame();
}

function cancelNextFrame() {
  clearTimeout(nextFrameTimer);
}

"""The starter, which students complete, and its two comments that say whose and what it is."""

import re
import textwrap
import unicodedata

from sweeplib.marking.exercise import DEFAULT_EXERCISE, Exercise
from sweeplib.support.language import translator

# As people retype it: in any case, and with full-width signs and spaces.
# playground/page/student_name.js has the same pattern.
_NAME_LINE = re.compile(
    r"^[^\S\n]*#[^\S\n]*(?:name|名前)[^\S\n]*[:：](.*)", re.IGNORECASE | re.MULTILINE
)
_EXERCISE_LABEL = "# sweeplib exercise:"
_MAX_NAME_LENGTH = 100


def starter_text(exercise: Exercise, lang: str) -> str:
    """The file as a student gets it: the task and the `def` line."""
    t = translator(lang)
    goal = exercise.goal
    board = goal.parameter
    task = exercise.task.replace("\\", "\\\\").replace('"""', r"\"\"\"")
    values = t(*goal.values_in_words)
    body = [
        f'"""{task}\n"""',
        t(f"# {board} is a list of rows: {values}.", f"# {board} は二次元配列です。{values}。"),
        t(
            "# Fill it in, or return a new board.",
            "# 盤面を書き換えるか、新しい盤面を return します。",
        ),
        "pass",
    ]
    lines = [
        t("# name:", "# 名前:"),
        f"{_EXERCISE_LABEL} {exercise.name}",
        "#",
        *_ways_to_check(exercise, lang),
        "",
        "",
        f"def {goal.function}({board}):",
        textwrap.indent("\n".join(body), "    "),
    ]
    return "\n".join(lines) + "\n"


def student_name(text: str) -> str:
    """What is written on the first name line that is filled in, or ""."""
    for written in _NAME_LINE.findall(text):
        if written.strip():
            return _tidied(written)
    return ""


def exercise_named_in(text: str) -> str:
    """The exercise that the file was handed out for, or "" if it does not say."""
    found = re.search(f"^{_EXERCISE_LABEL}(.*)", text, re.MULTILINE)
    return _tidied(found[1]) if found else ""


def _tidied(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip())[:_MAX_NAME_LENGTH]


def _ways_to_check(exercise: Exercise, lang: str) -> list[str]:
    t = translator(lang)
    lines = [
        t("# In the playground, press Check.", "# プレイグラウンドでは「答え合わせ」を押します。")
    ]
    if not exercise.is_packaged:  # the command needs the solved file, which students do not have
        return lines
    check = f"sweeplib check {exercise.filename}"
    if exercise.name != DEFAULT_EXERCISE:
        check += f" --exercise {exercise.name}"
    lines.append(t(f"# Check it:  {check}", f"# 採点:      {check} --lang ja"))
    if exercise.goal.directions:
        watch = f"sweeplib run walkthrough --loop {exercise.filename}"
        if exercise.goal.directions == 4:
            watch += " --set directions=4"
        lines.append(t(f"# Watch it:  {watch}", f"# トレース:  {watch} --lang ja"))
    return lines

"""The starter, which students complete."""

import textwrap

from sweeplib.marking.exercise import DEFAULT_EXERCISE, Exercise
from sweeplib.student_code.header import EXERCISE_LABEL
from sweeplib.support.language import translator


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
        f"{EXERCISE_LABEL} {exercise.name}",
        "#",
        *_ways_to_check(exercise, lang),
        "",
        "",
        goal.def_line,
        textwrap.indent("\n".join(body), "    "),
    ]
    return "\n".join(lines) + "\n"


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

"""The page and `check` give each of the tests' hand-ins the same verdict, in the same words."""

from base64 import b64encode

import pytest
from browsers import only_in_chromium
from helpers import TIMEOUT, marks_of, write
from solutions import MISTAKEN, NEEDING_A_NEWER_PYTHON, RIGHT, UNTESTABLE
from verdicts import CASES, CONFINED_CASES, RIGHT_IN_ANY_SETTING, WRONG_ANSWERS

from sweeplib.sandbox import instance

GROUPS = {
    "right": [*RIGHT.values(), *NEEDING_A_NEWER_PYTHON.values(), *RIGHT_IN_ANY_SETTING.values()],
    "wrong": [*MISTAKEN.values(), *(text for name, _, text in WRONG_ANSWERS if name == "count")],
    "others": [
        *UNTESTABLE.values(),
        *(text for texts in CASES.values() for text in texts.values()),
    ],
    "confined": [text for text, *_ in CONFINED_CASES.values()],
}
# The requests of File → Open and of Check, without the time that the editor and the picture take.
OPEN_AND_CHECK = """
const [base64, done] = arguments;
const name = "my_loop.py";
const send = fields => requestQueue.workerClient.send({name, exercise: null, ...fields});
send({action: "open_file", texts: {[name]: ""}, filename: "hand-in", base64})
  .then(opened => send({action: "check", texts: {[name]: opened.text}}))
  .then(done);
"""


@only_in_chromium
@pytest.mark.parametrize("group", GROUPS)
def test_the_same_verdict_and_words(student, tmp_path, monkeypatch, group):
    monkeypatch.setattr(instance, "FUEL", instance.FUEL // 4)
    student.browser.set_script_timeout(TIMEOUT)  # Python may have to restart twice
    in_page = {}
    for number, text in enumerate(GROUPS[group]):
        write(tmp_path / f"{number}.py", "").write_text(text, "utf-8")
        base64 = b64encode(text.encode()).decode()
        verdict = student.browser.execute_async_script(OPEN_AND_CHECK, base64)["verdict"]
        message = verdict["paragraphs"][0]
        in_page[f"{number}.py"] = verdict["kind"], message[0].lower() + message[1:]
    assert in_page == {
        name: (verdict, message[0].lower() + message[1:])
        for name, (verdict, message) in marks_of(tmp_path).items()
    }
    if group == "right":
        assert {verdict for verdict, _ in in_page.values()} == {"right"}

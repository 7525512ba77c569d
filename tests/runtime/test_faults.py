import pytest

from sweeplib.runtime.faults import explain_error


@pytest.mark.parametrize(
    ("code", "line", "en", "ja"),
    [
        ("x = 1\nif x\n  pass", 2, "with a colon", ": を付け"),
        ("if x = 1: pass", 1, "== compares", "比較は =="),
        ("x = 'a", 1, "close the quotes", "引用符を閉じ"),
        ("x = (1, 2\ny = 1", 1, "count the brackets", "かっこ"),
        ("if True:\npass", 2, "indent this line", "字下げして"),
        ("x = 1\n  y = 2", 2, "line it up", "そろえて"),
        ("x = [1]\nx[2 / 2]", 2, "a whole number", "添字は整数"),
        ("x = [].apend", 1, "apend", "つづり"),
        ("def f(): f()\nf()", 1, "call itself", "自分を呼び"),
        ("x = = 1", 1, "(SyntaxError: invalid syntax).", "invalid syntax）。"),
    ],
)
def test_common_errors_are_explained_on_their_line(code, line, en, ja):
    with pytest.raises(Exception) as caught:
        exec(compile(code, "own.py", "exec"), {})
    fault = explain_error(caught.value, "own.py".__eq__)
    assert (fault.line, en in fault.en, ja in fault.ja) == (line, True, True)

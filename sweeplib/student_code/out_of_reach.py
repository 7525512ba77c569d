"""Words for the errors that come from where a student's code runs, and not from the code."""

from sweeplib.student_code.stubs import MISSING_MODULE_ERRORS, OthersWorkError
from sweeplib.support.errors import InputError
from sweeplib.support.language import Message


def is_out_of_reach(fault: InputError) -> bool:
    """Whether the code asked for a module, a file, a process or the network that it cannot have."""
    return fault.raised in MISSING_MODULE_ERRORS or issubclass(fault.raised, OSError)


def with_true_cause(fault: InputError) -> InputError:
    """Python would say that a file or a module does not exist, though the student has it."""
    if not is_out_of_reach(fault):
        return fault
    reworded = InputError(*_cause(fault), place=fault.place, line=fault.line)
    reworded.kind, reworded.raised = fault.kind, fault.raised
    return reworded


def _cause(fault: InputError) -> Message:
    name = fault.missing_name
    if issubclass(fault.raised, OSError):
        return Message(
            "files, threads, other programs and the network are out of reach here: "
            "do without them, and put any data in the code itself.",
            "ここでは、ファイル、スレッド、ほかのプログラム、ネットワークは使えません。"
            "データはコードの中に直接書いてください。",
        )
    if fault.raised is OthersWorkError:
        return Message(
            f"{name} cannot be imported, as it may be a classmate's answer or the solution: "
            "write the answer in this file.",
            f"{name} は、ほかの生徒の答案か模範解答かもしれないため、import できません。"
            "解答はこのファイルに書いてください。",
        )
    if name.startswith("sweeplib."):
        return Message(
            f"{name} cannot be imported: sweeplib's solutions are out of reach here.",
            f"{name} は import できません。ここでは sweeplib の模範解答は使えません。",
        )
    return Message(
        f"it needs the module {name}, which is not here: NumPy and other installed packages "
        "cannot be used, only the standard library and modules beside the file.",
        f"モジュール {name} が必要ですが、ここにはありません。NumPy などの追加パッケージは使えず、"
        "使えるのは標準ライブラリと、同じフォルダのモジュールだけです。",
    )

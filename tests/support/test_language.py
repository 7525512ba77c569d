"""Every message exists in both languages, and the right one is chosen."""

import ast
import re
import subprocess
import sys

import pytest
from helpers import ROOT, SKETCHES, TIMEOUT, environment, write

from sweeplib.cli.arguments import make_parser
from sweeplib.runtime import catalog

KANA_OR_KANJI = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")
ENGLISH = re.compile(r"\b[a-z]{2,} [a-z]{2,} [a-z]{2,}\b")
SOURCES = sorted([*(ROOT / "sweeplib").rglob("*.py"), *SKETCHES.glob("*.py")])
ALL_CODE = "".join(path.read_text(encoding="utf-8") for path in SOURCES)
FAULTS = "InputError", *re.findall(r"class (\w+)\(InputError\)", ALL_CODE)


def words(node):
    parts = (part.value for part in ast.walk(node) if isinstance(part, ast.Constant))
    return "|".join(part for part in parts if isinstance(part, str))


def in_one_language(code):
    """Calls that reach a user, with an English sentence and no Japanese one."""
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Call):
            name, said = ast.unparse(node.func).rpartition(".")[2], words(node)
            is_pair = len(node.args) > 1 or any(isinstance(a, ast.Starred) for a in node.args)
            speaks = name in (
                *FAULTS,
                "Message",
                "error",
                "t",
                "print",
                "print_error",
                "exit",
                "text",
            )
            untranslated = speaks and ENGLISH.search(said) and not KANA_OR_KANJI.search(said)
            if untranslated or (name in FAULTS and not is_pair):
                yield node.lineno


def test_no_message_is_in_one_language():
    slips = "InputError(cause)\nt('it is not here', 'it is not here')\nprint(f'there is no {x}')"
    assert list(in_one_language(slips)) == [1, 2, 3]
    found = [(p.name, n) for p in SOURCES for n in in_one_language(p.read_text(encoding="utf-8"))]
    assert found == []


def test_no_message_holds_a_backtick():
    """A window, a slide and the playground would show it as it is."""
    for path in SOURCES:
        tree = ast.parse(path.read_text(encoding="utf-8"))
        docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and node not in docstrings:
                assert "`" not in words(node).replace("```", ""), (path, node.lineno)


def test_messages_use_only_characters_of_a_japanese_console():
    """Pictures may use more. A console that lacks a character shows its number."""
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) in (*FAULTS, "print"):
                assert words(node).encode("cp932", "ignore").decode("cp932") == words(node), path


@pytest.mark.parametrize(
    "arguments",
    [
        "nothing",
        "export",
        "export visits --scale 0",
        "export visits --scale",
        "export visits --format jpg",
        "export visits --f 1",
        "export visits --crop=1",
        "export visits --set h = 5",
        "list --nothing",
        "count b --directions x",
        *(f"{command} --help" for command in ("", "run", "export", "playground", "init", "check")),
    ],
)
def test_options_speak_japanese(arguments, capsys):
    with pytest.raises(SystemExit):
        make_parser("ja").parse_args(arguments.split())
    said = re.sub(r"sweeplib( [a-z-]+){1,2}", "", "".join(capsys.readouterr()))
    assert KANA_OR_KANJI.search(said)
    assert not re.search(
        r"argument|invalid|expected|option|usage|[a-z]{3,} [a-z]{3,} [a-z]{3,}", said
    )


@pytest.mark.parametrize(
    ("option", "own", "system", "is_japanese"),
    [
        (["--lang", "en"], "lang = 'ja'  # ★", "ja_JP.UTF-8", False),
        (["--lang", "ja"], "lang = 'en'  # ★", "C", True),
        ([], "lang = 'ja'  # ★", "C", True),
        ([], "lang = 'en'  # ★", "ja_JP.UTF-8", False),
        ([], "", "ja_JP.UTF-8", True),
        ([], "", "fr_FR.UTF-8", False),
    ],
)
def test_the_option_wins_then_the_sketch_then_the_system(
    refusal, tmp_path, option, own, system, is_japanese
):
    write(tmp_path / "s.py", f"import py5\n{own}\nh = (")
    for more in [], ["--frames", "0"]:
        said = refusal("export", "s.py", *option, *more, env={"LC_ALL": system})
        assert bool(KANA_OR_KANJI.search(said)) == is_japanese


def test_a_cp932_console(tmp_path):
    write(tmp_path / "盤面💣.txt", "..\n.?")
    command = [sys.executable, "-m", "sweeplib", "export", "visits", "--board", "盤面💣.txt"]
    env = environment(PYTHONIOENCODING="cp932")
    done = subprocess.run(
        [*command, "--lang=ja"], cwd=tmp_path, env=env, capture_output=True, timeout=TIMEOUT
    )
    assert done.stderr.decode("cp932").startswith("sweeplib: 盤面\\U0001f4a3.txt の 2 行目: ")


def test_every_comment_of_a_sketch_has_its_japanese_and_no_code_changes():
    used = set()
    for name in [*catalog.packaged_sketches(), *catalog.packaged_programs()]:
        english, japanese = (catalog.sketch_text(name, lang) for lang in ("en", "ja"))
        used |= set(re.findall(catalog.COMMENT_TEXT, english))
        code = [list(map(ast.unparse, ast.parse(text).body[1:])) for text in (english, japanese)]
        changed = [new for old, new in zip(*code, strict=True) if old != new and '"""' not in new]
        assert changed == (["lang = 'ja'"] if "\nlang = " in english else []), name
        assert catalog.is_unedited_sketch(japanese) and not catalog.is_unedited_sketch(
            japanese + "x = 1"
        )
    assert used == set(catalog.translations())

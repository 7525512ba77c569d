"""Write playground.html. This runs on the desktop, in a guarded worker."""

from pathlib import Path
from typing import Any

from sweeplib.boardtext import read
from sweeplib.export import html_page, svg
from sweeplib.marking.exercise import EXERCISE
from sweeplib.playground import bundle
from sweeplib.playground.npm_packages import Package, cache, packages
from sweeplib.playground.page_text import words
from sweeplib.playground.session import REPLAY, Session
from sweeplib.playground.tabs import Tab, choose_tabs
from sweeplib.runtime import catalog
from sweeplib.runtime.sketch_file import SketchFile
from sweeplib.scene import fonts
from sweeplib.support.errors import InputError
from sweeplib.support.language import translator

_PAGE = Path(__file__).with_name("page")
_STYLES = "layout.css", "controls.css", "editor.css"
_SCRIPTS = (
    "unpack",
    "fonts",
    "code_store",
    "worker_client",
    "request_queue",
    "code_editor",
    "star_panel",
    "picture_view",
    "file_menu",
    "main",
)
_FIRST_PICTURE_SECONDS = 10


def build(
    sketches: list[Path], lang: str, board: Path | None, out: Path, runtime: Path | None
) -> str:
    """No `sketches` means the lesson's own. Returns the sentences to print."""
    from sweeplib.export.output import ExportWriter

    t, reading = translator(lang), read(board) if board else None
    said = [*(n.sentence(lang) for n in reading.notices), reading.summary(lang)] if reading else []
    chosen = choose_tabs(sketches, lang, reading.board if reading else None)
    lesson = {REPLAY: catalog.sketch_text("walkthrough", lang).encode()}
    for entry in chosen:
        lesson |= entry.companions
    lesson |= {entry.name: entry.text.encode() for entry in chosen}
    files = _with_first_pictures(chosen, lesson, lang)
    html = _page(files, lesson, packages(runtime, lang), lang)
    if not runtime:
        said.append(t(f"Python for the page: {cache()}", f"ページ用の Python: {cache()}"))
    with ExportWriter(out, "playground", "html", lang) as output:
        return "\n".join([*said, output.finish_text(html)])


def _with_first_pictures(
    chosen: list[Tab], lesson: dict[str, bytes], lang: str
) -> list[dict[str, Any]]:
    """Each file runs here as it will in the page, so one that cannot is refused."""
    from sweeplib.support.workers import send_status, time_limit, worker_folder

    folder = worker_folder() / "lesson"
    for name, data in lesson.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    session = Session(folder, lang, lambda _: time_limit(_FIRST_PICTURE_SECONDS))
    files = []
    for entry in chosen:
        send_status(file=SketchFile(folder / entry.name, lang=lang))  # in case time runs out
        wish = {"board": None, "replay": False} if entry.is_exercise else None
        request = {"do": "run", "name": entry.name, "exercise": wish, "afresh": True}
        first = session.answer(request | {"texts": {entry.name: entry.text}})
        stem = Path(entry.name).stem
        if "svg" not in first:
            said, line = first["fault"]["words"], first["fault"]["line"]
            raise InputError(said, said, place=f"{stem}.py", line=line)
        label = words(lang)["exercise"] if entry.name == EXERCISE else stem
        about = {"name": entry.name, "stem": stem, "label": label, "isExercise": entry.is_exercise}
        files.append(about | {"text": entry.text, "first": first})
    return files


def _page(
    files: list[dict[str, Any]], lesson: dict[str, bytes], runtime: dict[str, Package], lang: str
) -> str:
    """Python and the large fonts come last, so that the first picture does not wait for them."""
    pyodide, *_ = runtime
    editor = {spec: files for spec, files in runtime.items() if spec != pyodide}
    small_fonts, kanji = bundle.font_sets(file["text"] for file in files)
    families = f'--text-font: "{svg.FAMILY["regular"]}"; --code-font: "{svg.FAMILY["code"]}"'
    said = words(lang) | {"notices": bundle.notices(pyodide, editor)}
    body = html_page.read(_PAGE, "playground.html")
    return html_page.page(
        title=said["title"],
        lang=lang,
        css=f":root {{ {families} }}\n{svg.STYLE}\n{html_page.read(_PAGE, *_STYLES)}",
        body=html_page.filled(body, said, player=html_page.player(lang)),
        script=html_page.read(_PAGE, *(f"{name}.js" for name in _SCRIPTS)),
        data={
            "files": files,
            "words": words(lang),
            "fonts": small_fonts,
            "slimFonts": bundle.slim_fonts(),
            "pictureCss": f"/* {fonts.licence_notice(fonts.FONTS)} */{svg.STYLE}",
            "editor": bundle.editor(editor),
            "worker": html_page.read(_PAGE, "unpack.js", "worker.js"),
        },
        end=html_page.as_json("runtime", bundle.python(runtime[pyodide], lesson))
        + html_page.as_json("kanji", kanji),
        may_run="blob: data: 'wasm-unsafe-eval'",
    )

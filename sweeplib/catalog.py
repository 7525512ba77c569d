"""Where sketches live: find one by name, describe them all, copy them out."""

import ast
import os
from collections.abc import Iterator
from pathlib import Path

from sweeplib.errors import InputError
from sweeplib.language import printable
from sweeplib.pysource import describe, read_source
from sweeplib.runner.stars import find_stars

_PACKAGE = Path(__file__).parent
# A wheel carries the sketches inside the package; a checkout has them beside it.
PACKAGED = (
    _PACKAGE / "sketches" if (_PACKAGE / "sketches").is_dir() else _PACKAGE.parent / "sketches"
)


def sketches() -> dict[str, Path]:
    """By name. One in ./sketches takes the place of the packaged one."""
    folders = PACKAGED, Path("sketches").absolute()
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.py"))}


def find_sketch(name: str) -> Path:
    known = sketches()
    if name in known:
        return known[name]
    for path in name, f"{name}.py":
        if os.path.isfile(path):
            return Path(os.path.abspath(path))
    raise InputError(
        f"there is no sketch {name!r}: give the path of a .py file, or one of {', '.join(known)}."
    )


def descriptions() -> Iterator[str]:
    """For each sketch, its purpose and its ★ parameters."""
    for name, path in sketches().items():
        try:
            source = read_source(path)
            purpose = (ast.get_docstring(source.parse()) or "").split("\n")[0]
            stars = find_stars(source).values()
        except (InputError, SyntaxError) as error:
            yield f"{name}: cannot be read: {describe(error)[0]}"
            continue
        lines = [f"{name}: {purpose}".removesuffix(": ")]
        for star in stars:
            setting = f"{star.name} = {'…' if chr(10) in star.value else star.value}"
            lines.append(f"  ★ {setting:<26}  {star.comment}".rstrip())
        yield printable("\n".join(lines))


def copy_out(folder: Path) -> Iterator[tuple[Path, bool]]:
    """Copy the sketches and the exercise. Yields each file, and whether it is new."""
    files = {folder / "sketches" / path.name: path for path in sorted(PACKAGED.glob("*.py"))}
    files[folder / "my_loop.py"] = _PACKAGE / "starter.py.txt"
    for target, source in files.items():
        is_new = not os.path.lexists(target)
        if is_new:
            try:
                target.parent.mkdir(parents=True, exist_ok=True)
                with target.open("xb") as file:
                    file.write(source.read_bytes())
            except OSError as error:
                raise InputError(
                    f"cannot write {target} ({error.strerror}): choose another folder."
                ) from None
        yield target, is_new

"""Make PowerPoint decks in this process, and look into them."""

from itertools import islice

from helpers import load_render_loop

from sweeplib.export.output import ExportWriter


def export(folder, sketch, most=None, **stars):
    made = load_render_loop(sketch, **stars)
    with ExportWriter(folder, made.name, "pptx", stars.get("lang", "en")) as output:
        for frame in islice(made.frames(None), most):
            output.add(frame.number, frame.picture, 144, frame.caption, frame.group)
        output.finish(numbered=True)
    return folder / f"{made.name}.pptx"


def every_shape(parent):
    for shape in parent.shapes:
        yield shape
        if hasattr(shape, "shapes"):
            yield from every_shape(shape)


def of_kind(parent, name):
    return [shape for shape in every_shape(parent) if shape.name.startswith(name)]


def texts(slide):
    return [shape.text for shape in every_shape(slide) if shape.has_text_frame]

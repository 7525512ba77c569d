"""The names of py5 that the recorder lacks. A use of one is reported by name, never ignored."""

import ast
from collections import deque
from collections.abc import Iterable
from typing import Any, ClassVar, NoReturn

# Functions, classes and constants. A sketch may import these, but not use them.
UNSUPPORTED_NAMES = """
    ADD ALPHA AMBIENT ARC ARGS_BGCOLOR ARGS_DISABLE_AWT ARGS_DISPLAY ARGS_EDITOR_LOCATION
    ARGS_EXTERNAL ARGS_FULL_SCREEN ARGS_HIDE_STOP ARGS_LOCATION ARGS_PRESENT ARGS_SKETCH_FOLDER
    ARGS_STOP_COLOR ARGS_UI_SCALE ARGS_WINDOW_COLOR BEZIER_VERTEX BICUBIC BILINEAR BLUR BOX BREAK
    BURN CLAMP CMAP CURVE_VERTEX DARKEST DIFFERENCE DILATE DIRECTIONAL DISABLE_ASYNC_SAVEFRAME
    DISABLE_BUFFER_READING DISABLE_DEPTH_MASK DISABLE_DEPTH_SORT DISABLE_DEPTH_TEST
    DISABLE_KEY_REPEAT DISABLE_NATIVE_FONTS DISABLE_OPENGL_ERRORS DISABLE_OPTIMIZED_STROKE
    DISABLE_STROKE_PERSPECTIVE DISABLE_STROKE_PURE DISABLE_TEXTURE_MIPMAPS DODGE DXF ELLIPSE
    ENABLE_ASYNC_SAVEFRAME ENABLE_BUFFER_READING ENABLE_DEPTH_MASK ENABLE_DEPTH_SORT
    ENABLE_DEPTH_TEST ENABLE_KEY_REPEAT ENABLE_NATIVE_FONTS ENABLE_OPENGL_ERRORS
    ENABLE_OPTIMIZED_STROKE ENABLE_STROKE_PERSPECTIVE ENABLE_STROKE_PURE ENABLE_TEXTURE_MIPMAPS
    ERODE EXCLUSION EXTERNAL_MOVE EXTERNAL_STOP FX2D GRAY GROUP HARD_LIGHT IMAGE INVERT JClass
    LIGHTEST LINE LINE_LOOP LINE_STRIP MODEL MULTIPLY NEAREST_NEIGHBOR NORMAL NumpyImageArray OPAQUE
    OPENGL OVERLAY PATH POINT POSTERIZE Py5Color Py5Graphics Py5Image Py5KeyEvent Py5MouseEvent
    Py5Shader Py5Shape Py5Surface Py5Vector Py5Vector2D Py5Vector3D Py5Vector4D QUADRATIC_VERTEX
    QUAD_BEZIER_VERTEX RECT REPEAT REPLACE SCREEN SHAPE SOFT_LIGHT SPAN SPHERE SPOT SUBTRACT Sketch
    THRESHOLD TRIANGLE VERTEX WHITESPACE ambient ambient_light apply_filter apply_matrix
    begin_camera begin_raw begin_record bezier_detail blend box camera clip convert_cached_image
    convert_cached_shape convert_image convert_shape copy create_font_file create_graphics
    create_image create_image_from_numpy create_shape css4_colors curve_detail directional_light
    emissive end_camera end_raw end_record flush frustum get_current_sketch get_graphics get_matrix
    get_np_pixels get_pixels get_surface has_thread hint image image_mode intercept_escape
    join_thread launch_promise_thread launch_repeating_thread launch_thread light_falloff
    light_specular lights list_threads load_bytes load_font load_image load_json load_np_pixels
    load_pickle load_pixels load_shader load_shape load_strings model_x model_y model_z mpl_cmaps
    no_clip no_lights no_smooth no_tint normal ortho os_noise os_noise_seed parse_json perspective
    pixels point_light print_camera print_line_profiler_stats print_matrix print_projection
    profile_draw profile_functions prune_tracebacks register_exception_msg register_image_conversion
    register_shape_conversion render render_frame render_frame_sequence render_sequence
    request_image reset_py5 reset_shader rotate_x rotate_y rotate_z save save_bytes save_frame
    save_json save_pickle save_strings screen_z select_folder select_input select_output set_matrix
    set_np_pixels set_pixels set_println_stream set_stackprinter_style shader shape shape_mode
    shininess sketch_path specular sphere sphere_detail spot_light stop_all_threads stop_thread
    text_mode texture texture_mode texture_wrap tint to_pil update_np_pixels update_pixels utils
    window_ratio window_resize xkcd_colors
""".split()  # noqa: SIM905
# Reading one of these is already a use.
UNSUPPORTED_VARIABLES = """
    finished is_dead is_dead_from_error is_ready java_platform java_version_name np_pixels np_random
    pargs ratio_left ratio_scale ratio_top rheight rmouse_x rmouse_y rwidth window_x window_y
""".split()  # noqa: SIM905
# The recorder has these names, but most uses of them are refused.
_MOSTLY_UNSUPPORTED = {"create_font", "P2D", "P3D"}


class Unsupported(BaseException):
    """A sketch used a part of py5 that the recorder lacks. `call` names it, as in "py5.tint".

    It is not an `Exception`, so that a sketch's own `except Exception` lets it through.
    """

    # The last one made, so that `Recorder.drawing` can raise it again after a bare `except:`.
    latest: ClassVar[deque["Unsupported"]] = deque(maxlen=1)

    def __init__(self, call: str) -> None:
        self.call = f"py5.{call}"
        super().__init__(self.call)
        self.latest.append(self)


class _StubType(type):
    """The metaclass of stubs. A stub is a class so that annotations like `Py5Image | None` work."""

    def _refuse(cls, *_: object, **__: object) -> NoReturn:
        raise Unsupported(cls.__name__)

    def __getattr__(cls, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        cls._refuse()

    __call__ = __getitem__ = __setitem__ = __iter__ = __len__ = _refuse
    __index__ = __float__ = __instancecheck__ = _refuse


def make_stub(name: str) -> type:
    """A placeholder for `py5.<name>`, which can be imported or used in an annotation.

    Any other use of it raises `Unsupported`.
    """

    def refuse_subclass(cls: type) -> NoReturn:
        raise Unsupported(name)

    return _StubType(name, (), {"__init_subclass__": refuse_subclass})


def first_unsupported(tree: ast.AST, allowed: Iterable[str] = ()) -> tuple[str, int] | None:
    """The first unsupported name in a sketch's source and its line, such as ("py5.tint", 3).

    Nothing is run, so it also finds a name in code that the sketch has not reached yet.
    The `allowed` names are passed over.
    """
    unsupported = {*UNSUPPORTED_NAMES, *UNSUPPORTED_VARIABLES, *_MOSTLY_UNSUPPORTED} - set(allowed)
    uses = []
    for node, name in py5_names_in(tree).items():
        if name in unsupported:
            uses.append((node.lineno, node.col_offset, name))
    if not uses:
        return None
    line, _, name = min(uses)
    return f"py5.{name}", line


def py5_names_in(tree: ast.AST) -> dict[ast.expr, str]:
    """Each expression that may be one of py5's names, with that name. Annotations are left out."""
    nodes = list(ast.walk(tree))
    module_names, imported = _py5_imports(nodes)
    if "*" in imported or not (module_names or imported):
        # As in py5's imported mode, each name is py5's unless the sketch defines it.
        defined = {_defined_name(node) for node in nodes}
        bare_names = {node.id for node in nodes if isinstance(node, ast.Name)}
        imported |= {name: name for name in bare_names - defined}
    in_annotations = _nodes_in_annotations(nodes)
    found: dict[ast.expr, str] = {}
    for node in nodes:
        if node in in_annotations:
            continue
        if isinstance(node, ast.Name) and node.id in imported:
            found[node] = imported[node.id]
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            if node.value.id in module_names:
                found[node] = node.attr
    return found


def _py5_imports(nodes: list[ast.AST]) -> tuple[set[str], dict[str, str]]:
    """The sketch's names for the py5 module, and what it imports from py5.

    The dict goes from the name in the sketch to the name in py5.
    """
    module_names = set()
    imported = {}
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                local_name = alias.asname or alias.name
                if alias.name == "py5":
                    module_names.add(local_name)
                if isinstance(node, ast.ImportFrom) and node.module == "py5":
                    imported[local_name] = alias.name
    return module_names, imported


def _nodes_in_annotations(nodes: list[ast.AST]) -> set[ast.AST]:
    found: set[ast.AST] = set()
    for node in nodes:
        for field in "annotation", "returns":
            annotation = getattr(node, field, None)
            if annotation:
                found.update(ast.walk(annotation))
    return found


def _defined_name(node: ast.AST) -> str | None:
    """The name that an assignment, an import, a definition or a parameter binds."""
    if isinstance(node, ast.Name):
        return node.id if isinstance(node.ctx, ast.Store) else None
    for field in "asname", "name", "arg":
        name = getattr(node, field, None)
        if name:
            return name
    return None

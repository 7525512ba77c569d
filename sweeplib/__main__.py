"""``python -m sweeplib``."""

from sweeplib.support.script_folder import move_script_folder_last

move_script_folder_last()

from sweeplib.cli import main  # noqa: E402

main()

from helpers import names


def test_only_another_commands_page_is_kept(sweeplib, tmp_path, runtime_folder):
    for sketch in "neighbors", "neighbors", "original":
        sweeplib("playground", sketch, "--runtime", runtime_folder)
    assert names(tmp_path / "exports") == ["kept1-playground.html", "playground.html"]

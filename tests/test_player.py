import pytest
from helpers import LESSON, write

from sweeplib.player import Player
from sweeplib.playground.running_sketch import RunningSketch
from sweeplib.runtime.sketch_file import SketchFile
from sweeplib.views.walkthrough import visit_steps


def test_playing_follows_the_clock_and_rests_at_the_end():
    player = Player("abcde", speed=2, autoplay=True)
    player.tick(1.25)
    assert player.step == "c"
    player.tick(9)
    assert (player.step, player.playing) == ("e", False)
    player.toggle()
    assert (player.step, player.playing) == ("a", True)


def test_groups_are_cells():
    player, seen = Player(visit_steps(LESSON)), []
    player.go(12)
    for move in [player.next_group, *[player.previous_group] * 3]:
        move()
        seen.append(player.number)
    assert seen == [19, 10, 1, 1]
    player.go_to_group((1, 1))
    player.go_to_group((1, 2))  # a bomb, which has no visits
    assert player.number == 37


@pytest.mark.parametrize(
    "bad", [{"speed": 0}, {"speed": "2"}, {"autoplay": "false"}, {"lang": "fr"}]
)
def test_bad_values_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        Player("abc", **bad)


def test_only_a_generator_is_bounded():
    with pytest.raises(ValueError, match="do not end"):
        Player(n for n in range(3_000_000))  # finite, should the bound fail
    assert len(Player(range(300_000)).steps) == 300_000


@pytest.mark.parametrize(
    ("arguments", "options", "lang"),
    [
        ("", {"lang": "ja"}, "ja"),
        ("", {"system_lang": "ja"}, "ja"),
        (", lang='en'", {"lang": "ja"}, "en"),
        ("", {}, "en"),
    ],
)
def test_a_player_with_no_lang_speaks_that_of_the_run(
    tmp_path, monkeypatch, arguments, options, lang
):
    monkeypatch.setattr(Player, "default_lang", "en")
    text = f"import py5\nfrom sweeplib.sketch import Player\nplayer = Player([1]{arguments})\n"
    path = write(tmp_path / "s.py", text + "def draw(): pass")
    assert RunningSketch(SketchFile(path, **options)).sketch.player.lang == lang


@pytest.mark.parametrize("player", ["", "player = Player([1])"])
def test_lang_reaches_the_words_of_an_export(sweeplib, tmp_path, player):
    text = f"from sweeplib.sketch import Player\nimport py5\n{player}\ndef draw(): pass"
    sweeplib("export", write(tmp_path / "s.py", text), "--format", "html", "--lang", "ja")
    page = (tmp_path / "exports/s.html").read_text(encoding="utf-8")
    assert 'lang="ja"' in page and "s（1）" in page

#!/bin/sh
# Remake the manual's pictures of sketches: uv run sh docs/examples.sh
set -e
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Print the nth block of Python on a page.
python_block() { awk -v n="$2" '/^```/ { inside = /python/ && ++count == n; next } inside' "$1"; }
in_english() { sweeplib export "$@" --lang en --out "$scratch/examples"; }
in_japanese() { sweeplib export "$@" --lang ja --out "$scratch/examples/ja"; }

for example in in_english in_japanese; do
  $example visits --format gif --set "only_cell=(0,2)" --set cell_size=75 --set speed=1
  $example visits --set h=5 --set w=8 --frames 100
  $example figure --set h=4 --set w=5 --set "ask=[(0,1),(1,1)]"
  $example walkthrough --frames 26
  $example animate --loop sketches/loops/maze.py --set 'marks={"#": "#000000", ".": ""}' --frames 8
  $example othello --frames 2
  $example shogi --frames 9
  $example lesson --frames 15
  $example worksheet --frames 1
done
in_english original --scale 3 --crop

python_block docs/ja.md 3 > "$scratch/mawari.py"
in_japanese "$scratch/mawari.py" --frames 3
python_block docs/own-sketch.md 1 > "$scratch/own.py"
in_english "$scratch/own.py" --frames 3

# The example slide goes in after the "]" that ends the lesson's list of slides.
python_block docs/own-sketch.md 2 > "$scratch/slide.py"
sed "/^]/r $scratch/slide.py" sketches/lesson.py > "$scratch/homework.py"
in_english "$scratch/homework.py" --frames 25

cp -R "$scratch/examples" exports

#!/bin/sh
# Remake the manual's pictures of sketches: uv run sh docs/examples.sh
set -e
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# The nth block of Python on a page.
code() { awk -v n="$2" '/^```/ { inside = /python/ && ++count == n; next } inside' "$1"; }
example() { sweeplib export "$@" --out "$scratch/examples/$folder"; }

for lang in en ja; do
  folder=${lang#en}
  example visits --lang $lang --format gif --set "only_cell=(0,2)" --set cell_size=75 --set speed=1
  example visits --lang $lang --set h=5 --set w=8 --frames 100
  example figure --lang $lang --set h=4 --set w=5 --set "ask=[(0,1),(1,1)]"
  example walkthrough --lang $lang --frames 26
  example othello --lang $lang --frames 2
  example shogi --lang $lang --frames 9
  example lesson --lang $lang --frames 15
  example worksheet --lang $lang --frames 1
done
code docs/ja.md 3 > "$scratch/mawari.py"
example "$scratch/mawari.py" --frames 3

folder=
example original --scale 3 --crop
code docs/own-sketch.md 1 > "$scratch/own.py"
example "$scratch/own.py" --frames 3
code docs/own-sketch.md 2 > "$scratch/slide.py"
sed "/^]/r $scratch/slide.py" sketches/lesson.py > "$scratch/homework.py"
example "$scratch/homework.py" --frames 25

cp -R "$scratch/examples" exports

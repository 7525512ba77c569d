#!/bin/sh
# Remake the README's pictures: uv run sh docs/examples.sh
set -e
example() { sweeplib export "$@" --out exports/examples; }
example original --scale 3 --crop
example visits --format gif --set "only_cell=(0,2)" --set cell_size=75 --set speed=1
sweeplib export visits --format gif --set "only_cell=(0,2)" --set cell_size=75 --set speed=1 \
  --lang ja --out exports/examples/ja
example walkthrough --frames 26
example othello --frames 2
example shogi --frames 9
example lesson --frames 15
example worksheet --frames 1

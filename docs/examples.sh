#!/bin/sh
# Remake the README's pictures: uv run sh docs/examples.sh
set -e
example() { sweeplib export "$@" --out exports/examples; }
example walkthrough --frames 26
example visits --format gif --frames 19-27,last
example othello --frames 2
example shogi --frames 9
example lesson --frames 15
example worksheet --frames 1

#!/usr/bin/env bash
# Trains a tagger of the areas into FOLDER/model, on all the data or a share of it. Usage: train.sh DATA FOLDER [SHARE]
set -euo pipefail
here=$(dirname "$0")
python "$here/assemble.py" "$@"
python "$here/shorten.py" "$2/encoder"
lexspan train evidence "$2/all.jsonl" --encoder "$2/encoder" --epochs 2 --batch-words 800 --no-hold-out -o "$2/model"

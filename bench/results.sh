#!/usr/bin/env bash
# Solves each of these puzzles (by default, examples/results) without a proof and with one, and checks the proof.
set -euo pipefail
cd "$(dirname "$0")/.."
proof=$(mktemp -d)/proof
trap 'rm -r "${proof%/*}"' EXIT
(($# > 0)) || set -- examples/results/*.quod

TIMEFORMAT=%1R
seconds() { { time "$@" >/dev/null 2>&3; } 3>&2 2>&1; }

echo "| Puzzle | Solve | With proof | Proof size | Check |"
for puzzle in "$@"; do
  solve=$(seconds build/quod solve "$puzzle" --quiet --threads 1)
  prove=$(seconds build/quod solve "$puzzle" --quiet --threads 1 --proof "$proof")
  check=$(seconds build/quod-check "$puzzle" "$proof")
  echo "| $(basename "$puzzle" .quod) | $solve s | $prove s | $(wc -c <"$proof" | numfmt --to=si)B | $check s |"
done

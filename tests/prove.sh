#!/usr/bin/env bash
# prove.sh PROGRAMS PUZZLE: the puzzle must meet its `expect` lines, both when solved and when checked.
set -euo pipefail
proof=$(mktemp)
trap 'rm -f "$proof"' EXIT
"$1/quod" solve "$2" --proof "$proof"
"$1/quod-check" "$2" "$proof"

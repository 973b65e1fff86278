#!/usr/bin/env bash
# Time and peak memory of search at sizes ten times apart. Needs GNU time, and a build.
set -euo pipefail
quod=$(dirname "$0")/../build/quod

measure() {
  local name=$1 puzzle=$2 size
  for size in 1000000 10000000; do
    /usr/bin/time -f "$name, $size positions: %U s + %S s, %M kB" "$quod" solve -q - --set "size=$size" <<<"let size = 0"$'\n'"$puzzle" >/dev/null
  done
}

measure 'array' $'state n\nmove n-k for k in 1..3\nask count(n for n in 1..size if loses(n))\nexpect size // 4'
measure 'hash table' $'let far(n) = n * 7919 % 10**8\nstate n, m\nmove (n-k, far(n-k)) for k in 1..3\nask count(n for n in 1..size if loses(n, far(n)))\nexpect size // 4'
measure 'one long line' $'state n\nmove n-1\nask loses(size)\nexpect True'

# shellcheck shell=bash
# Sourced by each test of the command line, whose first argument is the folder that holds the programs.
set -euo pipefail
PATH="$(cd "$1" && pwd):$PATH"
# shellcheck disable=SC2034 # For the tests to use.
tests=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill 2>/dev/null || true; rm -rf "$scratch"' EXIT
cd "$scratch" || exit 1

# expect STATUS PATTERN COMMAND...: the command must exit with that status and print something that matches.
expect() {
  local status=$1 pattern=$2 found=0 output
  shift 2
  output=$("$@" 2>&1) || found=$?
  if [[ $found != "$status" || ! $output =~ $pattern ]]; then
    printf 'FAILED: %s\nwanted status %s and /%s/, but got status %s and:\n%s\n' "$*" "$status" "$pattern" "$found" "$output"
    exit 1
  fi
}

# same FILE: standard input must be just what is in the file.
same() { diff -u "$1" -; }

# await COMMAND…: runs it until it succeeds. The test's own time limit ends the wait.
await() { until "$@" 2>/dev/null; do sleep 0.02; done; }

has_lines() { (($(wc -l <"$2") >= $1)); }

#!/usr/bin/env bash
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

# Each of these is shared among threads, and must not depend on it.
for question in 'grundy(2**18)' 'fewest_monochrome(squares(7, 7))' 'colourable(cliques(18, 4))'; do
  quod ask officers "$question" --quiet --threads 1 >alone
  quod ask officers "$question" --quiet --threads 3 --proof shared.proof | same alone
done
expect 3 'time limit' quod ask officers 'period()' --threads 2 --time-limit 1
expect 3 'time limit' quod ask 'fewest_monochrome(squares(9, 9))' --threads 2 --time-limit 2

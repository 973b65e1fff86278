#!/usr/bin/env bash
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

# Whichever allocation fails first, the end is a limit and not a crash.
for kilobytes in 50000 70000 100000 130000; do
  for question in '9**9**9' 'len(str(3**(4 * 10**7)))' 'len([(n, n) for n in 1..10**12])' 'wins(*[30] * 30)'; do
    expect 3 'unknown' bash -c "ulimit -v $kilobytes; quod ask chomp '$question' --time-limit 1"
  done
  expect 0 '^[0-9]+$' bash -c "ulimit -v $kilobytes; quod ask officers 'grundy(10**5)' --quiet --threads 8"
done

# With this little memory the boards' tables forget results.
for puzzle in 'cram grundy(grid(4,9)) 1' 'domineering wins(grid(7,7)) True'; do
  read -r game question answer <<<"$puzzle"
  expect 0 "^$answer\$" quod ask "$game" "$question" --memory 20M --quiet
done

#!/usr/bin/env bash
# Installs the Debian packages under a scratch root, and uses all that is in them.
build=$(cd "$1" && pwd)
# shellcheck source=tests/install/harness.sh
source "$(dirname "$0")/harness.sh"

cpack --config "$build/CPackConfig.cmake" -B packages
expect 0 'libgmp' dpkg-deb --field packages/quod_*.deb Depends
dpkg-deb --field packages/quod_*.deb Depends | grep mpi && exit 1
mkdir -p root/var/lib/dpkg
PATH=$PATH:/usr/sbin:/sbin dpkg --root="$PWD/root" --log=dpkg.log --force-depends,not-root --unpack packages/*.deb
usr=$PWD/root/usr
PATH=$usr/bin:$PATH

expect 0 '\[5, 9, 15\]' quod solve "$usr/share/quod/examples/adjacent-balls.quod" --proof balls.proof
expect 0 '\[5, 9, 15\]' quod-check "$usr/share/quod/examples/adjacent-balls.quod" balls.proof
expect 0 '\(71, 12\)' quod ask kayles 'period()'
cmp "$usr/share/quod/games/kayles.quod" <(quod games kayles)
if [[ -x $build/quod-mpi ]]; then
  expect 0 '\(53, 34\)' mpirun --allow-run-as-root --oversubscribe -n 2 \
    quod survey "$usr/share/quod/examples/octal-survey.quod" --over code=0.07
fi

quod serve --port 0 >served 2>&1 &
trap 'kill $!; rm -rf "$scratch"' EXIT
await grep -q 'http://' served
expect 0 '<title>' curl --silent --fail --noproxy '*' "$(grep -o 'http://[0-9.:]*' served)"

MANWIDTH=200 man --warnings -l "$usr/share/man/man1/quod.1" >manual 2>complaints
expect 0 'quod survey.*--over NAME=EXPR.*EXIT STATUS' cat manual
expect 0 '^$' cat complaints

completed() {
  COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
  _quod
  echo "${COMPREPLY[*]}"
}
# shellcheck source=/dev/null
source "$usr/share/bash-completion/completions/quod"
expect 0 '^survey$' completed quod sur
expect 0 '^--over$' completed quod survey --ov
expect 0 '^kayles$' completed quod ask kay
# shellcheck disable=SC2016 # For zsh to expand.
expect 0 '--over\[The values' zsh -fc '_arguments() { print -l -- $@ }; words=(quod survey -) CURRENT=3; f() { source $1 }; f $0' \
  "$usr/share/zsh/vendor-completions/_quod"

run_example found -DCMAKE_PREFIX_PATH="$usr"

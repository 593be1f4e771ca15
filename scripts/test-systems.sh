#!/usr/bin/env bash
# Runs the README's two commands on a fresh clone, in a fresh root of each Debian release named.
# Each takes as long as a whole build and test. Usage: ./run test-systems [bookworm] [trixie]
set -euo pipefail
cd "$(dirname "$0")/.."

sudo=()
((EUID == 0)) || sudo=(sudo)
# Not /tmp, which may be small and may forbid devices.
work=$(mktemp -d -p /var/tmp)
trap '"${sudo[@]}" rm -rf --one-file-system "$work"' EXIT

(($# > 0)) || set -- bookworm trixie
for suite in "$@"; do
  root=$work/$suite
  echo "== $suite"
  "${sudo[@]}" debootstrap --variant=minbase "$suite" "$root" >"$work/log" 2>&1 ||
    { tail "$work/log" >&2 && exit 1; }
  "${sudo[@]}" git clone -q "file://$PWD" "$root/gradekit"
  # The root is made a mount, so that the sandbox can make mounts of its own within it.
  # It has debootstrap's few devices and its own terminals, and none of this machine's.
  # shellcheck disable=SC2016  # The inner shell expands it
  "${sudo[@]}" unshare --mount --pid --fork bash -euc '
    mount --bind "$1" "$1"
    mount -t proc proc "$1/proc"
    mount -t devpts -o newinstance devpts "$1/dev/pts"
    chroot "$1" env -i PATH=/usr/bin:/usr/sbin HOME=/root bash -c "cd /gradekit && ./run demo && ./run test"' \
    - "$root"
done
echo "Passed on: $*"

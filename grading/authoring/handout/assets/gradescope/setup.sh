#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"

if ! command -v g++ >/dev/null; then
  if command -v apt-get >/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends g++
  else
    dnf install -y gcc-c++ libasan libubsan
  fi
fi

# The tools that checks of the code itself need.
for file in assignment/gradekit-files/packages/*; do
  [[ -e $file ]] || continue
  if command -v apt-get >/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${file##*/}"
  else
    dnf install -y clang-tools-extra
  fi
done

# Submissions run as another user, to whom this closes the hidden checks.
chmod 700 .
chmod +x @PROGRAMS@

# Grading the stub shows a broken image now, before any student meets it, and fills the cache.
# Exit code 1 means lost points, as it should for a stub.
GRADEKIT_CACHE_DIR=$PWD/../cache bin/gradekit check stub --assignment assignment || (($? == 1))

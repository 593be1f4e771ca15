#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"

# Submissions run as another user, to whom this closes the hidden checks.
chmod 700 .
# The reference, and all that is built from it, is gone when this ends, however it ends.
scratch=$(mktemp -d "$PWD/scratch.XXXXXX")
trap 'rm -rf reference "$scratch"' EXIT

# install_package DEBIAN_PACKAGE FEDORA_PACKAGE...
install_package() {
  if command -v apt-get >/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y "$1"
  else
    dnf install -y "${@:2}"
  fi
}

if ! command -v @COMPILER@ >/dev/null; then
  case $(basename @COMPILER@) in
    clang*) install_package @COMPILER_PACKAGE@ clang compiler-rt ;;
    *) install_package @COMPILER_PACKAGE@ gcc-c++ libasan libubsan ;;
  esac
fi

# The tools that checks of the code itself, and of its cost, need.
for file in assignment/gradekit-files/packages/*; do
  package=${file##*/}
  [[ ! -e $file ]] || install_package "$package" "${package/#clang*/clang-tools-extra}"
done

# And those that commands need.
for file in assignment/gradekit-files/tools/*; do
  tool=${file##*/}
  [[ ! -e $file ]] || command -v "$tool" >/dev/null || install_package "$tool" "$tool"
done

chmod +x @PROGRAMS@

# This image's tools may be older or newer than those that the assignment was written with.
if [[ -d reference ]] &&
  ! GRADEKIT_CACHE_DIR=$scratch bin/gradekit check reference --assignment assignment --audience instructor; then
  echo "setup.sh: the reference does not earn full marks in this image, so nor would a student." >&2
  exit 1
fi

# Grading the stub fills the cache. Exit code 1 means lost points, as it should for a stub.
GRADEKIT_CACHE_DIR=$PWD/../cache bin/gradekit check stub --assignment assignment || (($? == 1))

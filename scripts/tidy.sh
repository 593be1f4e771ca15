#!/usr/bin/env bash
# Runs clang-tidy on one file, given by its path from the top of the repository, unless it has
# passed before with the same settings and the same content in it and in all that it includes.
#
# A pass is recorded as a list of checksums, in a folder named after the file and the settings.
# Paths in both are relative, so every clone shares the cache.
set -euo pipefail
file=$1
folder=$(dirname "$file")

if grep -v '^#' scripts/tidy-skip.txt | grep -qE -f - <(echo "$file"); then
  exit 0
fi

command=$(jq -r --arg file "$PWD/$file" 'first(.[] | select(.file == $file) | .command)' \
  build/lint/compile_commands.json)
if [[ -n $command ]]; then
  how=(-p build/lint)
else
  # Code that CMake never sees, such as a sample submission or its checks.
  how=(-- -std=c++20 -Wall -Wextra -I. -Iharness/include -I"$folder" -I"$folder/course"
    -I"$folder/.." -I"$folder/../reference" -I"$folder/../stub/course" -I"$folder/../solution/src"
    -I"student_stub/${folder##*/}" -I"student_stub/${folder##*/}/course")
fi

key=$({
  clang-tidy --version | grep version
  clang-tidy --dump-config "$file" -- | grep -v '^User:'
  echo "$file ${command//"$PWD"/.} ${how[*]}"
  cat "$file"
} | sha256sum | cut -c 1-32)
passes=${XDG_CACHE_HOME:-$HOME/.cache}/gradekit-lint/$key
for pass in "$passes"/*; do
  if sha256sum --check --status "$pass" 2>/dev/null; then
    exit 0
  fi
done

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
touch "$work/start"
# -H lists the headers on standard error, each after a row of dots.
if ! clang-tidy --quiet --extra-arg=-H --extra-arg=-Wno-unknown-warning-option "$file" "${how[@]}" \
  >"$work/out" 2>"$work/err"; then
  cat "$work/out"
  grep -vE '^\.+ | generated\.$' "$work/err" >&2 || true
  exit 1
fi

mapfile -t inputs < <({ echo "$file" && sed -nE 's/^\.+ //p' "$work/err"; } |
  xargs -d '\n' realpath --relative-base=. | sort -u)
# A file that changed meanwhile is not the one that passed.
if [[ -z $(find "${inputs[@]}" -newer "$work/start") ]] && mkdir -p "$passes" 2>/dev/null; then
  sha256sum "${inputs[@]}" >"$passes/.$$"
  mv "$passes/.$$" "$passes/$(sha256sum <"$passes/.$$" | cut -c 1-32)"
fi

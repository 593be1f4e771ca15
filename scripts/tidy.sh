#!/usr/bin/env bash
# Runs clang-tidy on files of one folder that have the same flags, given by their paths from the top
# of the repository, unless they have passed before with the same settings and the same content in
# them and in all that they include.
#
# Most of clang-tidy's time goes on parsing the library's headers, so the files are joined into one.
# Only if that does not pass is each checked alone, which also tells a finding from a clash of names.
#
# A pass is recorded as a list of checksums, in a folder named after the files and the settings.
# Paths in both are relative, so every clone shares the cache.
set -euo pipefail
# From this version on, checks leave out the system's headers, which more than halves the time.
tidy=clang-tidy-22
folder=$(dirname "$1")

command=$(jq -r --arg file "$PWD/$1" 'first(.[] | select(.file == $file) | .command)' \
  build/lint/compile_commands.json)
# For code that CMake never sees, such as a sample submission or its checks.
fallback=(-std=c++20 -Wall -Wextra -Wno-missing-field-initializers
  -I. -Iharness/include -I"$folder" -I"$folder/course"
  -I"$folder/.." -I"$folder/../reference" -I"$folder/../stub/course" -I"$folder/../solution/src"
  -I"student_stub/${folder##*/}" -I"student_stub/${folder##*/}/course")

key=$({
  "$tidy" --version | grep version
  "$tidy" --dump-config "$1" -- | grep -v '^User:'
  echo "$* ${command//"$PWD"/.} ${fallback[*]}"
  cat "$@"
} | sha256sum | cut -c 1-32)
passes=${XDG_CACHE_HOME:-$HOME/.cache}/gradekit-lint/$key
for pass in "$passes"/*; do
  if sha256sum --check --status "$pass" 2>/dev/null; then
    exit 0
  fi
done

work=$(mktemp -d -p "$PWD/build/lint")
trap 'rm -rf "$work"' EXIT
touch "$work/start"
how=("$1" -p build/lint)
if [[ -z $command ]]; then
  how=("$1" -- "${fallback[@]}")
elif (($# > 1)); then
  cat "$@" >"$work/joined.cpp"
  jq --arg file "$PWD/$1" --arg joined "$work/joined.cpp" \
    '[first(.[] | select(.file == $file)) | .file = $joined | .command |= (. / $file | join($joined))]' \
    build/lint/compile_commands.json >"$work/compile_commands.json"
  how=("$work/joined.cpp" -p "$work" "--extra-arg=-iquote$PWD/$folder")
fi

# -H lists the headers on standard error, each after a row of dots. Deprecation is left to the
# build, as this clang reports what std::stable_sort itself calls.
if ! "$tidy" --quiet --extra-arg={-H,-Wno-unknown-warning-option,-Wno-deprecated-declarations} \
  "${how[@]}" >"$work/out" 2>"$work/err"; then
  if (($# > 1)); then
    printf '%s\0' "$@" | xargs -0 -n 1 "$0"
    exit
  fi
  cat "$work/out"
  grep -vE '^\.+ | generated\.$' "$work/err" >&2 || true
  exit 1
fi

mapfile -t inputs < <({ printf '%s\n' "$@" && sed -nE 's/^\.+ //p' "$work/err"; } |
  xargs -d '\n' realpath --relative-base=. | sort -u)
# A file that changed meanwhile is not the one that passed.
if [[ -z $(find "${inputs[@]}" -newer "$work/start") ]] && mkdir -p "$passes" 2>/dev/null; then
  sha256sum "${inputs[@]}" >"$passes/.$$"
  mv "$passes/.$$" "$passes/$(sha256sum <"$passes/.$$" | cut -c 1-32)"
fi

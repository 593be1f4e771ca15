#!/usr/bin/env bash
# Runs clang-tidy on files of one folder that have the same flags, given by their paths from the top
# of the repository, unless they have passed before with the same settings and the same content in
# them and in all that they include. Paths in that record are relative, so every clone shares it.
#
# Most of clang-tidy's time goes on parsing the libraries' headers. So the files are joined into one,
# and the costly headers that they include are precompiled. Only if that does not pass is each checked
# alone, which also tells a finding from a clash of names.
set -euo pipefail
# From this version on, checks leave out the system's headers, which more than halves the time.
tidy=clang-tidy-22 compiler=clang++-22
costly=(algorithm filesystem functional map set string vector fmt/core.h nlohmann/json.hpp gtest/gtest.h)
folder=$(dirname "$1")

mapfile -t flags < <(jq -r --arg file "$PWD/$1" \
  'first(.[] | select(.file == $file) | .command | sub("^\\S+ "; "") | sub(" -o .*"; ""))' \
  build/lint/compile_commands.json | xargs -r printf '%s\n')
# For code that CMake never sees, such as a sample submission or its checks.
((${#flags[@]} > 0)) || flags=(-std=c++20 -Wall -Wextra -Wno-missing-field-initializers
  -I. -Iharness/include -I"$folder" -I"$folder/course"
  -I"$folder/.." -I"$folder/../reference" -I"$folder/../stub/course" -I"$folder/../solution/src"
  -I"student_stub/${folder##*/}" -I"student_stub/${folder##*/}/course")
# Deprecation is left to the build, as this clang reports what std::stable_sort itself calls.
flags+=(-iquote"$folder" -Wno-unknown-warning-option -Wno-deprecated-declarations)

work=$(mktemp -d -p build/lint)
trap 'rm -rf "$work"' EXIT
unit=$1
if (($# > 1)); then
  unit=$work/joined.cpp
  cat "$@" >"$unit"
fi
mapfile -t headers < <("$compiler" "${flags[@]}" -w -H -E -o /dev/null "$unit" 2>&1 |
  sed -nE 's/^\.+ //p' | xargs -r -d '\n' realpath --relative-base=. | sort -u)

digest() {
  {
    "$tidy" --version | grep version
    "$tidy" --dump-config "$1" -- | grep -v '^User:'
    echo "${flags[*]//"$PWD"/.}"
    sha256sum "$@" "${headers[@]}"
  } | sha256sum | cut -c 1-32
}
passes=${XDG_CACHE_HOME:-$HOME/.cache}/gradekit-lint
key=$(digest "$@")
[[ ! -f $passes/$key ]] || exit 0

# Only headers that the files do include, so that a missing one is still noticed.
includes=''
for header in "${costly[@]}"; do
  [[ " ${headers[*]} " != *"/$header "* ]] || includes+="#include <$header>"$'\n'
done
precompiled=()
if [[ -z ${TIDY_ALONE:-} ]] && [[ $# -gt 1 || $includes == *fmt/* ]]; then
  mapfile -t language < <(printf '%s\n' "${flags[@]}" | grep -E '^-(std=|O|DFMT_DEPRECATED|DGTEST_|f|pthread)')
  start=build/lint/headers/$(sha256sum <<<"$includes ${language[*]}" | cut -c 1-16).hpp
  mkdir -p "${start%/*}"
  {
    flock 3
    [[ -f $start.pch ]] || { echo "$includes" >"$start" &&
      "$compiler" "${language[@]}" -w -fpch-instantiate-templates "$start" -o "$start.pch"; }
  } 3>"$start.lock"
  precompiled=(-include-pch "$start.pch")
fi

if ! "$tidy" --quiet "$unit" -- "${flags[@]}" "${precompiled[@]}" >"$work/out" 2>"$work/err"; then
  if ((${#precompiled[@]} > 0)); then
    printf '%s\0' "$@" | TIDY_ALONE=1 xargs -0 -n 1 "$0"
    exit
  fi
  cat "$work/out"
  grep -v ' generated\.$' "$work/err" >&2 || true
  exit 1
fi

# A file that changed meanwhile is not the one that passed.
if [[ $(digest "$@") == "$key" ]] && mkdir -p "$passes" 2>/dev/null; then
  touch "$passes/$key"
fi

# shellcheck shell=bash disable=SC2154  # run.sh sets the variables
# How the check compares text. There is no need to read on.

# same_text EXPECTED ACTUAL SETTING...
same_text() {
  [[ -f $2 ]] || return 1
  cmp -s "$1" "$2" && return
  [[ -x $build/.compare ]] ||
    "${compiler[@]}" -std=c++20 "$here/support/compare_main.cpp" -o "$build/.compare" || exit 2
  "$build/.compare" "$@"
}

# matches PATTERN_FILE ACTUAL [GREP_OPTION]
matches() {
  [[ -f $2 ]] || return 1
  printf '%s\0' "$(sed 's/[[:space:]]*$//' "$2")" |
    grep -Pzq "${@:3}" "\\A(?:$(sed -z 's/[[:space:]]*$//; s/\n/\\n/g' "$1"))\\z"
}

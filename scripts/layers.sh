#!/usr/bin/env bash
# Fails on an include that points the wrong way. Usage: layers.sh LAYERS FILE...
#
# CMake writes LAYERS: on each line a folder, and then every folder that it may include. A part's
# tests and assets keep to the part's line, and tests may also use the support for tests.
set -euo pipefail
awk '
  function parent(path) { return sub(/\/[^\/]*$/, "", path) ? path : "" }
  function part_of(path) {
    do { path = parent(path) } while (path != "" && !(path in parts))
    return path
  }
  NR == FNR { parts[$1]; for (i = 1; i <= NF; i++) allowed[$1, $i]; next }
  FILENAME !~ /^(harness|grading)\// || FILENAME ~ /^grading\/tests\// { nextfile }
  match($0, /^ *# *include *["<](harness\/|grading\/|\.\.\/)[^">]*/) {
    included = substr($0, RSTART, RLENGTH)
    sub(/^[^"<]*["<]/, "", included)
    from = FILENAME ~ /^harness\/tests\/support\// ? "harness/util" : part_of(FILENAME)
    is_support = FILENAME ~ /\/tests\// && included ~ /^harness\/tests\/support\//
    is_sample = FILENAME ~ /\/(tests|assets)\/.*\// && included ~ /^\.\./
    if (!is_support && !is_sample && !((from, part_of(included)) in allowed)) {
      printf "%s:%d: error: %s is not in a layer that this folder uses\n", FILENAME, FNR, included
      failed = 1
    }
  }
  END { exit failed }
' "$@"

#!/usr/bin/env bash
# Writes the reproducer of every known mistake of the bundled assignments. It must fail on the
# mistake, and pass once the reference's files take its place. The report's Call must give its
# Actual too. Arguments choose some of them, as patterns for ASSIGNMENT/ID.
set -euo pipefail
cd "$(dirname "$0")/../.."
export PATH=$PWD/build/bin:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# A mistake changes a file or two, so nearly all objects come from this cache.
export work CCACHE_DIR=$work/ccache CCACHE_NOHASHDIR=1 CCACHE_BASEDIR=$work
export CCACHE_SLOPPINESS=include_file_mtime,include_file_ctime
# Nothing here is debugged, and -g0 counts only after the reproducer's own -g.
printf '%s\n' '#!/bin/sh' 'exec ccache g++ "$@" -fuse-ld=lld -g0' >"$work/compiler"
chmod +x "$work/compiler"

# Pastes the report's Call into the main of the reproducer in $1, and runs it with the rest of the
# arguments. Where Actual is one number, letter or truth value, the last statement must give it.
call_gives_actual() {
  local out=$1 call actual last
  shift
  call=$(jq -r '[.checks[] | select(.status == "failed")][0].call // ""' "$out.json")
  actual=$(jq -r '[.checks[] | select(.status == "failed")][0].actual // ""' "$out.json")
  # A memory error has no Actual, and its Call does not return.
  [[ -e $out/reproduce.cpp && -n $actual && $call == *';' && $call != '// Too long'* ]] || return 0
  cp "$out/reproduce.cpp" "$out.cpp"
  last=${call%;}
  last=${last##*;}
  if [[ $actual =~ ^(true|false|-?[0-9]+|\'.\')$ ]]; then
    call="${call%"$last;"} reproduce::print(\"pasted\", $last);"
  else
    call+=' reproduce::print("pasted", true);' actual=true
  fi
  {
    [[ ! $call =~ stream|cin|cout ]] || printf '#include <%s>\n' iostream sstream
    sed '/^int main/,$d' "$out.cpp"
    echo "int main() { $call }"
  } >"$out/reproduce.cpp"
  "$@" >"$out.log" 2>&1 || true
  mv "$out.cpp" "$out/reproduce.cpp"
  # The student's prompt may stand before it on its line.
  grep -qxF "pasted = $actual" <(grep -ao 'pasted = .*' "$out.log")
}

# Prints a line that starts with "ok", "hidden" or "FAILED".
try() {
  local assignment=${1%/*} id=${1#*/} check=$2 problem=''
  # The way from one folder to the other is the same for every mistake, as the cache needs.
  local yours=$work/$1/yours out=$work/$1/out
  local run=(env CXX="$work/compiler" "$out/run.sh")
  mkdir "$work/$1" && mv "$work/$assignment/mistake-$id" "$yours"
  gradekit check "$yours" --assignment "$assignment" --only "$check" --reproduce "$out" \
    --format json >"$out.json" 2>"$out.log" || true
  if grep -q 'a hidden check cannot be reproduced' "$out.log" && [[ ! -e $out ]]; then
    echo "hidden $1"
    return
  elif [[ ! -x $out/run.sh ]]; then
    problem='has no reproducer'
  elif "${run[@]}" >"$out.log" 2>&1 || grep -q 'does not \(compile\|link\)\.$' "$out.log"; then
    problem='does not show in its reproducer'
  elif ! call_gives_actual "$out" "${run[@]}"; then
    problem='has a Call that does not give its Actual'
  elif ! cp "$work/$assignment"/reference/*.?pp "$yours" || ! "${run[@]}" >"$out.log" 2>&1; then
    problem='has a reproducer that the reference fails'
  fi
  rm -rf "$out"
  echo "${problem:+FAILED }${problem:-ok} $1"
  [[ -z $problem ]] || tail -n 25 "$out.log" >&2
}
export -f try call_gives_actual

for file in cases/*/mistakes.toml; do
  assignment=$(basename "$(dirname "$file")")
  gradekit samples "$assignment" --out "$work/$assignment" >/dev/null
  awk -F'"' -v name="$assignment" '/^id = / { id = $2 } /^caught_by = / { print name "/" id, $2 }' "$file"
done >"$work/mistakes"

# shellcheck disable=SC2016  # The inner shell expands it
grep -E "$(IFS='|' && echo "$*")" "$work/mistakes" |
  xargs -L1 -P "${JOBS:-$(nproc)}" bash -c 'try "$@"' try | tee "$work/results"
cut -d' ' -f1 "$work/results" | sort | uniq -c
grep -q '^ok' "$work/results" && ! grep -q '^FAILED' "$work/results"

#!/usr/bin/env bash
# Builds your files as they are now, and tries again what failure.txt describes.
# It fails for as long as that does. With --debug it opens gdb instead.
# shellcheck disable=SC2154,SC2034,SC2016  # The settings below are filled in when this is written
set -u
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

# SETTINGS

build=$here/build
output=$build/output.txt
errors=$build/errors.txt
launcher=()
read -ra compiler <<<"${CXX:-$compiler_name}"
export ASAN_OPTIONS=abort_on_error=1:handle_abort=1:allocator_may_return_null=1:max_malloc_fill_size=1048576:max_free_fill_size=64:$asan_options
export UBSAN_OPTIONS=abort_on_error=1:print_stacktrace=1
export TSAN_OPTIONS=halt_on_error=1:abort_on_error=1

fail() {
  printf '\n%s\nThis is what the check said:\n\n' "$1"
  cat "$here/failure.txt"
  exit 1
} >&2

compile() {
  if [[ $1 == *.c ]]; then
    "${compiler[@]}" -x c "${flags[@]}" "${c_flags[@]}" "${@:2}" -c "$1"
  else
    "${compiler[@]}" -x c++ "${flags[@]}" "${cpp_flags[@]}" "${@:2}" -c "$1"
  fi
}

# Whether a file differs from what it was when the check failed.
differs() {
  ! cmp -s "$1" "$here/wrong/$2"
}

rm -rf "$build" && mkdir -p "$build/run" && cd "$yours" || exit 2
for source in "${new_sources[@]}"; do
  [[ ! -f $source || " ${known_sources[*]} " == *" $source "* ]] || sources+=("$source")
done
objects=()
for source in "${check_sources[@]}"; do
  objects+=("$build/${#objects[@]}.o")
  compile "$source" "${check_flags[@]}" -o "${objects[-1]}" || fail "$source does not compile."
done
for source in "${sources[@]}"; do
  [[ -f $source ]] || continue
  objects+=("$build/${#objects[@]}.o")
  compile "$source" -o "${objects[-1]}" || fail "$source does not compile."
done
# The first main is taken, and a function that is not written yet matters only if it is called.
"${compiler[@]}" "${objects[@]}" "${link_flags[@]}" -no-pie -pthread -o "$build/$program" \
  -Wl,--allow-multiple-definition,--warn-unresolved-symbols || fail "The program does not link."

[[ ! -d $here/data ]] || cp -R "$here/data/." "$build/run"
# shellcheck source=/dev/null
[[ ! -f $here/setup.sh || ${1:-} == --debug ]] || source "$here/setup.sh"
run_in=$build/run/$(cat "$here/run_in.txt" 2>/dev/null)
mkdir -p "$run_in" && cd "$run_in" || exit 2
ulimit -S -s "$stack_kb" 2>/dev/null

if [[ ${1:-} == --debug ]]; then
  command -v gdb >/dev/null || fail "gdb is not installed: try 'sudo apt install gdb'."
  ASAN_OPTIONS+=:detect_leaks=0
  # A crash stops deep in a library, so go up to the student's own code. That needs gdb's Python.
  own_frame=()
  if gdb -nx -batch -ex 'python pass' &>/dev/null; then
    cat >"$build/own_frame.py" <<'END'
import os

def is_own(frame):
    table = frame.find_sal().symtab
    path = os.path.realpath(table.fullname()) if table else ""
    inside = lambda name: path.startswith(os.path.realpath(os.environ[name]) + "/")
    return os.path.isfile(path) and inside("YOURS") and not inside("REPRODUCER")

def select_own_frame(stop):
    frame = gdb.newest_frame() if isinstance(stop, gdb.SignalEvent) else None
    while frame and not is_own(frame):
        frame = frame.older()
    if frame and frame != gdb.newest_frame():
        frame.select()
        gdb.execute("frame")

gdb.events.stop.connect(select_own_frame)
END
    own_frame=(-x "$build/own_frame.py")
  fi
  YOURS=$yours REPRODUCER=$here exec gdb -q "${own_frame[@]}" \
    -ex "set args ${arguments[*]@Q} < ${here@Q}/input.txt" \
    -ex 'skip -gfi /usr/include/c++/*/*' -ex 'skip -gfi /usr/include/c++/*/*/*' \
    -ex "$first_gdb_command" "$build/$program"
fi

# The outer braces keep the shell's own notice of a crash out of the way.
{ (
  ulimit -t "$seconds" -f 32768 -c 0
  timeout $((10 * seconds)) bash -c 'exec -a "$0" "$@"' "./$program" "${launcher[@]}" \
    "$build/$program" "${arguments[@]}" <"$here/input.txt" >"$output" 2>"$errors"
  exit $?
); } 2>/dev/null
status=$?
head -n 200 "$output" | head -c 20000
head -n 200 "$errors" | head -c 20000 >&2

case $status in
  124 | 137 | 152 | 153) fail "It was stopped: it ran too long, or printed too much." ;;
  132 | 134 | 135 | 136 | 139) fail "It crashed." ;;
esac
if ! is_mended; then
  [[ ! -f $here/expected/output.txt ]] ||
    diff -u --label expected --label yours "$here/expected/output.txt" "$output" | head -n 40 >&2
  fail "It still fails."
fi
echo "That failure is gone. Run the check again, since it tries other inputs too." >&2

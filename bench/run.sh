#!/usr/bin/env bash
# Measures how fast grading is, against a plain compile in the same run. See docs/performance.md.
# Usage: ./run bench [speed|scale]
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
gradekit=$root/build/bin/gradekit
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export GRADEKIT_CACHE_DIR=$work/cache
unset CI
class_size=${CLASS_SIZE:-10}

# Runs a command, which may lose points, and sets `wall` in seconds.
measure() {
  /usr/bin/time -q -o "$work/time" -f %e "$@" >/dev/null 2>"$work/errors" || (($? == 1)) ||
    { cat "$work/errors" >&2 && exit 2; }
  read -r wall <"$work/time"
}

divide() {
  awk -v a="$1" -v b="$2" 'BEGIN { printf "%.2f", a / b }'
}

# Six in ten get a known mistake, spread evenly over the list. Unless `shared` is given, a comment
# makes every file differ from every other.
make_class() {
  local assignment=$1 size=$2 folder=$3 shared=${4:-} mistakes i sample file
  mapfile -t mistakes < <(awk '/^\[\[/ { entry = $0 } entry == "[[mistake]]" && $1 == "id" { gsub(/"/, ""); print $3 }' \
    "cases/$assignment/mistakes.toml")
  [[ -d $work/$assignment ]] || "$gradekit" samples "$assignment" --out "$work/$assignment" >/dev/null
  mkdir -p "$folder"
  for ((i = 0; i < size; i++)); do
    sample=reference
    if ((i % 10 < 6)); then
      sample=${mistakes[i * 7 % ${#mistakes[@]}]}
    fi
    cp -r "$work/$assignment/"*"$sample" "$folder/$i"
    if [[ -z $shared ]]; then
      for file in "$folder/$i"/*.?pp; do
        echo "// $folder $i" >>"$file"
      done
    fi
  done
}

speed() {
  local assignment class stub one_job plain usual edited source sources speed_up
  printf '%-9s %7s %7s %7s %7s %7s %7s %7s\n' '' plain usual grade ratio '2 jobs' edited same
  for assignment in connect4 zerosum mahjong; do
    class=$work/$assignment-class
    stub=$root/student_stub/$assignment
    make_class "$assignment" 4 "$class-earlier"
    make_class "$assignment" "$class_size" "$class"
    make_class "$assignment" "$class_size" "$class-again"

    mapfile -t sources < <(find "$class/9" "$stub/course" -maxdepth 1 -name '*.cpp')
    measure taskset -c 0 g++ -std=c++20 -O1 -I"$stub" -I"$class/9" "${sources[@]}" -o "$work/plain"
    plain=$wall
    measure taskset -c 0 g++ -std=c++20 -O1 -I"$stub" -I"$class/9" "${sources[@]}" bench/usual_way.cpp \
      -Wl,--allow-multiple-definition -lgtest -lrapidcheck -o "$work/usual"
    usual=$wall

    # Library headers are precompiled once on a machine, so another class goes first.
    measure "$gradekit" grade "$assignment" "$class-earlier" --out "$class-earlier.out"
    measure taskset -c 0 "$gradekit" grade "$assignment" "$class" --out "$class.out" --jobs 1
    one_job=$wall
    measure "$gradekit" grade "$assignment" "$class-again" --out "$class-again.out" --jobs 2
    speed_up=$(divide "$one_job" "$wall")

    # The slowest case: the edit is to the largest source.
    measure "$gradekit" check "$class/9" --assignment "$assignment"
    source=$(find "$class/9" -maxdepth 1 -name '*.cpp' -printf '%s %p\n' | sort -n | tail -n 1 | cut -d ' ' -f 2-)
    echo "// edited" >>"$source"
    measure "$gradekit" check "$class/9" --assignment "$assignment"
    edited=$wall
    measure "$gradekit" check "$class/9" --assignment "$assignment"

    one_job=$(divide "$one_job" "$class_size")
    printf '%-9s %6ss %6ss %6ss %7s %6sx %6ss %6ss\n' "$assignment" "$plain" "$usual" "$one_job" \
      "$(divide "$one_job" "$plain")" "$speed_up" "$edited" "$wall"
  done
}

# The submissions share files here, so that it is gradekit's own work that is measured.
scale() {
  local size class first peak now
  printf '%-12s %10s %12s %12s\n' submissions 'first run' 'its memory' 'second run'
  for size in 100 1000; do
    class=$work/class-$size
    make_class zerosum "$size" "$class" shared
    # The peak is read from the process itself, as time(1) would count its compilers too.
    first=$SECONDS
    "$gradekit" grade zerosum "$class" --out "$class.out" >/dev/null 2>&1 &
    while now=$(grep VmHWM "/proc/$!/status" 2>/dev/null); do
      peak=${now//[!0-9]/}
      sleep 0.2
    done
    wait $!
    first=$((SECONDS - first))
    measure "$gradekit" grade zerosum "$class" --out "$class.out"
    printf '%-12s %9ss %9s MB %11ss\n' "$size" "$first" $((peak / 1024)) "$wall"
  done
}

case ${1:-speed} in
  speed) speed ;;
  scale) scale ;;
  *) echo "Usage: ./run bench [speed|scale]" >&2 && exit 2 ;;
esac

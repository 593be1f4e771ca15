#!/usr/bin/env bash
# Measures how fast grading is, against a compile or a script in the same run. See docs/performance.md.
# Usage: ./run bench [bundled|small|suites|runs|scale|marks|term|similar]...
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
gradekit=$root/build/bin/gradekit
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export GRADEKIT_CACHE_DIR=$work/cache
unset CI
class_size=${CLASS_SIZE:-10}
sanitized=(-O1 -g1 "-fsanitize=address,undefined" -D_GLIBCXX_ASSERTIONS)

# Runs a command, which may lose points, and sets `wall` and `cpu` in seconds.
measure() {
  local user system TIMEFORMAT='%R %U %S'
  { time "$@" >/dev/null 2>"$work/errors"; } 2>"$work/time" || (($? == 1)) ||
    { cat "$work/errors" >&2 && exit 2; }
  read -r wall user system <"$work/time"
  cpu=$(calculate "$user + $system")
}

# As `measure`, but the least of three tries.
measure_best() {
  local all=()
  for _ in 1 2 3; do
    measure "$@"
    all+=("$cpu")
  done
  cpu=$(printf '%s\n' "${all[@]}" | sort -n | head -n 1)
}

calculate() {
  awk "BEGIN { printf \"%.2f\", $1 }"
}

# So that no file in the folder is the same as any other student's.
make_unique() {
  local file
  for file in "$1"/*.?pp; do
    echo "// $1" >>"$file"
  done
}

# Sets `each` to the CPU time for one student of FOLDER. Another class goes first, for what is done
# once on a machine or for an assignment.
measure_class() {
  local assignment=$1 folder=$2
  measure "$gradekit" grade "$assignment" "$folder-earlier" --out "$folder-earlier.out"
  measure "$gradekit" grade "$assignment" "$folder" --out "$folder.out" --jobs 1
  each=$(calculate "$cpu / $class_size")
}

# Six in ten get a known mistake, spread evenly over the list. Unless `shared` is given, a comment
# makes every file differ from every other.
make_class() {
  local assignment=$1 size=$2 folder=$3 shared=${4:-} mistakes i sample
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
    [[ -n $shared ]] || make_unique "$folder/$i"
  done
}

bundled() {
  local assignment class stub plain edits i source sources
  printf '\n%-12s %7s %7s %7s %7s %7s\n' '' compile grade ratio edited same
  for assignment in connect4 zerosum mahjong; do
    class=$work/$assignment-class
    stub=$root/student_stub/$assignment
    make_class "$assignment" 4 "$class-earlier"
    make_class "$assignment" "$class_size" "$class"

    mapfile -t sources < <(find "$work/$assignment/reference" "$stub/course" -maxdepth 1 -name '*.cpp')
    measure_best g++ -std=c++20 "${sanitized[@]}" -I"$stub" -I"$work/$assignment/reference" "${sources[@]}" -o "$work/plain"
    plain=$cpu
    measure_class "$assignment" "$class"

    # The slowest case: the edit is to the largest source.
    cp -r "$work/$assignment/reference" "$class-own"
    measure "$gradekit" check "$class-own" --assignment "$assignment"
    source=$(find "$class-own" -maxdepth 1 -name '*.cpp' -printf '%s %p\n' | sort -n | tail -n 1 | cut -d ' ' -f 2-)
    edits=()
    for i in 1 2 3; do
      echo "int edit_$i = $i;" >>"$source"
      measure "$gradekit" check "$class-own" --assignment "$assignment"
      edits+=("$wall")
    done
    measure "$gradekit" check "$class-own" --assignment "$assignment"
    printf '%-12s %6ss %6ss %7s %6.2fs %6.2fs\n' "$assignment" "$plain" "$each" \
      "$(calculate "$each / $plain")" "$(printf '%s\n' "${edits[@]}" | sort -n | sed -n 2p)" "$wall"
  done
}

# Copies bench/project, with its tests in a framework's own words, and compiles that framework.
make_project() {
  local framework=$1 folder=$2 start
  cp -r bench/project "$folder"
  case $framework in
    googletest) start=$'#include <gtest/gtest.h>\nint main(int n, char** v) { testing::InitGoogleTest(&n, v); return RUN_ALL_TESTS(); }' ;;
    catch2) start=$'#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>' ;;
    doctest) start=$'#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include <doctest/doctest.h>' ;;
  esac
  if [[ $framework != googletest ]]; then
    sed -Ei "s|#include <gtest/gtest.h>|${start#*$'\n'}|"'
      s/^TEST\((\w+), (\w+)\)/TEST_CASE("\1 \2")/
      s/EXPECT_EQ\((.*), \(Matrix/CHECK(\1 == (Matrix/; s/EXPECT_EQ\((.*), /CHECK(\1 == /
      s/EXPECT_TRUE/CHECK/; s/EXPECT_FALSE/CHECK_FALSE/; s/EXPECT_ANY_THROW/CHECK_THROWS/' "$folder"/tests/*
    sed -i "s/googletest/$framework/" "$folder/assignment.toml"
  fi
  g++ -std=c++20 -c -x c++ - -o "$folder.o" <<<"$start"
}

suites() {
  local framework project headers class plain i
  printf '\n%-12s %7s %7s %7s %7s %7s\n' '' plain own ratio course ratio
  for framework in googletest catch2 doctest; do
    project=$work/$framework
    make_project "$framework" "$project"
    measure_best g++ -std=c++20 -O1 -I"$project/reference" "$project"/{reference,tests}/*.cpp \
      "$project.o" -lgtest -o "$work/plain"
    plain=$cpu
    printf '%-12s %6ss' "$framework" "$plain"
    # With headers of the student's own, every test file has to be compiled for every student.
    for headers in own course; do
      class=$project-$headers
      mkdir "$class" "$class-earlier"
      for i in "$class-earlier"/{1..4} $(seq -f "$class/%g" "$class_size"); do
        cp -r "$project/reference" "$i"
        make_unique "$i"
        [[ $headers == own ]] || cp "$project"/reference/*.hpp "$i"
      done
      measure_class "$project" "$class"
      printf ' %6ss %7s' "$each" "$(calculate "$each / $plain")"
    done
    echo
  done
}

# Makes an assignment in the folder $1 of bench/sum.$2, with one check of $3 runs.
make_sum() {
  local folder=$1 language=$2 count=$3 i
  mkdir -p "$folder"/{reference,runs}
  cp "bench/sum.$language" "$folder/reference"
  printf '%s\n' 'format = 1' 'name = "sum"' 'reference = "reference"' '[submission]' \
    "files = [\"sum.$language\"]" '[build]' "standard = \"${language/pp/++}17\"" \
    '[[check]]' 'id = "sum"' 'points = 1' 'runs = "runs"' >"$folder/assignment.toml"
  for ((i = 0; i < count; i++)); do
    echo "$i 1" >"$folder/runs/$i.in"
    echo $((i + 1)) >"$folder/runs/$i.out"
  done
}

# What an instructor would write for the assignment $1 and the class $2.
grade_by_script() {
  local student input
  for student in "$2"/*; do
    gcc -std=c17 "${sanitized[@]}" "$student/sum.c" -o "$work/plain"
    for input in "$1"/runs/*.in; do
      ASAN_OPTIONS=detect_leaks=0 timeout 10 "$work/plain" <"$input" | diff - "${input%.in}.out"
    done
  done
}

small() {
  local folder=$work/small student script
  make_sum "$folder" c 8
  for student in "$folder-class-earlier"/{1..4} $(seq -f "$folder-class/%g" "$class_size"); do
    mkdir -p "$student"
    { cat bench/sum.c && echo "const char* student = \"$student\";"; } >"$student/sum.c"
  done
  measure_best grade_by_script "$folder" "$folder-class"
  script=$(calculate "$cpu / $class_size")
  measure_class "$folder" "$folder-class"
  printf '\n%-12s %7s %7s %7s\n' '' script grade ratio
  printf '%-12s %6ss %6ss %7s\n' sum.c "$script" "$each" "$(calculate "$each / $script")"
}

# The difference between a check of many runs and one of few, on a program that is already built.
runs() {
  local language folder count few
  printf '\n%-12s %7s\n' '' 'one run'
  for language in c cpp; do
    for count in 100 1100; do
      folder=$work/sum-$language-$count
      make_sum "$folder" "$language" "$count"
      measure "$gradekit" check "$folder/reference" --assignment "$folder" --seed 1
      measure "$gradekit" check "$folder/reference" --assignment "$folder" --seed 2
      ((count > 100)) || few=$cpu
    done
    printf '%-12s %4s ms\n' "sum.$language" "$(calculate "$cpu - $few")"
  done
}

# The submissions share files here, so that it is gradekit's own work that is measured.
scale() {
  local size class first peak now
  printf '\n%-12s %10s %12s %12s\n' submissions 'first run' 'its memory' 'second run'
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

(($# > 0)) || set -- bundled small suites runs
for part in "$@"; do
  case $part in
    bundled | small | suites | runs | scale) "$part" ;;
    marks | term | similar) "bench/$part.sh" ;;
    *) echo "Usage: ./run bench [bundled|small|suites|runs|scale|marks|term|similar]..." >&2 && exit 2 ;;
  esac
done

#!/usr/bin/env bash
# Measures a term of ten assignments in which nothing has changed. Usage: ./run bench term
# Every fifth submission is late, and every fiftieth is missing. TERM_SIZES names other classes.
set -euo pipefail
# shellcheck source=bench/class.sh
source "$(dirname "$0")/class.sh"
TIMEFORMAT='%R %U %S'

# These checks run no program, which spares the first run 33,000 of them. A later run runs none anyway.
printf '[[check]]\nid = "c%s"\npoints = 1\nforbidden_symbols = ["system"]\n' {1..10} >>lab/assignment.toml

# Writes the course, and a download with its sheet of times for each assignment.
make_term() {
  local size=$1 number
  { echo Login && seq -f 'u%05g' "$size"; } >roster.csv
  printf '%s\n' 'format = 1' 'roster = "roster.csv"' 'time_zone = "America/New_York"' \
    '[late_days]' 'bank = 3' 'per_assignment = 2' >course.toml
  for number in {01..10}; do
    mkdir "lab$number"
    printf '[deadline]\ndue = 2021-%s-08T23:59:59\npenalty_per_day = "10%%"\n' "$number" >"lab$number.toml"
    printf '[[assignment]]\nname = "%s"\nassignment = "../lab"\nsubmissions = "%s"\npolicy = "%s.toml"\nsheet = "%s.csv"\n' \
      "lab$number"{,,,} >>course.toml
    awk -v month="$number" -v source="$(<../lab/reference/main.c)" '
      NR == 1 { print "Login,submitted_at"; next }
      (NR + month) % 50 == 1 { next }
      {
        file = "lab" month "/" $1 ".c"
        print source >file
        close(file)
        printf "%s,2021-%s-%s 12:00\n", $1, month, (NR + month) % 5 ? "08" : "10"
      }' roster.csv >"lab$number.csv"
  done
}

printf '%8s %14s %14s\n' students 'wall time' 'CPU time'
for size in ${TERM_SIZES:-300 3000}; do
  mkdir "$work/$size"
  cd "$work/$size"
  make_term "$size"
  "$gradekit" term course.toml --out out &>log || { cat log >&2 && exit 2; }
  { time "$gradekit" term course.toml --out out &>log; } 2>&1 |
    awk -v size="$size" '{ printf "%8s %12.2f s %12.2f s\n", size, $1, $2 + $3 }'
done

#!/usr/bin/env bash
# Measures whether marking slows down as marks pile up. Usage: ./run bench marks
set -euo pipefail
# shellcheck source=bench/class.sh
source "$(dirname "$0")/class.sh"
TIMEFORMAT=%U

printf '[[check]]\nid = "h%s"\npoints = 5\nby_hand = true\n' {1..10} >>lab/assignment.toml

# The middle time of 99 requests, in milliseconds. The arguments are curl's.
median_ms() {
  for _ in {1..99}; do
    curl --silent --fail --noproxy '*' --output /dev/null --write-out '%{time_total}\n' "$@"
  done | sort -n | awk 'NR == 50 { printf "%.1f", $1 * 1000 }'
}

printf '%8s %12s %10s %10s\n' marks 'their sheet' 'a mark' 'a student'
for size in 200 2000; do
  mkdir "class$size"
  echo id,check,points >marks.csv
  for id in $(seq -f 'u%05g' "$size"); do
    cp lab/reference/main.c "class$size/$id.c"
    printf '%s\n' "$id,h"{1..10},3 >>marks.csv
  done
  grade=("$gradekit" grade lab "class$size" --out "out$size")
  "${grade[@]}" &>/dev/null
  sheet=$({ time "${grade[@]}" --marks marks.csv &>/dev/null; } 2>&1)

  exec 3< <(exec "$gradekit" mark "out$size")
  server=$!
  read -r address <&3
  edit=$(curl --silent --noproxy '*' "${address}class/0" |
    jq '.rows[0] | {by: "Mo", key, digest, adds: [{kind: "note", text: "Good"}]}')
  printf '%8s %10s s %7s ms %7s ms\n' $((size * 10)) "$sheet" \
    "$(median_ms --header 'Content-Type: application/json' --data "$edit" "${address}edit")" \
    "$(median_ms "${address}work/$(jq -r .key <<<"$edit")")"
  kill "$server"
  wait "$server"
  server=''
done

#!/usr/bin/env bash
# Measures `gradekit similar` on large invented classes. Usage: ./run bench similar
set -euo pipefail
gradekit=${GRADEKIT:-$(realpath "$(dirname "$0")/../build/bin/gradekit")}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
TIMEFORMAT='%U %S'

# Programs of 160 lines, from a stock of statements in which some are far more common than others,
# as in a real class. Every 25th is a renamed copy of the one before.
write_class() {
  awk -v size="$1" '
    function pick(words,  all, count) { count = split(words, all, " "); return all[1 + int(rand() * count)] }
    function term() { return pick("@i @n @sum @a[@i] @a[@n] 0 1 abs(@n)") }
    function sum() { return term() (rand() < 0.6 ? " " pick("+ - * / %") " " term() : "") }
    BEGIN {
      srand(1)
      for (n = 0; n < 3000; ++n) {
        head = pick("0 0 0 0 if if while for")
        head = head == "0" ? "" : head == "for" ? "for (@i = 0; @i < @n; @i++) " \
          : head " (" term() " " pick("< > == !=") " " term() ") "
        stock[n] = "  " head pick("@i @n @sum @a[@i]") " " pick("= = += -=") " " sum() ";\n"
      }
      for (student = 1; student <= size; ++student) {
        if (student % 25 != 0) {
          code = "#include <stdlib.h>\n"
          for (f = 0; f < 8; ++f) {
            code = code "int f" f "(int* @a, int @n) {\n  int @i = 0, @sum = 0;\n"
            for (line = 0; line < 16; ++line) code = code stock[int(3000 * rand() ^ 4)]
            code = code "  return @sum;\n}\n"
          }
        }
        text = code
        gsub("@", pick("_ my the a_ b_ c_ x y z"), text)
        file = sprintf("class%d/u%05d/main.c", size, student)
        printf "%s", text >file
        close(file)
      }
    }'
}

printf '%11s %9s %12s %14s\n' submissions CPU 'peak memory' 'copies on top'
for size in 500 5000; do
  seq -f "class$size/u%05g" "$size" | xargs mkdir -p
  write_class "$size"
  # The peak is read from the process itself, which the inner shell turns into.
  exec 3< <({ time bash -c 'echo $$ && exec "$@" >/dev/null' - \
    "$gradekit" similar "class$size" --out "out$size"; } 2>&1)
  read -r pid <&3
  while now=$(grep VmHWM "/proc/$pid/status" 2>/dev/null); do
    peak=${now//[!0-9]/}
    sleep 0.1
  done
  cpu=$(awk '{ print $1 + $2 }' <&3)
  copies=$((size / 25))
  found=$(awk -F '[,u]' -v rows="$copies" 'NR > 1 && NR <= rows + 1 && $4 % 25 == 0 && $2 + 1 == $4' \
    "out$size/pairs.csv" | wc -l)
  printf '%11s %7.2f s %9s MB %14s\n' "$size" "$cpu" $((peak / 1024)) "$found of $copies"
done

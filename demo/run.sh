#!/usr/bin/env bash
# Makes and grades a term of invented students, with the assignments named or with all three.
# `./run demo` builds gradekit and calls this.
set -euo pipefail
cd "$(dirname "$0")/.."
gradekit=build/bin/gradekit
demo=build/demo
marked_by_hand=zerosum

# Reads demo/ASSIGNMENT.txt, and writes submissions/ and times.csv.
make_class() {
  local assignment=$1 folder=$2 name day sample file edit id month
  month=$(sed -n 's/^due = \(.......\).*/\1/p' "demo/$assignment.toml")
  rm -rf "$folder/samples" "$folder/submissions"
  "$gradekit" samples "$assignment" --out "$folder/samples" >/dev/null
  mkdir "$folder/submissions"
  echo "ID,submitted_at" >"$folder/times.csv"
  while read -r name day sample file edit; do
    [[ -n $name && $name != \#* ]] || continue
    id=${name,,}
    echo "$id,$month-$day 18:00:00" >>"$folder/times.csv"
    cp -r "$folder/samples/$sample" "$folder/submissions/$id"
    if [[ -d demo/$assignment/$id ]]; then
      cp "demo/$assignment/$id"/* "$folder/submissions/$id"
    fi
    if [[ -n $file ]]; then
      sed -i "$edit" "$folder/submissions/$id/$file"
      if cmp -s "$folder/samples/$sample/$file" "$folder/submissions/$id/$file"; then
        echo "demo/$assignment.txt: the edit for $name no longer fits $file" >&2
        exit 2
      fi
    fi
  done <"demo/$assignment.txt"
  rm -r "$folder/samples"
}

# A copy of the assignment whose rubric also has parts that are marked by hand.
add_hand_marking() {
  local assignment=$1 copy=$2
  rm -rf "$copy"
  cp -r "cases/$assignment" "$copy"
  sed -i 's|"\.\./\.\./|&../../|' "$copy/assignment.toml"
  cat demo/by_hand.toml >>"$copy/assignment.toml"
}

(($# > 0)) || set -- connect4 zerosum mahjong
for assignment in "$@"; do
  if [[ ! -f demo/$assignment.txt ]]; then
    echo "There is no sample class for '$assignment'. Try connect4, zerosum or mahjong." >&2
    exit 2
  fi
done

mkdir -p "$demo"
cp demo/roster.csv "$demo"
# The course, less the assignments that were not named.
awk -v RS= -v ORS='\n\n' -F '"' -v named=" $* " '!/^\[\[assignment/ || index(named, " " $2 " ")' \
  demo/course.toml >"$demo/course.toml"
for assignment in "$@"; do
  make_class "$assignment" "$demo/$assignment"
  cp "demo/$assignment.toml" "$demo"
  if [[ $assignment == "$marked_by_hand" ]]; then
    add_hand_marking "$assignment" "$demo/$assignment/assignment"
  fi
done

# These submissions are our own, so the demo runs even where they cannot be fully confined.
command=("$gradekit" term "$demo/course.toml" --out "$demo/term")
printf '\n$ %s\n' "${command[*]}"
"${command[@]}" --allow-unconfined

if [[ " $* " == *" connect4 "* ]]; then
  # Most of this class is made from the reference, so that is left out like code that all were given.
  command=("$gradekit" similar "$demo/connect4/submissions" --base reference/connect4 --out "$demo/similar")
  printf '\n$ %s\n' "${command[*]}"
  "${command[@]}"
  if [[ $(sed -n 2p "$demo/similar/pairs.csv") != cy-slip,di-sameslip,* ]]; then
    echo "The copied pair, cy-slip and di-sameslip, is not first in $demo/similar/pairs.csv." >&2
    exit 1
  fi
fi

printf '\nOpen the term in a browser. It links to each class and student:\n  %s\n' "$PWD/$demo/term/index.html"
printf 'Or see what a student sees:\n  %s check %s/%s/submissions/cy-slip --assignment %s --audience student\n' \
  "$gradekit" "$demo" "$1" "$1"
if [[ " $* " == *" $marked_by_hand "* ]]; then
  printf 'Or mark a class by hand:\n  %s mark %s/term/%s\n' "$gradekit" "$demo" "$marked_by_hand"
fi

#!/usr/bin/env bash
# Makes and grades a class of invented students for each assignment named, or for all of them.
# `./run demo` builds gradekit and calls this.
set -euo pipefail
cd "$(dirname "$0")/.."
gradekit=build/bin/gradekit
marked_by_hand=zerosum

# Reads demo/ASSIGNMENT.txt, and writes submissions/ and roster.csv.
make_class() {
  local assignment=$1 folder=$2 name day sample file edit id
  rm -rf "$folder/samples" "$folder/submissions"
  "$gradekit" samples "$assignment" --out "$folder/samples" >/dev/null
  mkdir "$folder/submissions"
  echo "ID,Name,submitted_at" >"$folder/roster.csv"
  while read -r name day sample file edit; do
    [[ -n $name && $name != \#* ]] || continue
    id=${name,,}
    if [[ -z $sample ]]; then
      echo "$id,${name/-/ }," >>"$folder/roster.csv"
      continue
    fi
    echo "$id,${name/-/ },2031-03-$day 18:00:00" >>"$folder/roster.csv"
    cp -r "$folder/samples/$sample" "$folder/submissions/$id"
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

for assignment in "$@"; do
  folder=build/demo/$assignment
  make_class "$assignment" "$folder"
  if [[ $assignment == "$marked_by_hand" ]]; then
    add_hand_marking "$assignment" "$folder/assignment"
    assignment=$folder/assignment
  fi
  # These submissions are our own, so the demo runs even where they cannot be fully confined.
  command=("$gradekit" grade "$assignment" "$folder/submissions" --out "$folder/results"
    --roster "$folder/roster.csv" --policy demo/policy.toml)
  printf '\n$ %s\n' "${command[*]}"
  "${command[@]}" --allow-unconfined
done

printf '\nOpen a class page in a browser:\n'
for assignment in "$@"; do
  echo "  $PWD/build/demo/$assignment/results/index.html"
done
printf 'Or see what a student sees:\n  %s check build/demo/%s/submissions/cy-slip --assignment %s --audience student\n' \
  "$gradekit" "$1" "$1"
if [[ " $* " == *" $marked_by_hand "* ]]; then
  printf 'Or mark a class by hand:\n  %s mark build/demo/%s/results\n' "$gradekit" "$marked_by_hand"
fi

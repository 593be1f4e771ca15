# shellcheck shell=bash
# Sourced by the benchmarks of a class. It enters a scratch folder with an assignment, lab/, to
# which they add the checks.
# shellcheck disable=SC2034
gradekit=$(realpath "$(dirname "$0")/../build/bin/gradekit")
work=$(mktemp -d)
server=''
trap '[[ -z $server ]] || kill "$server"; rm -rf "$work"' EXIT
cd "$work" || exit

mkdir -p lab/reference
echo 'int main(void) { return 0; }' >lab/reference/main.c
printf '%s\n' 'format = 1' 'name = "lab"' 'reference = "reference"' '[build]' 'standard = "c11"' \
  >lab/assignment.toml

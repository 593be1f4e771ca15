# shellcheck shell=bash
# How the check compares text. There is no need to read on.

# same_text EXPECTED ACTUAL MODE IGNORE_CASE TOLERANCE RELATIVE_TOLERANCE
same_text() {
  [[ -f $2 ]] || return 1
  if [[ $3 == exact && $4$5$6 == 000 ]]; then
    cmp -s "$1" "$2"
  elif [[ $3 == pattern ]]; then
    local text options=-Pzq
    text=$(sed 's/[[:space:]]*$//' "$2")
    (($4 == 0)) || options+=i
    printf '%s\0' "$text" | grep "$options" "\\A(?:$(sed -z 's/[[:space:]]*$//; s/\n/\\n/g' "$1"))\\z"
  else
    # A line at a time, or a word at a time. With a tolerance, numbers are compared by value.
    awk -v mode="$3" -v fold="$4" -v tolerance="$5" -v relative="$6" '
      function load(file, parts,    line, words, count, n, i) {
        while ((getline line < file) > 0) {
          if (fold) line = tolower(line)
          if (mode != "exact") sub(/[ \t\r]+$/, "", line)
          if (mode != "words") parts[++count] = line
          else for (n = split(line, words, " ") + (i = 0); i < n;) parts[++count] = words[++i]
        }
        while (count > 0 && parts[count] == "") count--
        return count + 0
      }
      function same(a, b,    number, before, x, gap) {
        number = "[-+]?[0-9]*[.]?[0-9]+([eE][-+]?[0-9]+)?"
        while (tolerance + relative > 0 && match(a, number)) {
          before = substr(a, 1, RSTART - 1); x = substr(a, RSTART, RLENGTH); a = substr(a, RSTART + RLENGTH)
          if (!match(b, number) || substr(b, 1, RSTART - 1) != before) return 0
          gap = (substr(b, RSTART, RLENGTH) - x) ^ 2 / 1.000001; b = substr(b, RSTART + RLENGTH)
          if (gap > tolerance ^ 2 && gap > (relative * x) ^ 2) return 0
        }
        return a "" == b ""
      }
      BEGIN {
        if ((count = load(ARGV[1], expected)) != load(ARGV[2], actual)) exit 1
        for (i = 1; i <= count; i++) if (!same(expected[i], actual[i])) exit 1
      }' "$1" "$2"
  fi
}

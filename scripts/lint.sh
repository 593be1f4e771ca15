#!/usr/bin/env bash
# Lints the files named, or else all of them. `./run lint` installs the tools and calls this.
set -uo pipefail
cd "$(dirname "$0")/.." || exit 2

all_files() {
  if [[ -e .git ]]; then
    git -c core.quotePath=off ls-files --cached --others --exclude-standard
  else
    find . -path './build*' -prune -o -type f -printf '%P\n'
  fi
}

# One line for each set of files that clang-tidy can read as one: those of a folder that CMake
# compiles with the same flags. Any other file, and each program's main, has a line of its own.
tidy_batches() {
  printf '%s\n' "$@" | grep -vEf <(grep -v '^#' scripts/tidy-skip.txt) |
    jq -Rnr --arg top "$PWD/" --slurpfile commands build/lint/compile_commands.json '
      ($commands[0] | map({key: .file, value: (.command | sub(" -o .*"; ""))}) | from_entries) as $flags
      | [inputs]
      | group_by(if $flags[$top + .] == null or test("main\\.cpp$") then [.]
                 else [sub("/[^/]*$"; ""), $flags[$top + .]] end)
      | sort_by(-length)[] | @sh'
}

for file in "$@"; do
  [[ -f $file ]] || { echo "lint: $file is not a file, seen from $PWD" >&2 && exit 2; }
done

rm -rf build/lint/headers # The libraries may have changed since they were precompiled.
cpp=() units=() scripts=() pages=()
while IFS= read -r file; do
  [[ -f $file ]] || continue
  case $file in
    grading/tests/release/*) ;; # A release wrote these, and their bytes must stay.
    *.cpp) cpp+=("$file") units+=("$file") ;;
    *.hpp) cpp+=("$file") ;;
    */assets/*.js) pages+=("$file") ;;
    *.sh | *.bash) scripts+=("$file") ;;
    *) head -n 1 "$file" | grep -aqE '^#!.*[/ ](ba)?sh\b' && scripts+=("$file") ;;
  esac
done < <(if (($# > 0)); then realpath --relative-to=. "$@"; else all_files; fi)

failed=()
if ((${#cpp[@]} > 0)); then
  clang-format --dry-run --Werror "${cpp[@]}" || failed+=(clang-format)
  scripts/layers.sh build/lint/layers.txt "${cpp[@]}" || failed+=(layers)
fi
if ((${#scripts[@]} > 0)); then
  shellcheck --external-sources "${scripts[@]}" || failed+=(shellcheck)
fi
for page in "${pages[@]}"; do
  tsc --allowJs --checkJs --noEmit --strict --target es2020 --lib es2020,dom,dom.iterable \
    --typeRoots /nonexistent "$page" || failed+=("tsc ($page)")
done
if ((${#pages[@]} > 0)); then
  # Only Debian's own node looks for Debian's modules unasked. With --fix, ESLint also formats.
  NODE_PATH=/usr/share/nodejs eslint --format unix "${pages[@]}" || failed+=(eslint)
fi
if ((${#units[@]} > 0)); then
  tidy_batches "${units[@]}" | xargs -r -L 1 -P "${JOBS:-$(nproc)}" scripts/tidy.sh ||
    failed+=(clang-tidy)
fi

if ((${#failed[@]} > 0)); then
  echo "lint: failed: ${failed[*]}" >&2
  exit 1
fi
echo "lint: clean (C++ files: ${#cpp[@]}, shell scripts: ${#scripts[@]}, page scripts: ${#pages[@]})"

#!/usr/bin/env bash
# Tests what leaves this repository, in a system that debootstrap makes with only g++. Nothing in
# there can reach the checkout, the build folder or, while it is tested, the network.
# shellcheck disable=SC2016  # Scripts in single quotes run within that system.
set -Eeuo pipefail

sudo=()
((EUID == 0)) || sudo=(sudo)
gradekit=$PWD/build/bin/gradekit
export GRADEKIT_CACHE_DIR=${GRADEKIT_CACHE_DIR:-$PWD/build/test-cache}
work=$(mktemp -d)
root=$work/root
trap '"${sudo[@]}" rm -rf --one-file-system "$work"' EXIT
trap 'echo "test-packaging: line $LINENO failed" >&2' ERR

step() {
  printf '[%3d s] %s\n' "$SECONDS" "$1"
}

quietly() {
  "$@" >"$work/log" 2>&1 || { tail -n 60 "$work/log" >&2 && return 1; }
}

# inside USER SCRIPT [ARGUMENT...]
inside() {
  "${sudo[@]}" unshare --net --pid --fork --root="$root" --mount-proc \
    setpriv --reuid="$1" --regid="$1" --clear-groups \
    env -i PATH=/usr/local/bin:/usr/bin:/usr/sbin HOME=/home/"$1" bash -euc "cd; $2" - "${@:3}"
}

apt_inside() {
  "${sudo[@]}" chroot "$root" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq --no-install-recommends -o Dpkg::Options::=--force-unsafe-io "$@"
}

# Gives files to the ordinary user within.
hand_over() {
  "${sudo[@]}" cp -R "$@" "$root/home/1000/"
  "${sudo[@]}" chown -R 1000:1000 "$root/home/1000"
}

# check_handouts COMPILER [VARIABLE=VALUE]
# The solution must pass in a handout whose zip lost its executable bits.
check_handouts() {
  local name
  for name in "${names[@]}"; do
    quietly inside 1000 'cd "$1"; find . -type f -exec chmod a-x {} +; env CXX="$2" "${@:3}" sh check' "$name" "$@"
  done
}

grades_a_class() {
  quietly inside 1000 'rm -rf grades .cache; "$1" grade "$2" class --out grades' "$1" "$first"
  "${sudo[@]}" jq -e '.score == .max_score and .score > 0' \
    "$root/home/1000/grades/results/ada.json" >/dev/null
}

step "A clone configures without the tests, and has every file that the build read"
git clone -q "file://$PWD" "$work/clone"
quietly cmake -S "$work/clone" -B "$work/clone/build" -G Ninja -DBUILD_TESTING=OFF
quietly ninja -C "$work/clone/build" -t commands gradekit
inputs=$({ ninja -C build -t deps && ninja -C build -t inputs all; } |
  sed -n "s|^ *$PWD/||p" | grep -v '^build/' | sort -u)
while IFS= read -r file; do
  [[ -e $work/clone/$file ]] || { echo "$file is not committed" >&2 && exit 1; }
done <<<"$inputs"

step "Making a bare system"
suite=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
quietly "${sudo[@]}" debootstrap --variant=minbase --include=g++ "$suite" "$root"
"${sudo[@]}" mkdir -p "$root/home/0" "$root/home/1000"

step "Handouts, with only g++"
mapfile -t names < <(find cases -mindepth 2 -maxdepth 2 -name assignment.toml | cut -d/ -f2 | sort)
first=${names[0]}
for name in "${names[@]}"; do
  quietly "$gradekit" handout "$name" --out "$work/$name"
  cp -R "reference/$name/." "$work/$name"
  hand_over "$work/$name"
done
check_handouts g++
quietly inside 1000 'cd "$1"; ./check --pack; mkdir ../class; cp ./*.zip ../class/ada.zip' "$first"

step "The handout's programs need no C library, however old"
while IFS= read -r program; do
  if readelf --program-headers --dynamic "$program" | grep -E 'INTERP|NEEDED'; then
    exit 1
  fi
done < <(find "${names[@]/#/$work/}" -path '*/.gradekit/*' -type f -executable)
quietly "${sudo[@]}" chroot "$work/$first/.gradekit" /bin/gradekit --version

step "The handout's scripts and workflow"
shellcheck "$work/$first/check"
if ! command -v actionlint >/dev/null && command -v micromamba >/dev/null; then
  quietly micromamba create -y -p "$work/actionlint" -c conda-forge actionlint
  PATH=$PATH:$work/actionlint/bin
fi
if command -v actionlint >/dev/null; then
  actionlint "$work/$first/.github/workflows/check.yml"
else
  echo "SKIPPED: the workflow, since there is neither actionlint nor micromamba" >&2
fi

step "Gradescope's layout, within 768 MB, and within its time on half a processor"
quietly "$gradekit" handout "$first" --for gradescope --out "$work/upload"
mkdir -p "$work/autograder"
unzip -q "$work/upload/autograder.zip" -d "$work/autograder/source"
cp -R "reference/$first" "$work/autograder/submission"
cp "$work/autograder/source/run_autograder" "$work/autograder"
"${sudo[@]}" cp -R "$work/autograder" "$root/"
quietly inside 0 'bash /autograder/source/setup.sh'
inside 0 'cd /autograder; TIMEFORMAT="%0U %0S"; peak=0
  { time taskset -c 0 ./run_autograder >/dev/null 2>&1; } 2>cpu &
  while kill -0 $! 2>/dev/null; do
    now=$(cat /proc/[0-9]*/status 2>/dev/null | awk "/^VmRSS/ { n += \$2 } END { print n }")
    peak=$((now > peak ? now : peak))
    sleep 0.1
  done
  read -r user system <cpu
  echo "        $((peak / 1024)) MB at most, $((user + system)) s of CPU"
  ((peak < 768 * 1024 && 2 * (user + system) < 570))'
"${sudo[@]}" jq -e '.score > 0 and all(.tests[]; .status == "passed")' \
  "$root/autograder/results/results.json" >/dev/null

step "The tarballs"
quietly cpack --config build/CPackConfig.cmake -B "$work/packages"
if tar -tf "$work"/packages/gradekit-[0-9]*.tar.gz | grep -E '/(cases|reference|prebuilt)/'; then
  exit 1
fi
mkdir "$work/moved here"
for file in "$work"/packages/*.tar.gz; do
  tar -xf "$file" -C "$work/moved here" --strip-components=1
done
hand_over "$work/moved here"
grades_a_class "moved here/bin/gradekit"

step "The man page and completion"
share="$work/moved here/share"
[[ -z $(man --warnings -l "$share/man/man1/gradekit.1" 2>&1 >/dev/null) ]]
shellcheck "$share/bash-completion/completions/gradekit"
zsh -n "$share/zsh/vendor-completions/_gradekit"
completes() {
  inside 1000 'set +e; PATH="$HOME/moved here/bin:$PATH"
    . moved*/share/bash-completion/completions/gradekit
    COMP_WORDS=(gradekit "$@") COMP_CWORD=$#
    _gradekit gradekit "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" 2>/dev/null; echo "${COMPREPLY[*]}"' "$@"
}
[[ $(completes han) == handout ]]
[[ $(completes check --wa) == --watch ]]
[[ $(completes check --format ju) == junit ]]
[[ $(completes grade "${first:0:3}") == "$first" ]]

step "The .deb packages"
"${sudo[@]}" cp "$work"/packages/*.deb "$root/tmp/"
packages=("$root"/tmp/*.deb)
quietly apt_inside update
quietly apt_inside install "${packages[@]#"$root"}"
grades_a_class gradekit
quietly apt_inside remove gradekit

step "Handouts, with g++ 11 as in CI, and with clang++"
quietly apt_inside install g++-11 clang libclang-rt-dev
check_handouts g++-11 CI=true
check_handouts clang++

step "cmake --install"
quietly cmake --install build --prefix "$work/installed"
hand_over "$work/installed"
grades_a_class installed/bin/gradekit

step "All passed"

#!/bin/sh
# Stands for the compilers, diff and a few more tools on a command's path, and for each program that
# the command links. Each call leaves a numbered folder, which observation.cpp reads.

home=${0%/bin/*}
tool=${0##*/}
read -r real_path <"$home/path" || exit

# A call takes its number once it has read its input, so that a pipeline has the same order each time.
record() {
  number=1
  until [ ! -e "$home/$number" ] && mkdir "$home/$number" 2>/dev/null; do number=$((number + 1)); done
  event=$home/$number
  here=$(pwd -P)/
  printf '%s\0' "${here#"${home%/*}"/}" "$tool" "$@" >"$event/words"
  for part in input side1 side2; do
    [ ! -e "$home/$part.$$" ] || mv "$home/$part.$$" "$event/$part"
  done
}

case $tool in
  program)
    timeout 10 head -c 16777216 >"$home/input.$$"
    record "$@"
    built=$1 name=$2
    shift 2
    if [ -e "$home/mocks/$number-$name" ]; then
      cat "$home/mocks/$number.out"
      cat "$home/mocks/$number.err" >&2
      exit "$(cat "$home/mocks/$number-$name")"
    fi
    "$home/programs/$built" "$@" <"$event/input" >"$event/output" 2>"$event/errors"
    code=$?
    echo $code >"$event/code"
    cat "$event/output"
    cat "$event/errors" >&2
    exit $code
    ;;
  diff | cmp)
    # Any two files are equal, so that the command goes on to its last test.
    side=0
    for argument; do
      case $argument in
        -?*) ;;
        *) side=$((side + 1)) && cat "$argument" >"$home/side$side.$$" 2>/dev/null ;;
      esac
    done
    record "$@"
    exit 0
    ;;
  valgrind)
    while [ "${1#-}" != "$1" ]; do shift; done
    exec "$@"
    ;;
  cc | c++ | gcc | g++ | clang | clang++)
    record "$@"
    PATH=$real_path "$tool" "$@" || exit
    output=a.out previous=''
    for argument; do
      case $previous,$argument in
        *,-c | *,-S | *,-E | *,-M | *,-MM | *,-fsyntax-only | *,-shared | *,-r) exit 0 ;;
        -o,*) output=$argument ;;
        *,-o?*) output=${argument#-o} ;;
      esac
      previous=$argument
    done
    case $PWD/$output in
      */CMakeFiles/* | */conftest) exit 0 ;;
    esac
    [ -f "$output" ] && mkdir -p "$home/programs" && mv "$output" "$home/programs/$number" || exit 0
    # Only a copy of an executable file is sure to be executable.
    cp "$0" "$output"
    # shellcheck disable=SC2016  # The stand-in expands them
    printf '#!/bin/sh\nexec "%s/bin/program" %s "${0##*/}" "$@"\n' "$home" "$number" >"$output"
    ;;
  *)
    case "$tool $* " in
      nm* | *.[ch]\ * | *.[ch]pp\ * | *.cc\ * | *.cxx\ *) record "$@" ;;
    esac
    PATH=$real_path exec "$tool" "$@"
    ;;
esac

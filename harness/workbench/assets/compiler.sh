#!/bin/sh
# Stands for cc, gcc, g++, clang or clang++ on a command's path. It adds the assignment's
# sanitizers, and links each program with command_runtime.cpp. The command's own flags come last,
# but for those of a build whose work is counted.
# shellcheck disable=SC2154,SC2086  # The settings are filled in, and flags are meant to be split

# SETTINGS

has_input='' makes_program=yes output=a.out previous=''
for argument; do
  shift
  case $argument in
    -nostdlib | -nodefaultlibs | -nostartfiles | -ffreestanding | -m32) flags='' sanitizers='' runtime='' ;;
    -c | -S | -E | -M | -MM | -fsyntax-only | -shared | -r) makes_program='' ;;
    -static) [ -z "$sanitizers" ] || continue ;;
    -fsanitize=*)
      runtime=${runtime:+$own_sanitizers_runtime}
      case $sanitizers,$argument in
        *address*,-fsanitize=*thread* | *thread*,-fsanitize=*address* | *,-fsanitize=*memory*) sanitizers='' ;;
      esac
      ;;
    -o?*) output=${argument#-o} ;;
    -) has_input=yes ;;
    -* | *.h | *.hh | *.hpp) ;;
    *) [ "$previous" = -o ] || has_input=yes ;;
  esac
  [ "$previous" != -o ] || output=$argument
  previous=$argument
  set -- "$@" "$argument"
done

# Debug information then names files as it does in gradekit's own builds.
set -- "-fdebug-prefix-map=$workspace/submission=$workspace/." "$@" $counting_flags

if [ -z "$has_input" ] || [ -z "$makes_program" ]; then
  exec "$compiler" $flags $sanitizers "$@"
fi
"$compiler" $flags $sanitizers ${runtime:+$link_flags "$runtime"} "$@" || exit
# A build system first tries the compiler on programs of its own.
case $PWD/$output in
  */CMakeFiles/* | */meson-private/* | */conftest) ;;
  *) true >"$linked_mark" ;;
esac

# Where the linker was refused chmod, only a new file can be executable.
if [ -f "$output" ] && [ ! -x "$output" ]; then
  cp "$0" "$output.$$" && cat "$output" >"$output.$$" && mv -f "$output.$$" "$output"
fi

#!/usr/bin/env bash
# Makes one object file of the little that gradekit needs of ICU: its converter, and the tables of
# the encodings below. ICU's whole data is 30 MB, too much for the static programs of a handout.
#
# Usage: trim_icu.sh libicuuc.a libicudata.a ICUPKG OUTPUT
set -euo pipefail
code=$1 data=$2 icupkg=$3 output=$4

# Unicode's own encodings and ISO-8859-1 need no table.
encodings=(windows-{874,936,949,950} windows-125{0..8} Shift_JIS ISO-8859-{2,3,4,5,6,7,8,9,13,15}
  KOI8-R KOI8-U cp437 cp850 cp852 cp866 macintosh)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

ar x "$data"
object=$(echo icudt*_dat.o) # such as icudt72l_dat.o
package=${object%_dat.o}.dat
version=${object//[^0-9]/}
objcopy -O binary --only-section .rodata "$object" "$package"

mkdir tables trimmed
"$icupkg" -x '*.cnv' -d tables "$package"
"$icupkg" -x cnvalias.icu -d tables "$package"
echo cnvalias.icu >kept.txt
for encoding in "${encodings[@]}"; do
  table=$(uconv --list-code "$encoding").cnv
  echo "$table"
  # Some tables hold only their difference from another, which they name.
  grep -aoE 'ibm-[0-9]+_[A-Z0-9]+-[0-9]{4}' "tables/$table" | sed 's/$/.cnv/' || true
done | sort -u >>kept.txt
"$icupkg" -a kept.txt -s tables new "trimmed/$package"
objcopy --update-section ".rodata=trimmed/$package" "$object"

ld -r -o "$output" -u "ucnv_convert_$version" -u "ucnv_detectUnicodeSignature_$version" \
  "$object" "$code"

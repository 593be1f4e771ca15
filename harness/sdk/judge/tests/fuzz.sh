#!/usr/bin/env bash
# Fuzzes the decoder of a student's replies with libFuzzer. Usage: ./run fuzz [SECONDS]
set -euo pipefail
cd "$(dirname "$0")/../../../.."

mkdir -p build/fuzz/corpus
clang++ -std=c++20 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
  -I. -Iharness/include -o build/fuzz/replies \
  harness/sdk/judge/tests/fuzz_replies.cpp harness/sdk/judge/replies.cpp harness/util/wire.cpp \
  harness/sandbox/{advice,crash,fault,fault_text}.cpp harness/util/text.cpp -lfmt
build/fuzz/replies -max_total_time="${1:-20}" -timeout=10 -verbosity=0 -print_final_stats=1 \
  -artifact_prefix=build/fuzz/ build/fuzz/corpus 2>&1 | grep -v " # Uses: " | tail -n 60

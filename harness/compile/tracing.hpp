#pragma once

// A traced build records what it does, with nothing but the compiler. Hooks are put into the
// assembly of unoptimised code, and assets/tracer.cpp answers them. It is for x86-64 alone.

#include <string>
#include <string_view>

#include "harness/toolchain/tool_runner.hpp"
#include "harness/toolchain/toolchain.hpp"

namespace gradekit {

#ifdef __x86_64__
constexpr bool can_trace = true;
#else
constexpr bool can_trace = false;
#endif

/// They come after all others.
Arguments tracing_flags(const Toolchain& toolchain);

/// With a hook at each statement and after each call, in the files that are not the system's.
std::string with_hooks(std::string_view assembly);

/// The source that a traced build is linked with.
std::string tracer_source();

}  // namespace gradekit

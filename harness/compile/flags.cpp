#include "harness/compile/flags.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/compile/inline_functions.hpp"
#include "harness/compile/tracing.hpp"
#include "harness/installation/installation.hpp"
#include "harness/toolchain/warnings.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Loading these anew is half the cost of a short run. But a library of the course's may need the
// shared ones.
bool has_libraries_inside(const Toolchain& toolchain, const BuildRules& rules) {
  return toolchain.has_static_libraries && rules.sanitizers == Sanitizers::address &&
         std::ranges::none_of(rules.flags, [](const std::string& flag) {
           return is_for_linker(flag) && flag != "-lm" && flag != "-lpthread";
         });
}

// -static-libasan would put it first, where its new and delete would win over a student's own.
Arguments libraries_inside() {
  return {"-l:libasan_preinit.o", "-Wl,--whole-archive", "-l:libasan.a", "-Wl,--no-whole-archive",
          "-l:libubsan.a", "-static-libstdc++",
          // The sanitizer stands in for functions of libm, and for throw, and needs the real ones.
          "-Wl,--no-as-needed,--undefined=__cxa_init_primary_exception", "-lrt",
          // For harness/sdk/runtime.
          "-Wl,--wrap=dlsym,--wrap=__cxa_allocate_exception"};
}

bool fails_warnings(const std::string& flag) {
  return flag.starts_with("-Werror") || flag == "-pedantic-errors";
}

// The tests, gradekit's own code and files in the other language need not, or cannot, keep to
// these.
bool restricts_student(const std::string& flag) {
  return flag.starts_with("-W") || flag.starts_with("-pedantic") || flag == "-ansi" ||
         flag == "-fno-exceptions" || flag == "-fno-rtti";
}

bool is_in_own_language(const FileFlags& file) {
  return file.is_c == file.rules.is_c();
}

std::string standard_for(const FileFlags& file) {
  const std::string& wanted = file.rules.standard;
  if (file.is_c) {
    return is_in_own_language(file) ? wanted : "gnu17";
  }
  if (is_in_own_language(file) && (contains(wanted, "++2") || file.kind == UnitKind::student)) {
    return wanted;
  }
  if (is_in_own_language(file) && file.kind == UnitKind::test) {
    // Most test frameworks need C++14.
    return wanted.ends_with("14") || wanted.ends_with("17") ? wanted : "c++14";
  }
  return wanted.starts_with("gnu") ? "gnu++20" : "c++20";
}

// Newer compilers refuse C that older ones only warn of, such as a call with no declaration. A
// grade must not depend on which is installed.
Arguments old_c_flags(const FileFlags& file) {
  if (!file.toolchain.is_clang) {
    return file.toolchain.major_version >= 14 ? Arguments{"-fpermissive"} : Arguments{};
  }
  // These would win over the assignment's own -Werror.
  if (file.toolchain.major_version < 15 || std::ranges::count(file.rules.flags, "-Werror") > 0) {
    return {};
  }
  return {"-Wno-error=implicit-function-declaration", "-Wno-error=implicit-int",
          "-Wno-error=int-conversion", "-Wno-error=incompatible-function-pointer-types"};
}

Arguments basic_flags(const FileFlags& file) {
  Arguments flags = {"-std=" + standard_for(file), "-pipe", "-fdiagnostics-color=never"};
  if (file.rules.is_c() && !file.is_c && file.kind != UnitKind::support) {
    // So that C++ can read what is usual in a C header.
    flags.insert(flags.end(), {"-Drestrict=__restrict__", "-D_Bool=bool", "-fpermissive"});
  }
  return file.is_c ? concatenate(flags, old_c_flags(file)) : flags;
}

Arguments assignment_flags(const FileFlags& file) {
  const bool is_restricted = file.kind == UnitKind::student && is_in_own_language(file);
  Arguments flags = file.rules.flags;
  std::erase_if(flags, [&](const std::string& flag) {
    return is_for_linker(flag) || (restricts_student(flag) && !is_restricted) ||
           (flag.starts_with("-include") && file.kind == UnitKind::support);
  });
  return flags;
}

// A bad read or write then goes unnoticed, so that the program's answer can be seen.
Arguments tolerant_flags(bool is_clang) {
  return is_clang
             ? Arguments{"-O0",    "-fno-sanitize=undefined",  "-mllvm", "-asan-instrument-reads=0",
                         "-mllvm", "-asan-instrument-writes=0"}
             : Arguments{"-O0", "-fno-sanitize=undefined,bounds-strict",
                         "--param=asan-instrument-reads=0", "--param=asan-instrument-writes=0"};
}

// The optimiser must leave a mistake in, for the sanitizers or the limits to see.
Arguments faithful_flags(const FileFlags& file) {
  if (file.toolchain.is_clang) {
    // It would drop an endless loop, and an allocation that is only written to.
    return {"-fno-finite-loops", "-fno-builtin"};
  }
  // g++ would drop a bad read or write whose result goes unused. A null pointer faults unchecked.
  Arguments flags = {"-fno-tree-dce", "-fno-tree-dse", "-fno-sanitize=null"};
  // A constructor would otherwise discard the filling of its object.
  if (!file.is_c) {
    flags.emplace_back("-fno-lifetime-dse");
  }
  // An array that ends a class is checked only if asked. In C, going past it is an old idiom.
  if (!file.is_c && file.rules.sanitizers != Sanitizers::none) {
    flags.emplace_back("-fsanitize=bounds-strict");
  }
  // Otherwise it takes it that new and delete change no variable, such as a count of allocations.
  if (!file.is_c && file.toolchain.major_version >= 15) {
    flags.emplace_back("-fno-assume-sane-operators-new-delete");
  }
  return flags;
}

Arguments checking_flags(const FileFlags& file) {
  // From version 15 on, libstdc++ asserts in any unoptimised build unless it is told not to.
  const bool asserts = file.variant.instrumentation == Instrumentation::sanitized ||
                       file.variant.instrumentation == Instrumentation::traced;
  // Unoptimised, a C function that is only `inline` is never defined, and inlining would hide that.
  const bool keeps_calls = file.is_c && !asks_to_optimise(file.rules);
  return concatenate(
      sanitizer_flags(file.rules),
      Arguments{"-fno-omit-frame-pointer",
                asserts ? "-D_GLIBCXX_ASSERTIONS" : "-D_GLIBCXX_NO_ASSERTIONS"},
      faithful_flags(file), keeps_calls ? Arguments{"-fno-inline"} : Arguments{},
      filling_flags(file.toolchain, file.variant, file.is_c),
      file.variant.is_tolerant() ? tolerant_flags(file.toolchain.is_clang) : Arguments{});
}

std::vector<std::string> values_of(std::string_view option, const BuildRules& rules) {
  std::vector<std::string> values;
  for (const std::string& flag : rules.flags) {
    if (flag.starts_with(option)) {
      values.push_back(fs::path(flag.substr(option.size())).lexically_normal());
    }
  }
  return values;
}

}  // namespace

// The checks left out add a quarter to the compile, for errors that AddressSanitizer catches
// anyway. That of virtual tables would also need type information for classes whose methods are
// undefined.
Arguments sanitizer_flags(const BuildRules& rules) {
  if (rules.sanitizers == Sanitizers::none) {
    return {};
  }
  return {rules.sanitizers == Sanitizers::thread ? "-fsanitize=thread,undefined"
                                                 : "-fsanitize=address,undefined",
          "-fno-sanitize-recover=all", "-fno-sanitize=vptr,alignment,object-size,pointer-overflow"};
}

bool fills_variables(const Toolchain& toolchain) {
  return toolchain.is_clang || toolchain.major_version >= 12;
}

Arguments filling_flags(const Toolchain& toolchain, const Variant& variant, bool is_c) {
  if (variant.instrumentation == Instrumentation::unoptimised) {
    Arguments flags = {"-O0", "-pg", "-mfentry"};
    // C lets a function end without `return`. clang's result is then in the frame, and g++'s is
    // not.
    if (is_c && !toolchain.is_clang) {
      flags.emplace_back("-finstrument-functions");
    }
    return flags;
  }
  if (variant.instrumentation == Instrumentation::coverage) {
    // With a section each, the table of lines shows where every function starts.
    return {"-O0", "-ffunction-sections", "-fsanitize-coverage=trace-pc"};
  }
  // The tracer fills the stack as the program runs.
  if (!fills_variables(toolchain) || variant.instrumentation == Instrumentation::traced) {
    return {};
  }
  if (variant.stack == Filling::pattern) {
    return {"-ftrivial-auto-var-init=pattern"};
  }
  Arguments flags = {"-ftrivial-auto-var-init=zero"};
  if (toolchain.is_clang && toolchain.major_version < 16) {
    flags.emplace_back("-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang");
  }
  return flags;
}

std::string filling_source(const Variant& variant) {
  std::string text = fmt::format("#define HEAP_BYTE {}\n", static_cast<int>(variant.heap));
  if (variant.instrumentation == Instrumentation::unoptimised) {
    text += fmt::format("#define STACK_BYTE {}\n", static_cast<int>(variant.stack));
  }
  return text.append(resource("harness/compile/assets/filling.cpp"));
}

Arguments runtime_flags(const Toolchain& toolchain, const BuildRules& rules) {
  return has_libraries_inside(toolchain, rules) ? Arguments{"-DGRADEKIT_LIBRARIES_INSIDE"}
                                                : Arguments{};
}

bool is_for_linker(const std::string& flag) {
  return flag.starts_with("-l") || flag.starts_with("-L") || flag.starts_with("-Wl,");
}

Arguments FileFlags::plain() const {
  return concatenate(basic_flags(*this), assignment_flags(*this), last);
}

Arguments FileFlags::instrumented() const {
  Arguments flags = concatenate(basic_flags(*this), Arguments{"-O1", "-fno-pie"});
  if (kind != UnitKind::support) {
    // In the newer debug format, addr2line takes a header's lines for its source's.
    flags = concatenate(flags, Arguments{"-g1", "-gdwarf-4"});
  }
  if (variant.instrumentation == Instrumentation::portable) {
    flags.emplace_back("-DGRADEKIT_STATIC_PROGRAM");
  } else if (variant.instrumentation == Instrumentation::optimised) {
    // These come last, as the assignment's flags may ask for checks or for no optimisation.
    Arguments given = assignment_flags(*this);
    std::erase_if(given, fails_warnings);
    return concatenate(
        flags, given, last,
        Arguments{"-O2", "-fno-sanitize=all", "-U_GLIBCXX_DEBUG", "-U_GLIBCXX_ASSERTIONS"});
  } else if (kind != UnitKind::support) {
    flags = concatenate(flags, checking_flags(*this), warning_flags(toolchain.is_clang, is_c));
    // This tells which files have variable-length arrays to fill.
    if (variant.instrumentation == Instrumentation::unoptimised) {
      flags.emplace_back("-Wvla");
    }
  }
  Arguments given = assignment_flags(*this);
  std::erase_if(given, fails_warnings);
  if (variant.instrumentation == Instrumentation::traced && kind != UnitKind::support) {
    return concatenate(flags, given, last, tracing_flags(toolchain));
  }
  const bool is_unoptimised =
      (variant.keeps_variables || variant.instrumentation == Instrumentation::coverage) &&
      kind != UnitKind::support;
  return concatenate(flags, given, last, is_unoptimised ? Arguments{"-O0"} : Arguments{});
}

bool FileFlags::fails_on_warnings() const {
  return std::ranges::any_of(assignment_flags(*this), fails_warnings);
}

Arguments link_flags(const Toolchain& toolchain, const BuildRules& rules, const Variant& variant) {
  Arguments flags = variant.instrumentation == Instrumentation::portable
                        ? Arguments{"-static", "-s"}
                    : has_libraries_inside(toolchain, rules) ? libraries_inside()
                                                             : sanitizer_flags(rules);
  std::ranges::copy_if(rules.flags, std::back_inserter(flags), [](const std::string& flag) {
    return is_for_linker(flag) || flag == "-fopenmp";
  });
  return flags;
}

std::vector<std::string> forced_includes(const BuildRules& rules) {
  return values_of("-include", rules);
}

std::vector<std::string> include_folders(const BuildRules& rules) {
  return concatenate(values_of("-I", rules), values_of("-isystem", rules),
                     values_of("-iquote", rules));
}

}  // namespace gradekit

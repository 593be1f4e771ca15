#include "harness/compile/compiler.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/compile/cache.hpp"
#include "harness/util/digest.hpp"

namespace gradekit {
namespace {

Arguments sanitizer_flags(Sanitizers sanitizers) {
  if (sanitizers == Sanitizers::none) {
    return {};
  }
  // The checks left out add a quarter to the compile, for errors that AddressSanitizer catches
  // anyway. That of virtual tables would also need type information for classes whose methods are
  // undefined.
  return {sanitizers == Sanitizers::thread ? "-fsanitize=thread,undefined"
                                           : "-fsanitize=address,undefined",
          "-fno-sanitize-recover=all", "-fno-sanitize=vptr,alignment,object-size,pointer-overflow"};
}

std::string standard_for(UnitKind kind, const std::string& wanted) {
  const bool is_modern = wanted.find("++2") != std::string::npos;
  if (is_modern || kind == UnitKind::student) {
    return wanted;
  }
  if (kind == UnitKind::test) {
    // GoogleTest needs C++14, and its later versions C++17.
    return wanted.ends_with("14") || wanted.ends_with("17") ? wanted : "c++14";
  }
  return wanted.starts_with("gnu") ? "gnu++20" : "c++20";
}

Arguments basic_flags(UnitKind kind, const BuildRules& rules) {
  return {"-std=" + standard_for(kind, rules.standard), "-pipe", "-fdiagnostics-color=never"};
}

bool is_for_linker(const std::string& flag) {
  return flag.starts_with("-l") || flag.starts_with("-L") || flag.starts_with("-Wl,");
}

// The tests and gradekit's own code need not, or cannot, keep to these.
bool restricts_student(const std::string& flag) {
  return flag.starts_with("-W") || flag.starts_with("-pedantic") || flag == "-fno-exceptions" ||
         flag == "-fno-rtti";
}

template <class Run>
ToolResult through_cache(const std::string& key, const Run& run) {
  constexpr std::size_t largest_cached = 16 << 20;
  if (auto cached = Cache::get().read(key)) {
    return {true, std::move(*cached)};
  }
  ToolResult result = run();
  if (result.succeeded && result.product.size() < largest_cached) {
    Cache::get().store(key, result.product);
  }
  return result;
}

}  // namespace

Compiler::Compiler(Toolchain toolchain, const Confinement& confinement,
                   const Specification& specification, Flavour flavour, int precompile_after)
    : m_toolchain(std::move(toolchain)),
      m_rules(specification.build),
      m_flavour(flavour),
      m_tools(confinement, specification.limits, Launch::Role::compiler),
      m_precompiler(m_toolchain, m_tools, precompile_after) {}

Arguments Compiler::flags_for(UnitKind kind) const {
  Arguments flags = concatenate(basic_flags(kind, m_rules), Arguments{"-O1", "-fno-pie"});
  if (m_flavour == Flavour::portable) {
    flags.emplace_back("-DGRADEKIT_STATIC_PROGRAM");
  } else if (kind != UnitKind::support) {
    flags = concatenate(flags, sanitizer_flags(m_rules.sanitizers),
                        Arguments{"-g1", "-fno-omit-frame-pointer", "-D_GLIBCXX_ASSERTIONS"});
    // clang would drop an endless loop, and its newer debug format is lost on older addr2line.
    // g++ checks an array that ends a class only if asked, and would drop a bad read or write whose
    // result goes unused before the sanitizers saw it. A null pointer faults without a check.
    flags = concatenate(flags, m_toolchain.is_clang ? Arguments{"-fno-finite-loops", "-gdwarf-4"}
                                                    : Arguments{"-fno-tree-dce", "-fno-tree-dse",
                                                                "-fno-sanitize=null"});
    if (!m_toolchain.is_clang && m_rules.sanitizers != Sanitizers::none) {
      flags.emplace_back("-fsanitize=bounds-strict");
    }
    // A variable that was never set then has the same wrong value on every run.
    if (m_toolchain.is_clang || m_toolchain.major_version >= 12) {
      flags.emplace_back("-ftrivial-auto-var-init=pattern");
    }
  }
  return concatenate(flags, own_flags(kind));
}

Arguments Compiler::own_flags(UnitKind kind) const {
  Arguments flags;
  for (const std::string& flag : m_rules.flags) {
    if (!is_for_linker(flag) && (kind == UnitKind::student || !restricts_student(flag))) {
      flags.push_back(flag);
    }
  }
  return flags;
}

ToolResult Compiler::translate(const SourceTree& tree, const std::string& source, UnitKind kind,
                               const Arguments& flags, const char* stage) const {
  const auto run = [&](const FileSet& view, const HeaderSet& hoisted) {
    Arguments rest = tree.include_flags(view);
    rest.push_back(fmt::format("-I{}/include", toolkit_path));
    if (kind == UnitKind::support) {
      rest.push_back(fmt::format("-I{}", toolkit_path));
    }
    // Named even if they are precompiled, so that a cold cache compiles the very same text.
    for (const std::string& header : hoisted) {
      rest.insert(rest.end(), {"-include", "gradekit-headers/" + header + ".hpp"});
    }
    if (kind == UnitKind::student || kind == UnitKind::adapter) {
      rest.insert(rest.end(),
                  {"-include", fmt::format("{}/harness/sdk/runtime/guard.hpp", toolkit_path)});
    }
    rest.insert(rest.end(), {stage, "-x", "c++", "./" + source, "-o", product_name});

    return through_cache(
        "object-" + digest_of(m_toolchain.identity, toolkit_digest(), flags, rest, view), [&] {
          FileSet files = view;
          for (const std::string& header : hoisted) {
            files["gradekit-headers/" + header + ".hpp"] = "#include <" + header + ">\n";
          }
          return m_tools.run(m_toolchain.compiler,
                             concatenate(flags, m_precompiler.arguments_for(hoisted, flags), rest),
                             files);
        });
  };
  const bool may_hoist = kind != UnitKind::support && m_flavour == Flavour::sanitized;
  ToolResult quick =
      run(tree.view_of(source), may_hoist ? hoistable_headers(tree, source) : HeaderSet{});
  if (quick.succeeded || !quick.broken_limit.empty()) {
    return quick;
  }
  // Only a plain compile, with every file at hand, may say that a file does not compile.
  return run(tree.files(), {});
}

ToolResult Compiler::compile(const SourceTree& tree, const std::string& source,
                             UnitKind kind) const {
  const auto fails_warnings = [](const std::string& flag) { return flag.starts_with("-Werror"); };
  Arguments flags = flags_for(kind);
  // The sanitizers make g++ warn of sound code, std::regex for one. So a plain compile decides.
  if (kind == UnitKind::student && std::ranges::any_of(flags, fails_warnings)) {
    const Arguments plain = concatenate(basic_flags(kind, m_rules), own_flags(kind));
    ToolResult result = translate(tree, source, kind, plain, "-c");
    if (!result.succeeded) {
      return result;
    }
    flags.emplace_back("-w");
  }
  return translate(tree, source, kind, flags, "-c");
}

ToolResult Compiler::list_assembly(const SourceTree& tree, const std::string& source,
                                   UnitKind kind) const {
  return translate(tree, source, kind,
                   concatenate(flags_for(kind),
                               Arguments{"-O0", "-g1", "-w", "-fno-sanitize=all", "-fno-builtin"}),
                   "-S");
}

ToolResult Compiler::link(const std::vector<std::string>& objects,
                          const Arguments& libraries) const {
  // A fixed address lets a crash be located without knowing where the program was loaded.
  Arguments arguments = {"-no-pie", "-o", product_name,
                         "-Wl,--wrap=main,--allow-multiple-definition,--no-demangle"};
  arguments = concatenate(arguments, m_toolchain.linker_flags,
                          m_flavour == Flavour::portable ? Arguments{"-static", "-s"}
                                                         : sanitizer_flags(m_rules.sanitizers));
  FileSet files;
  for (const std::string& object : objects) {
    arguments.push_back(fmt::format("{}.o", files.size()));
    files[arguments.back()] = object;
  }
  for (const std::string& flag : m_rules.flags) {
    if (is_for_linker(flag) || flag == "-fopenmp") {
      arguments.push_back(flag);
    }
  }
  arguments = concatenate(arguments, libraries, Arguments{"-pthread", "-ldl"});
  return through_cache("program-" + digest_of(m_toolchain.identity, arguments, files),
                       [&] { return m_tools.run(m_toolchain.compiler, arguments, files); });
}

}  // namespace gradekit

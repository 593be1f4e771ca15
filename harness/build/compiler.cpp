#include "harness/build/compiler.hpp"

#include <fmt/core.h>

#include "harness/build/cache.hpp"
#include "harness/util/digest.hpp"

namespace gradekit {
namespace {

// The check of virtual tables is left out: it needs the type information of every class, even of
// one whose methods were never defined.
const Arguments sanitizers = {"-fsanitize=address,undefined", "-fno-sanitize=vptr",
                              "-fno-sanitize-recover=all"};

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

bool is_for_linker(const std::string& flag) {
  return flag.starts_with("-l") || flag.starts_with("-L") || flag.starts_with("-Wl,");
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
  Arguments flags = {"-std=" + standard_for(kind, m_rules.standard), "-O1", "-pipe", "-fno-pie",
                     "-fdiagnostics-color=never"};
  if (m_flavour == Flavour::portable) {
    flags.emplace_back("-DGRADEKIT_STATIC_PROGRAM");
  } else if (kind != UnitKind::support) {
    flags = concatenate(flags, sanitizers,
                        Arguments{"-g1", "-fno-omit-frame-pointer", "-D_GLIBCXX_ASSERTIONS"});
    // Each compiler's way to check an array that ends a class, or to keep an endless loop.
    flags.emplace_back(m_toolchain.is_clang ? "-fno-finite-loops" : "-fsanitize=bounds-strict");
    if (m_toolchain.is_clang) {
      flags.emplace_back("-gdwarf-4");  // Older addr2line cannot read clang's version 5
    }
    // A variable that was never set then has the same wrong value on every run.
    if (m_toolchain.is_clang || m_toolchain.major_version >= 12) {
      flags.emplace_back("-ftrivial-auto-var-init=pattern");
    }
  }
  for (const std::string& flag : m_rules.flags) {
    const bool is_warning = flag.starts_with("-W") || flag.starts_with("-pedantic");
    if (!is_for_linker(flag) && (kind == UnitKind::student || !is_warning)) {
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
                  {"-include", fmt::format("{}/harness/runtime/guard.hpp", toolkit_path)});
    }
    rest.insert(rest.end(), {stage, "-x", "c++", "./" + source, "-o", product_name});

    const std::string key =
        "object-" + digest_of(m_toolchain.identity, toolkit_digest(), flags, rest, view);
    if (auto cached = Cache::get().read(key)) {
      return ToolResult{true, std::move(*cached)};
    }
    FileSet files = view;
    for (const std::string& header : hoisted) {
      files["gradekit-headers/" + header + ".hpp"] = "#include <" + header + ">\n";
    }
    ToolResult result =
        m_tools.run(m_toolchain.compiler,
                    concatenate(flags, m_precompiler.arguments_for(hoisted, flags), rest), files);
    constexpr std::size_t largest_cached = 32 << 20;
    if (result.succeeded && result.product.size() < largest_cached) {
      Cache::get().store(key, result.product);
    }
    return result;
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
  return translate(tree, source, kind, flags_for(kind), "-c");
}

ToolResult Compiler::list_assembly(const SourceTree& tree, const std::string& source,
                                   UnitKind kind) const {
  return translate(
      tree, source, kind,
      concatenate(flags_for(kind), Arguments{"-O0", "-g1", "-fno-sanitize=all", "-fno-builtin"}),
      "-S");
}

ToolResult Compiler::link(const std::vector<std::string>& objects,
                          const Arguments& libraries) const {
  // A fixed address lets a crash be located without knowing where the program was loaded.
  Arguments arguments = {"-no-pie", "-o", product_name,
                         "-Wl,--wrap=main,--allow-multiple-definition,--no-demangle"};
  arguments = concatenate(arguments, m_toolchain.linker_flags,
                          m_flavour == Flavour::portable ? Arguments{"-static", "-s"} : sanitizers);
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
  return m_tools.run(m_toolchain.compiler,
                     concatenate(arguments, libraries, Arguments{"-pthread", "-ldl"}), files);
}

}  // namespace gradekit

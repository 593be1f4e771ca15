#include "harness/compile/compiler.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/compile/cache.hpp"
#include "harness/compile/tampering.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/standard_headers.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/named_files.hpp"

namespace gradekit {
namespace {

// The log is kept too, so that a warm cache gives the same warnings.
template <class Run>
ToolResult through_cache(const std::string& key, const Run& run) {
  constexpr std::size_t largest_cached = 16 << 20;
  const auto lock = Cache::lock(key);
  if (const auto cached = Cache::get().read(key)) {
    const std::size_t end = cached->find('\0');
    return {true, cached->substr(end + 1), cached->substr(0, end)};
  }
  ToolResult result = run();
  if (result.succeeded && result.product.size() < largest_cached) {
    std::erase(result.log, '\0');
    Cache::get().store(key, result.log + '\0' + result.product);
  }
  return result;
}

FileSet view_with(const std::vector<std::string>& forced, const Source& source) {
  FileSet view = source.tree->view_of(source.path);
  for (const std::string& name : forced) {
    if (const std::string path = source.tree->resolve(name, ""); !path.empty()) {
      view.merge(source.tree->view_of(path));
    }
  }
  return view;
}

// The guard against these would refuse the course's own header, such as doctest.h.
bool course_names_exemption(const FileSet& view, const BuildRules& rules) {
  return std::ranges::any_of(view, [&](const auto& file) {
    return rules.course.contains(file.first) && !sanitizer_exemption(file.second).empty();
  });
}

}  // namespace

Compiler::Compiler(Toolchain toolchain, const Confinement& confinement,
                   const Specification& specification, Flavour flavour, int precompile_after)
    : m_toolchain(std::move(toolchain)),
      m_rules(specification.build),
      m_tolerant(specification.limits.memory.tolerant),
      m_flavour(flavour),
      m_tools(confinement, specification.limits, Launch::Role::compiler),
      m_precompiler(m_toolchain, m_tools, precompile_after) {}

FileFlags Compiler::flags_for(const Source& source) const {
  return {m_toolchain,      m_rules, m_tolerant, source.kind, is_c_source_name(source.path),
          source.last_flags};
}

ToolResult Compiler::translate(const Source& source, const Arguments& flags,
                               const char* stage) const {
  const SourceTree& tree = *source.tree;
  const UnitKind kind = source.kind;
  const bool is_c = is_c_source_name(source.path);
  const std::vector<std::string> forced = forced_includes(m_rules);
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
    if ((kind == UnitKind::student || kind == UnitKind::adapter) &&
        !course_names_exemption(view, m_rules)) {
      rest.insert(rest.end(),
                  {"-include", fmt::format("{}/harness/sdk/runtime/guard.hpp", toolkit_path)});
    }
    // Nested notes lose the "file:line: note:" form in which they are read.
    if (!m_toolchain.is_clang && m_toolchain.major_version >= 16) {
      rest.emplace_back("-fno-diagnostics-show-nesting");
    }
    rest.insert(rest.end(),
                {stage, "-x", is_c ? "c" : "c++", "./" + source.path, "-o", product_name});

    return through_cache(
        "object-" + digest_of(m_toolchain.identity, toolkit_digest(), flags, rest, view), [&] {
          FileSet files = view;
          // The trivial program that tries the compiler has none of the assignment's files.
          for (const std::string& name : forced) {
            if (tree.resolve(name, "").empty() && stays_inside(name) && !is_system_header(name)) {
              files[name] = "";
            }
          }
          for (const std::string& header : hoisted) {
            files["gradekit-headers/" + header + ".hpp"] = "#include <" + header + ">\n";
          }
          return m_tools.run(m_toolchain.compiler,
                             concatenate(flags, m_precompiler.arguments_for(hoisted, flags), rest),
                             files);
        });
  };
  const bool may_hoist = kind != UnitKind::support && m_flavour == Flavour::sanitized && !is_c &&
                         forced.empty() && std::string_view(stage) != "-E";
  ToolResult quick = run(view_with(forced, source),
                         may_hoist ? hoistable_headers(tree, source.path) : HeaderSet{});
  if (quick.succeeded || !quick.broken_limit.empty()) {
    return quick;
  }
  // Only a plain compile, with every file at hand, may say that a file does not compile.
  return run(tree.files(), {});
}

ToolResult Compiler::compile(const Source& source) const {
  const FileFlags flags = flags_for(source);
  // The sanitizers make g++ warn of sound code, std::regex for one. So a plain compile decides.
  if (flags.fails_on_warnings()) {
    if (ToolResult result = translate(source, flags.plain(), "-c"); !result.succeeded) {
      return result;
    }
  }
  ToolResult result = translate(source, flags.instrumented(m_flavour), "-c");
  if (result.succeeded || !result.broken_limit.empty() || source.kind != UnitKind::test) {
    return result;
  }
  // GoogleTest from 1.13 on needs C++14, and so may a test. That is what it gets with no flag.
  Source newer = source;
  if (std::erase_if(newer.last_flags, [](const auto& flag) { return flag.ends_with("++11"); }) >
      0) {
    return compile(newer);
  }
  // From 1.17 on it needs C++17, and says so.
  const std::string cpp17 = m_rules.standard.starts_with("gnu") ? "-std=gnu++17" : "-std=c++17";
  if (contains(result.log, "C++ versions less than C++17") &&
      std::ranges::count(newer.last_flags, cpp17) == 0) {
    newer.last_flags.push_back(cpp17);
    return compile(newer);
  }
  return result;
}

ToolResult Compiler::list_assembly(const Source& source) const {
  // Without __NO_CTYPE, isdigit and its kin are macros in C.
  const Arguments faithful = {"-O0",          "-g1",         "-w", "-fno-sanitize=all",
                              "-fno-builtin", "-D__NO_CTYPE"};
  return translate(source, concatenate(flags_for(source).instrumented(m_flavour), faithful), "-S");
}

ToolResult Compiler::preprocess(const Source& source) const {
  return translate(
      source, concatenate(flags_for(source).instrumented(m_flavour), Arguments{"-w", "-dI"}), "-E");
}

ToolResult Compiler::link(const std::vector<std::string>& objects,
                          const Arguments& libraries) const {
  // A fixed address lets a crash be located without knowing where the program was loaded.
  Arguments arguments = {"-no-pie", "-o", product_name,
                         "-Wl,--wrap=main,--allow-multiple-definition,--no-demangle"};
  arguments = concatenate(arguments, m_toolchain.linker_flags);
  FileSet files;
  for (const std::string& object : objects) {
    arguments.push_back(fmt::format("{}.o", files.size()));
    files[arguments.back()] = object;
  }
  arguments = concatenate(arguments, link_flags(m_toolchain, m_rules, m_flavour), libraries,
                          Arguments{"-pthread", "-ldl"});
  return through_cache("program-" + digest_of(m_toolchain.identity, arguments, files),
                       [&] { return m_tools.run(m_toolchain.compiler, arguments, files); });
}

}  // namespace gradekit

#include "harness/compile/compiler.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "harness/compile/tampering.hpp"
#include "harness/compile/tracing.hpp"
#include "harness/compile/unit.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/standard_headers.hpp"
#include "harness/source/test_frameworks.hpp"
#include "harness/toolchain/cache.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/named_files.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// The log is kept too, so that a warm cache gives the same warnings.
template <class Run>
ToolResult through_cache(const std::string& key, const Run& run) {
  constexpr std::size_t largest_cached = 16 << 20;
  const auto lock = Cache::lock(key);
  if (const auto cached = Cache::get().read(key)) {
    const std::size_t first = cached->find('\0');
    const std::size_t second = cached->find('\0', first + 1);
    return {.succeeded = true,
            .product = cached->substr(second + 1),
            .log = cached->substr(0, first),
            .dependencies = cached->substr(first + 1, second - first - 1)};
  }
  ToolResult result = run();
  if (result.succeeded && result.product.size() < largest_cached) {
    std::erase(result.log, '\0');
    std::erase(result.dependencies, '\0');
    Cache::get().store(key, result.log + '\0' + result.dependencies + '\0' + result.product);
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

// The guard against these would refuse a framework's header, or the course's own.
bool needs_exemptions(const FileSet& view, const BuildRules& rules) {
  return includes_framework(view, "") || std::ranges::any_of(view, [&](const auto& file) {
           return rules.course.contains(file.first) && !sanitizer_exemption(file.second).empty();
         });
}

// A variable-length array is made after its frame was filled, where other calls have been since. So
// on x86-64, whatever the stack grows by is filled then.
std::string with_arrays_filled(std::string assembly, Filling filling) {
  static const RE2 growth(R"(\t(?:sub|mov)q\t%r(?:[a-d]x|[sd]i|\d+), %rsp)");
  RE2::GlobalReplace(
      &assembly, growth,
      fmt::format(
          "movq %rsp, %xmm15; \\0; pushq %rax; pushq %rcx; pushq %rdi; leaq 24(%rsp), %rdi; "
          "movq %xmm15, %rcx; subq %rdi, %rcx; jle 1f; movb ${}, %al; rep stosb; "
          "1: popq %rdi; popq %rcx; popq %rax",
          static_cast<int>(filling)));
  return assembly;
}

}  // namespace

std::set<std::string> prerequisites_in(const std::string& rule) {
  std::string words = replace_all(rule.substr(rule.find(':') + 1), "\\\n", " ");
  words = replace_all(replace_all(words, "\n", ""), "\\ ", "\n");
  std::set<std::string> paths;
  for (const std::string& word : split(replace_all(words, "\\#", "#"), ' ')) {
    paths.insert(fs::path(replace_all(replace_all(word, "\n", " "), "$$", "$")).lexically_normal());
  }
  return paths;
}

std::set<std::string> files_read(const Source& source, const ToolResult& result) {
  if (!result.succeeded) {
    return source.tree->included_by(source.path);
  }
  std::set<std::string> files = prerequisites_in(result.dependencies);
  std::erase_if(files, [&](auto& path) { return !source.tree->files().contains(path); });
  files.insert(source.path);
  return files;
}

Compiler::Compiler(Toolchain toolchain, const Confinement& confinement,
                   const Specification& specification, const Variant& variant, int precompile_after)
    : m_toolchain(std::move(toolchain)),
      m_rules(specification.build),
      m_variant(variant),
      m_tools(confinement, specification.limits, Launch::Role::compiler),
      m_binutils(m_toolchain, confinement, specification.limits),
      m_precompiler(m_toolchain, m_tools, precompile_after) {}

FileFlags Compiler::flags_for(const Source& source) const {
  const bool is_runtime =
      source.kind == UnitKind::support && source.path.starts_with(runtime_folder);
  return {m_toolchain,
          m_rules,
          m_variant,
          source.kind,
          is_c_source_name(source.path),
          is_runtime ? runtime_flags(m_toolchain, m_rules) : source.last_flags};
}

ToolResult Compiler::translate(const Source& source, const Arguments& flags,
                               const char* stage) const {
  const SourceTree& tree = *source.tree;
  const UnitKind kind = source.kind;
  const bool is_c = is_c_source_name(source.path);
  const std::vector<std::string> forced = forced_includes(m_rules);
  const auto run = [&](const FileSet& view, const Headers& leading) {
    Arguments rest = tree.include_flags(view);
    rest.push_back(fmt::format("-I{}/include", toolkit_path));
    if (kind == UnitKind::support) {
      rest.push_back(fmt::format("-I{}", toolkit_path));
    }
    // Named even if they are precompiled, so that a cold cache compiles the very same text.
    for (const std::string& header : leading) {
      rest.insert(rest.end(), {"-include", "gradekit-headers/" + header + ".hpp"});
    }
    if ((kind == UnitKind::student || kind == UnitKind::adapter) &&
        !needs_exemptions(view, m_rules)) {
      rest.insert(rest.end(),
                  {"-include", fmt::format("{}/harness/sdk/runtime/guard.hpp", toolkit_path)});
    }
    // Nested notes lose the "file:line: note:" form in which they are read.
    if (!m_toolchain.is_clang && m_toolchain.major_version >= 16) {
      rest.emplace_back("-fno-diagnostics-show-nesting");
    }
    rest.insert(rest.end(), {"-MMD", "-MF", dependencies_name, stage, "-x", is_c ? "c" : "c++",
                             "./" + source.path, "-o", product_name});

    return through_cache(
        "compiled-" + digest_of(m_toolchain.identity, toolkit_digest(), flags, rest, view), [&] {
          FileSet files = view;
          // The trivial program that tries the compiler has none of the assignment's files.
          for (const std::string& name : forced) {
            if (tree.resolve(name, "").empty() && stays_inside(name) && !is_system_header(name)) {
              files[name] = "";
            }
          }
          for (const std::string& header : leading) {
            files["gradekit-headers/" + header + ".hpp"] = "#include <" + header + ">\n";
          }
          return m_tools.run(m_toolchain.compiler,
                             concatenate(flags, m_precompiler.arguments_for(leading, flags), rest),
                             files);
        });
  };
  const bool may_preload =
      kind != UnitKind::support && !is_c && forced.empty() && std::string_view(stage) != "-E";
  const Preloading preloading =
      m_variant.chooses_fillings() ? Preloading::past_code : Preloading::exact;
  ToolResult quick = run(view_with(forced, source),
                         may_preload ? leading_headers(tree, source.path, preloading) : Headers{});
  if (quick.succeeded || !quick.broken_limit.empty()) {
    return quick;
  }
  // Only a plain compile, with every file at hand, may say that a file does not compile.
  return run(tree.files(), {});
}

ToolResult Compiler::compile(const Source& source) const {
  const FileFlags flags = flags_for(source);
  const auto compile_rewritten = [&](const auto& rewrite) {
    ToolResult assembly = translate(source, flags.instrumented(), "-S");
    if (!assembly.succeeded) {
      return assembly;
    }
    const FileSet files = {{"hooked.s", rewrite(assembly.product)}};
    ToolResult object = through_cache("assembled-" + digest_of(m_toolchain.identity, files), [&] {
      return m_tools.run(m_toolchain.compiler, {"-c", "hooked.s", "-o", product_name}, files);
    });
    object.dependencies = assembly.dependencies;
    return object;
  };
  if (m_variant.instrumentation == Instrumentation::traced && source.kind != UnitKind::support) {
    return compile_rewritten(with_hooks);
  }
  // The sanitizers make g++ warn of sound code, std::regex for one. So a plain compile decides.
  if (flags.fails_on_warnings() && m_variant.instrumentation == Instrumentation::sanitized) {
    if (ToolResult result = translate(source, flags.plain(), "-c"); !result.succeeded) {
      return result;
    }
  }
  ToolResult result = translate(source, flags.instrumented(), "-c");
  if (m_variant.instrumentation == Instrumentation::unoptimised && contains(result.log, "[-Wvla")) {
    return compile_rewritten([&](auto& code) { return with_arrays_filled(code, m_variant.stack); });
  }
  // Without its built-in functions, clang does not know a wrong format of printf.
  if (result.succeeded && m_toolchain.is_clang && source.kind == UnitKind::student &&
      m_variant.instrumentation == Instrumentation::sanitized) {
    Arguments knowing = flags.instrumented();
    std::erase(knowing, "-fno-builtin");
    result.log = translate(source, knowing, "-fsyntax-only").log;
  }
  return result;
}

ToolResult Compiler::list_assembly(const Source& source) const {
  // Without __NO_CTYPE, isdigit and its kin are macros in C.
  const Arguments faithful = {"-O0",          "-g1",         "-w", "-fno-sanitize=all",
                              "-fno-builtin", "-D__NO_CTYPE"};
  return translate(source, concatenate(flags_for(source).instrumented(), faithful), "-S");
}

ToolResult Compiler::preprocess(const Source& source) const {
  return translate(source, concatenate(flags_for(source).instrumented(), Arguments{"-w", "-dI"}),
                   "-E");
}

ToolResult Compiler::link(const std::vector<std::string>& objects,
                          const Arguments& libraries) const {
  // A fixed address lets a crash be located without knowing where the program was loaded.
  Arguments arguments = {"-no-pie", "-o", product_name,
                         "-Wl,--wrap=main,--wrap=exit,--allow-multiple-definition,--no-demangle"};
  arguments = concatenate(arguments, m_toolchain.linker_flags);
  FileSet files;
  for (const std::string& object : objects) {
    arguments.push_back(fmt::format("{}.o", files.size()));
    files[arguments.back()] = object;
  }
  arguments = concatenate(arguments, link_flags(m_toolchain, m_rules, m_variant), libraries,
                          Arguments{"-pthread", "-ldl"});
  return through_cache("linked-" + digest_of(m_toolchain.identity, arguments, files),
                       [&] { return m_tools.run(m_toolchain.compiler, arguments, files); });
}

}  // namespace gradekit

#include "harness/checks/calls/judge_builder.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <map>

#include "harness/installation/installation.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/toolchain/cache.hpp"
#include "harness/toolchain/diagnostics.hpp"
#include "harness/toolchain/tool_runner.hpp"
#include "harness/toolchain/toolchain.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/parallel.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr const char* own_libraries[] = {"libgradekit_judge.a", "libgradekit_sandbox.a",
                                         "libgradekit_model.a", "libgradekit_util.a"};
const Arguments other_libraries = {"-lgmock",   "-lgtest",    "-lrapidcheck",
                                   "-lseccomp", "-lutf8proc", "-pthread"};
// With assertions, a check that indexes past a student's short answer fails loudly. With sections,
// the linker drops what only hidden checks use from a handout's judge.
const Arguments common_flags = {"-std=c++20",
                                "-DFMT_DEPRECATED_HEAVY_CORE",
                                "-O1",
                                "-pipe",
                                "-D_GLIBCXX_ASSERTIONS",
                                "-fdiagnostics-color=never",
                                "-ffunction-sections",
                                "-fdata-sections"};

/// The sources to link, each with any flags of its own.
using Plan = std::map<std::string, Arguments>;

// Our libraries are C++, so the compiler that built them is the best match.
Toolchain judge_toolchain() {
  return find_toolchain(fs::exists(GRADEKIT_COMPILER) ? GRADEKIT_COMPILER : "");
}

class JudgeBuilder {
public:
  explicit JudgeBuilder(const JudgeRules& rules) : m_rules(rules), m_tree(rules.files) {}

  std::string build(const Plan& plan, const Arguments& warnings) const {
    const std::vector<std::pair<std::string, Arguments>> sources(plan.begin(), plan.end());
    std::vector<std::string> objects(sources.size());
    parallel_for(sources.size(), default_jobs(), [&](std::size_t i) {
      objects[i] = compile(sources[i].first, sources[i].second, warnings);
    });
    return link(objects);
  }

private:
  std::string compile(const std::string& source, const Arguments& own_flags,
                      const Arguments& warnings) const {
    const FileSet view = m_tree.view_of(source);
    const Arguments arguments = concatenate(common_flags, own_flags, m_tree.include_flags(view),
                                            Arguments{fmt::format("-I{}/include", toolkit_path),
                                                      "-c", "./" + source, "-o", product_name});
    const std::string key =
        "check-" + digest_of(m_toolchain.identity, m_headers_digest, arguments, view);
    return read_file(Cache::get().find_or_make(key, [&] {
      if (isatty(STDERR_FILENO) != 0) {
        std::fprintf(stderr, "Compiling %s, once.\n", source.c_str());
      }
      ToolResult result = m_tools.run(m_toolchain.compiler, concatenate(warnings, arguments), view);
      if (!result.succeeded) {
        throw compile_error(source, result);
      }
      return std::move(result.product);
    }));
  }

  Error compile_error(const std::string& source, const ToolResult& result) const {
    std::string text = "the assignment's checks do not compile";
    const auto own = [&](const std::string& path) { return m_rules.files.contains(path); };
    for (const Diagnostic& error : read_diagnostics(result.log, own)) {
      const std::string file = error.location.file.empty() ? source : error.location.file;
      text += fmt::format("\n{}:{}: {}\n{}", (m_rules.folder / file).lexically_normal().string(),
                          error.location.line, error.message, error.excerpt);
    }
    return Error(text + result.broken_limit);
  }

  std::string link(const std::vector<std::string>& objects) const {
    Arguments inputs = concatenate(m_toolchain.linker_flags,
                                   Arguments{"-s", "-Wl,--gc-sections", "-o", product_name});
    FileSet files;
    for (const std::string& object : objects) {
      inputs.push_back(fmt::format("{}.o", files.size()));
      files[inputs.back()] = object;
    }
    for (const char* name : own_libraries) {
      inputs.push_back(lib_folder() / name);
    }
    inputs = concatenate(inputs, other_libraries);
    // Static, it starts sooner and runs anywhere. Not every system has the libraries for that.
    ToolResult result =
        m_tools.run(m_toolchain.compiler, concatenate(inputs, Arguments{"-static"}), files);
    if (!result.succeeded) {
      result = m_tools.run(m_toolchain.compiler, inputs, files);
    }
    if (!result.succeeded) {
      throw Error("the assignment's checks do not link:\n{}", abridge(result.log, 2000));
    }
    return std::move(result.product);
  }

  static std::string headers_digest() {
    FileSet headers = resources_in("harness/include");
    headers.erase("gradekit/adapter.hpp");
    return digest_of(headers);
  }

  const JudgeRules& m_rules;
  SourceTree m_tree;
  Toolchain m_toolchain = judge_toolchain();
  std::string m_headers_digest = headers_digest();
  ToolRunner m_tools{{}, {.compile_seconds = 900, .compile_memory_mb = 0}, Launch::Role::trusted};
};

Plan whole_plan(const JudgeRules& rules) {
  Plan plan;
  for (const std::string& source : rules.sources) {
    plan[source] = {};
  }
  return plan;
}

}  // namespace

std::string judge_key(const JudgeRules& rules) {
  if (!rules.prebuilt_judge.empty()) {
    return digest_of(read_file(rules.prebuilt_judge));
  }
  Digest digest;
  for (const char* name : own_libraries) {
    digest.add_bytes(read_file(lib_folder() / name));
  }
  return digest_of(digest.hex(), resources_in("harness/include"), common_flags, rules.files,
                   rules.sources);
}

fs::path find_or_build_judge(const JudgeRules& rules) {
  if (!rules.prebuilt_judge.empty()) {
    return rules.prebuilt_judge;
  }
  const std::string key = judge_key(rules);
  std::error_code error;
  for (const auto& folder : fs::directory_iterator(lib_folder() / "prebuilt", error)) {
    if (fs::exists(folder.path() / key, error)) {
      return folder.path() / key;
    }
  }
  return Cache::get().find_or_make(
      "judge-" + key, [&] { return JudgeBuilder(rules).build(whole_plan(rules), {}); });
}

std::string build_public_judge(const JudgeRules& rules, const std::vector<DefinedCheck>& defined,
                               const std::vector<std::string>& omitted) {
  Plan plan = whole_plan(rules);
  std::set<std::string> public_files;
  for (const DefinedCheck& check : defined) {
    if (std::ranges::count(omitted, check.id) == 0) {
      public_files.insert(check.location.file);
    }
  }
  for (const DefinedCheck& check : defined) {
    const std::string& file = check.location.file;
    if (std::ranges::count(omitted, check.id) == 0) {
      continue;
    }
    if (public_files.contains(file)) {
      plan[file].push_back(fmt::format("-DGRADEKIT_OMIT_{}=,", replace_all(check.id, ".", "_")));
    } else {
      plan.erase(file);
    }
  }
  return JudgeBuilder(rules).build(plan, {});
}

void keep_public_judge(const std::string& bytes) {
  Cache::get().find_or_make("public-judge-" + digest_of(bytes), [&] { return bytes; });
}

std::optional<fs::path> find_public_judge(const std::string& bytes) {
  return Cache::get().find("public-judge-" + digest_of(bytes));
}

std::string build_strict_judge(const JudgeRules& rules) {
  Arguments warnings = {"-Wall", "-Wextra", "-Wno-missing-field-initializers", "-Werror"};
  // From version 19 on, clang reports what std::stable_sort itself calls in an older libstdc++.
  if (const Toolchain toolchain = judge_toolchain();
      toolchain.is_clang && toolchain.major_version >= 19) {
    warnings.emplace_back("-Wno-error=deprecated-declarations");
  }
  return JudgeBuilder(rules).build(whole_plan(rules), warnings);
}

}  // namespace gradekit

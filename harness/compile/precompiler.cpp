#include "harness/compile/precompiler.hpp"

#include <unistd.h>

#include <algorithm>
#include <tuple>

#include "harness/source/standard_headers.hpp"
#include "harness/source/test_frameworks.hpp"
#include "harness/toolchain/cache.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

// False once it has met something that the headers after it may not be moved past.
bool gather_leading(const SourceTree& tree, const std::string& path, Preloading preloading,
                    std::set<std::string>& entered, Headers& headers) {
  constexpr std::size_t most_files = 50;
  if (!entered.insert(path).second || entered.size() > most_files) {
    return preloading == Preloading::past_code;
  }
  return std::ranges::all_of(tree.pieces(path), [&](const Piece& piece) {
    if (piece.directive.empty()) {
      return preloading == Preloading::past_code;
    }
    const std::string name = piece.included_name();
    if (const std::string local = name.empty() ? "" : tree.resolve(name, path); !local.empty()) {
      return !is_standard_header(name) && gather_leading(tree, local, preloading, entered, headers);
    }
    if (!is_standard_header(name) && (name.empty() || framework_name(name) != name)) {
      return false;
    }
    headers.push_back(name);
    return true;
  });
}

// A header of the C library is not worth another 30 MB of cache.
bool is_costly(const std::string& header) {
  return !is_standard_header(header) || header.starts_with("bits/") ||
         !c_spelling_of(header).ends_with(".h");
}

std::string text_of(const Headers& headers) {
  std::string text;
  for (const std::string& name : headers) {
    text += "#include <" + name + ">\n";
  }
  return text;
}

// The cache is closed to the compiler, so the file is linked or copied to where it may read.
bool publish(const std::string& key, const Headers& headers) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  const fs::path header = toolkit_folder() / (key + ".hpp");
  if (fs::exists(header)) {
    return true;
  }
  const auto cached = Cache::get().find(key);
  const fs::path compiled = header.string() + ".gch";
  std::error_code error;
  if (!cached || (link(cached->c_str(), compiled.c_str()) != 0 &&
                  !fs::copy_file(*cached, compiled, fs::copy_options::overwrite_existing, error))) {
    return false;
  }
  write_file(header, text_of(headers));
  make_executable(header);
  return true;
}

}  // namespace

Headers leading_headers(const SourceTree& tree, const std::string& source, Preloading preloading) {
  std::set<std::string> entered;
  Headers headers;
  gather_leading(tree, source, preloading, entered, headers);
  if (preloading == Preloading::past_code) {
    // In one order and with the framework first, so that many files share a start.
    std::ranges::sort(headers, {}, [](const std::string& name) {
      return std::tuple(is_standard_header(name), !is_costly(name), name);
    });
    headers.erase(std::unique(headers.begin(), headers.end()), headers.end());
  }
  while (!headers.empty() && !is_costly(headers.back())) {
    headers.pop_back();
  }
  return headers;
}

Precompiler::Precompiler(const Toolchain& toolchain, const ToolRunner& tools, int demand_needed)
    : m_toolchain(toolchain), m_tools(tools), m_demand_needed(demand_needed) {}

std::string Precompiler::key_of(const Headers& headers, const Arguments& flags) const {
  // g++ does not notice when the headers behind a precompiled one have been upgraded.
  std::vector<long long> stamps;
  for (const char* folder : {"/usr/include", "/usr/include/gtest"}) {
    std::error_code error;
    stamps.push_back(fs::last_write_time(folder, error).time_since_epoch().count());
  }
  return "headers-" + digest_of(m_toolchain.identity, flags, stamps, headers);
}

// Only one thread makes it; the others get on without.
bool Precompiler::is_due(const std::string& key) {
  const std::lock_guard lock(m_mutex);
  return ++m_demand[key] == m_demand_needed;
}

bool Precompiler::make(const Headers& headers, const Arguments& flags) const {
  try {
    Cache::get().find_or_make(key_of(headers, flags), [&] {
      ToolResult result = m_tools.run(
          m_toolchain.compiler,
          concatenate(flags, Arguments{"-x", "c++-header", "headers.hpp", "-o", product_name}),
          {{"headers.hpp", text_of(headers)}});
      if (!result.succeeded) {
        throw Error(result.log);
      }
      return std::move(result.product);
    });
  } catch (const Error&) {
    return false;
  }
  return true;
}

Arguments Precompiler::arguments_for(const Headers& wanted, const Arguments& flags) {
  for (Headers start = wanted; !m_toolchain.is_clang && !start.empty(); start.pop_back()) {
    const std::string key = key_of(start, flags);
    if (is_costly(start.back()) &&
        (publish(key, start) || (is_due(key) && make(start, flags) && publish(key, start)))) {
      return {"-include", fmt::format("{}/{}.hpp", toolkit_path, key)};
    }
  }
  return {};
}

}  // namespace gradekit

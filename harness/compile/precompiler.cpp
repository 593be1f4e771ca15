#include "harness/compile/precompiler.hpp"

#include <unistd.h>

#include <algorithm>

#include "harness/compile/cache.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// In hundredths of a second for each use. Less is not worth another 30 MB of cache.
constexpr int least_gain = 12;

std::string key_of(const std::string& family, const HeaderSet& headers) {
  return "headers-" + digest_of(family, headers);
}

std::string text_of(const HeaderSet& headers) {
  std::string text;
  for (const std::string& name : headers) {
    text += "#include <" + name + ">\n";
  }
  return text;
}

// The cache is closed to the compiler, so the file is linked or copied to where it may read.
bool publish(const std::string& key, const HeaderSet& headers) {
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

Precompiler::Precompiler(const Toolchain& toolchain, const ToolRunner& tools, int demand_needed)
    : m_toolchain(toolchain), m_tools(tools), m_demand_needed(demand_needed) {}

std::string Precompiler::family_of(const Arguments& flags) const {
  // g++ does not notice when the headers behind a precompiled one have been upgraded.
  std::vector<long long> stamps;
  for (const char* folder : {"/usr/include", "/usr/include/gtest"}) {
    std::error_code error;
    stamps.push_back(fs::last_write_time(folder, error).time_since_epoch().count());
  }
  return "header-sets-" + digest_of(m_toolchain.identity, flags, stamps);
}

std::vector<HeaderSet> Precompiler::known_sets(const std::string& family) const {
  std::vector<HeaderSet> sets;
  for (const std::string& line : split_lines(Cache::get().read(family).value_or(""))) {
    const auto names = split(line, ' ');
    HeaderSet headers(names.begin(), names.end());
    std::error_code error;
    if (fs::exists(Cache::get().folder() / key_of(family, headers), error)) {
      sets.push_back(std::move(headers));
    }
  }
  return sets;
}

bool Precompiler::make(const HeaderSet& headers, const Arguments& flags) {
  const std::string family = family_of(flags);
  try {
    Cache::get().find_or_make(key_of(family, headers), [&] {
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
  const std::lock_guard lock(m_mutex);
  std::string index;
  auto sets = known_sets(family);
  if (std::ranges::count(sets, headers) == 0) {
    sets.push_back(headers);
  }
  for (const HeaderSet& set : sets) {
    index += join({set.begin(), set.end()}, " ") + '\n';
  }
  Cache::get().store(family, index);
  return true;
}

Arguments Precompiler::arguments_for(const HeaderSet& wanted, const Arguments& flags) {
  if (m_toolchain.is_clang || wanted.empty()) {
    return {};
  }
  const std::string family = family_of(flags);
  HeaderSet best;
  for (const HeaderSet& headers : known_sets(family)) {
    if (std::ranges::includes(wanted, headers) && parse_cost(headers) > parse_cost(best)) {
      best = headers;
    }
  }
  if (parse_cost(wanted) - parse_cost(best) >= least_gain) {
    std::unique_lock lock(m_mutex);
    // Only one thread makes it; the others get on without.
    const bool is_due = ++m_demand[key_of(family, wanted)] == m_demand_needed;
    lock.unlock();
    if (is_due && make(wanted, flags)) {
      best = wanted;
    }
  }
  const std::string key = key_of(family, best);
  // One that is damaged is made again.
  if (best.empty() || !(publish(key, best) || (make(best, flags) && publish(key, best)))) {
    return {};
  }
  return {"-include", fmt::format("{}/{}.hpp", toolkit_path, key)};
}

}  // namespace gradekit

#include "grading/pipeline/readings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>

#include "grading/intake/file_names.hpp"
#include "grading/intake/old_versions.hpp"
#include "harness/compile/roles.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/folder_kinds.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/util/sets.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Paths = std::set<std::string>;
using Bar = Reading::Bar;

// As list2.c does that of list.c.
bool extends_name(const fs::path& path, const fs::path& other) {
  return path.stem() != other.stem() && path.stem().string().starts_with(other.stem().string());
}

// As with main_v2.c and util_v2.c, which work only together.
Reading all_at_once(const std::vector<Reading>& readings) {
  Reading all;
  for (const Reading& one : readings) {
    if (!overlap(one.without, all.without) && !overlap(one.without, all.instead) &&
        !overlap(one.instead, all.without)) {
      all.without.insert(one.without.begin(), one.without.end());
      all.instead.insert(one.instead.begin(), one.instead.end());
      all.bar = std::min(all.bar, one.bar);
    }
  }
  return all;
}

class Reader {
public:
  Reader(const FileSet& files, const BuildRules& rules, const std::vector<Build>& builds,
         const FileSet& reference)
      : m_rules(rules),
        m_reference(reference),
        m_tree(files_in_roles(files, rules, {Role::solution})) {
    for (const Build& build : builds) {
      m_all_built = m_all_built && build.failure.empty() && build.fault == BuildFault::none;
      m_linked.insert(build.linked_sources.begin(), build.linked_sources.end());
    }
    for (const auto& [path, text] : m_tree.files()) {
      if (is_source_name(path)) {
        m_functions[path] = functions_in(text);
        for (const std::string& part : m_tree.included_by(path)) {
          m_users[part] += 1;
        }
      }
    }
    std::erase_if(m_functions, [&](const auto& one) { return m_users.at(one.first) > 1; });
  }

  std::vector<Reading> readings() const {
    std::vector<Reading> readings = versions();
    readings.push_back(all_at_once(readings));
    Reading without_aside{.bar = Bar::different};
    for (const auto& [path, functions] : m_functions) {
      if (!was_taken(path) || is_asked_for(path) || m_reference.contains(path)) {
        continue;
      }
      if (m_linked.contains(path) && is_shelved(path, m_tree.files())) {
        without_aside.without.insert(path);
      } else if (stands_alone(path)) {
        readings.push_back({m_tree.included_by(path)});
      }
    }
    readings.push_back(without_aside);
    std::set<Paths> seen = {{}};
    std::erase_if(readings, [&](const Reading& one) { return !seen.insert(one.without).second; });
    return readings;
  }

private:
  bool is_asked_for(const std::string& path) const {
    return std::ranges::count(m_rules.named_files(), base_name(path), base_name) > 0;
  }

  // A build that failed does not tell what it took.
  bool was_taken(const std::string& path) const { return !m_all_built || m_linked.contains(path); }

  // It has no main, and shares no header with another source.
  bool stands_alone(const std::string& path) const {
    return !m_functions.at(path).contains("main") &&
           std::ranges::all_of(m_tree.included_by(path),
                               [&](const std::string& part) { return m_users.at(part) == 1; });
  }

  // The sources whose place this one could take.
  Paths rivals_of(const std::string& path) const {
    Paths rivals;
    const Functions& own = m_functions.at(path);
    for (const auto& [other, functions] : m_functions) {
      if (other != path && (has_most_of(own, functions, MainCounts::yes) ||
                            has_most_of(own, functions, MainCounts::no))) {
        rivals.insert(other);
      }
    }
    return rivals;
  }

  // Nothing if the names leave no doubt that `taken` is meant.
  std::optional<Bar> bar_for(const std::string& path, const Paths& taken) const {
    const auto is_like = [&](const std::string& one) {
      return extends_name(path, one) ||
             shares_lines(m_tree.files().at(one), m_tree.files().at(path), 2);
    };
    const auto is_unlike = [&](const std::string& one) {
      return is_asked_for(one) && !is_like(one);
    };
    const bool is_usual = std::ranges::all_of(taken, [&](const std::string& one) {
      return is_asked_for(one) || m_reference.contains(one);
    });
    if (is_usual ? is_shelved(path, m_tree.files())
                 : is_named_as_old_version(path, m_tree.files())) {
      return std::nullopt;
    }
    if (std::ranges::any_of(taken, is_unlike)) {
      return Bar::far_better;
    }
    if (is_usual || is_shelved(path, m_tree.files()) || m_reference.empty()) {
      return Bar::better;
    }
    return std::ranges::any_of(taken, is_like) ? Bar::different : Bar::another_attempt;
  }

  // With each source that was passed over in place of those that it is another version of.
  std::vector<Reading> versions() const {
    std::vector<Reading> readings;
    for (const auto& [path, functions] : m_functions) {
      const bool is_passed_over = !m_linked.contains(path) && !is_asked_for(path);
      Paths rivals = is_passed_over ? rivals_of(path) : Paths();
      Paths taken = rivals;
      std::erase_if(taken, [&](const std::string& one) { return !was_taken(one); });
      if (const auto bar = taken.empty() ? std::nullopt : bar_for(path, taken)) {
        rivals.merge(replaced_by_folder_of(path, rivals));
        rivals.merge(replaced_by_header_of(path, taken));
        readings.push_back({rivals, {path}, *bar});
      }
    }
    std::ranges::stable_sort(readings, {}, [&](const Reading& reading) {
      const std::string& path = *reading.instead.begin();
      return std::pair(is_shelved(path, m_tree.files()), std::ranges::count(path, '/'));
    });
    return readings;
  }

  // Stack2.cpp comes with Stack2.h, if it does without the header of Stack.cpp.
  Paths replaced_by_header_of(const std::string& path, const Paths& taken) const {
    const Paths own = m_tree.included_by(path);
    const auto is_header_of = [](const fs::path& header, const fs::path& source) {
      return header != source && header.stem() == source.stem();
    };
    Paths replaced;
    if (std::ranges::any_of(own, [&](auto& header) { return is_header_of(header, path); })) {
      for (const std::string& source : taken) {
        std::ranges::copy_if(
            m_tree.included_by(source), std::inserter(replaced, replaced.end()),
            [&](auto& header) { return is_header_of(header, source) && !own.contains(header); });
      }
    }
    return replaced;
  }

  // A version in a folder of its own comes with the other files there.
  Paths replaced_by_folder_of(const std::string& path, const Paths& rivals) const {
    const std::string folder = project_folder(path);
    const auto is_there = [&](const std::string& one) { return project_folder(one) == folder; };
    Paths replaced;
    if (std::ranges::all_of(rivals, is_there)) {
      return replaced;
    }
    const std::vector<std::string> all = names_of(m_tree.files());
    for (const std::string& mate : all) {
      if (is_there(mate) && !rivals.contains(mate) && !m_linked.contains(mate)) {
        replaced.merge(m_functions.contains(mate) ? rivals_of(mate) : Paths());
        std::ranges::copy_if(all, std::inserter(replaced, replaced.end()),
                             [&](auto& other) { return base_name(other) == base_name(mate); });
      }
    }
    std::erase_if(replaced, [&](auto& one) { return is_there(one) || is_asked_for(one); });
    return replaced;
  }

  const BuildRules& m_rules;
  const FileSet& m_reference;
  SourceTree m_tree;
  std::map<std::string, Functions> m_functions;  // Of the sources that no other includes
  std::map<std::string, int> m_users;            // How many sources are made of each file
  Paths m_linked;
  bool m_all_built = true;
};

}  // namespace

std::string Reading::in_words() const {
  const std::string gone = name_some({without.begin(), without.end()});
  return instead.empty() ? "Without " + gone
                         : fmt::format("With {} in place of {}",
                                       name_some({instead.begin(), instead.end()}), gone);
}

std::vector<Reading> other_readings(const FileSet& files, const BuildRules& rules,
                                    const std::vector<Build>& builds, const FileSet& reference) {
  return Reader(files, rules, builds, reference).readings();
}

}  // namespace gradekit

#include "grading/intake/solution_files.hpp"

#include <algorithm>

#include "grading/intake/file_names.hpp"
#include "grading/intake/include_index.hpp"
#include "grading/intake/old_versions.hpp"
#include "grading/intake/refusal.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/pasted_text.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Files = std::vector<const SentFile*>;

std::string decoded(const std::string& bytes, const Assignment& assignment) {
  return decode_source(bytes, assignment.specification.build.encoding).text;
}

std::set<std::string> asked_paths(const Assignment& assignment) {
  const BuildRules& rules = assignment.specification.build;
  std::set<std::string> paths(rules.files.begin(), rules.files.end());
  paths.insert(rules.headers.begin(), rules.headers.end());
  paths.insert(assignment.required_files.begin(), assignment.required_files.end());
  std::erase_if(paths, [&](const std::string& path) { return rules.course.contains(path); });
  return paths;
}

template <class Test>
Files those(const Files& files, const Test& test) {
  Files chosen;
  std::ranges::copy_if(files, std::back_inserter(chosen), test);
  return chosen;
}

// Narrows `files` to those that pass `test`. If none does, all are kept.
template <class Test>
void prefer(Files& files, const Test& test) {
  if (Files better = files.size() > 1 ? those(files, test) : Files(); !better.empty()) {
    files = std::move(better);
  }
}

std::vector<std::string> paths_of(const Files& files) {
  std::vector<std::string> paths;
  std::ranges::transform(files, std::back_inserter(paths), &SentFile::path);
  return paths;
}

bool is_untouched_stub(const SentFile& file, const std::string& path,
                       const Assignment& assignment) {
  const auto stub = assignment.stub.empty() ? std::nullopt : try_read_file(assignment.stub / path);
  return stub && !file.is_link && decoded(*stub, assignment) == decoded(file.read(), assignment);
}

// Whether a folder between `project` and the file says that it holds no part of the solution.
bool is_set_aside(const std::string& path, const std::string& project) {
  static const std::set<std::string> words = {
      "old",   "older", "backup", "backups", "bak",     "copy",    "archive",  "previous",
      "trash", "tmp",   "temp",   "test",    "tests",   "testing", "example",  "examples",
      "build", "debug", "out",    "stub",    "starter", "scratch", "skeleton", "template"};
  if (!lies_in(path, project)) {
    return false;
  }
  std::string folders = to_lower(folder_of(path).substr(project.size()));
  std::ranges::replace_if(
      folders, [](char c) { return c < 'a' || c > 'z'; }, ' ');
  return std::ranges::any_of(split(folders, ' '), [](auto& word) { return words.contains(word); });
}

// Whether `text` has more than one in `odds` of the original's lines.
bool shares_lines(const std::string& original, const std::string& text, long odds) {
  std::set<std::string> lines;
  for (const std::string& line : split_lines(text)) {
    lines.emplace(trim(line));
  }
  long balance = 0;
  for (const std::string& line : split_lines(original)) {
    constexpr std::size_t telling_length = 4;
    if (trim(line).size() >= telling_length && !line.starts_with('#')) {
      balance += lines.contains(std::string(trim(line))) ? odds - 1 : -1;
    }
  }
  return balance > 0 || original == text;
}

class Chooser {
public:
  Chooser(const std::vector<SentFile>& files, const Assignment& assignment)
      : m_assignment(assignment), m_asked(asked_paths(assignment)) {
    for (const SentFile& file : files) {
      m_left.push_back(&file);
    }
  }

  SolutionFiles choose() {
    drop_course_files();
    drop_old_versions();
    ask_for_code_saved_as_text();
    // Projects often hold a second main.cpp, so main is chosen last, to match the other files.
    const std::string& main_file = m_assignment.specification.build.main_file;
    for (const std::string& path : m_asked) {
      if (path != main_file) {
        choose(path, namesakes(path));
      }
    }
    if (m_asked.contains(main_file)) {
      choose(main_file, without_far_mains(namesakes(main_file)));
    }
    drop_stale_copies();
    if (!m_dropped.empty()) {
      m_solution.notes.push_back(fmt::format("Ignored {} in favour of the file of the same name.",
                                             name_some(paths_of(m_dropped))));
    }
    m_solution.others = m_left;
    return m_solution;
  }

private:
  std::string text_of(const SentFile& file) const { return decoded(file.read(), m_assignment); }

  bool is_copy_of(const SentFile& file, const std::string& path, const std::string& text) const {
    if (file.is_link || plain_name(file.path) != plain_name(path)) {
      return false;
    }
    if (contains(path, "/") && has_tail(fold_name(file.path), fold_name(path))) {
      return true;
    }
    // A student's own library may have a Makefile too. A command gets the course's at its place.
    if (m_assignment.specification.runs_commands && is_build_file_name(path)) {
      return text_of(file) == text;
    }
    const auto same_name = [&](auto& asked) { return plain_name(asked) == plain_name(path); };
    if (std::ranges::any_of(m_asked, same_name)) {
      return false;
    }
    // A student's own table.cpp or tiles.hpp is no copy of the course's.
    if (base_name(file.path) != base_name(path) || (is_source_name(path) && contains(path, "/"))) {
      return shares_lines(text, text_of(file), 2);
    }
    return !contains(path, "/") || shares_lines(text, text_of(file), 5) || !is_included_apart(path);
  }

  // Whether some code includes a file of this name by another path than the course's.
  bool is_included_apart(const std::string& course_path) const {
    return std::ranges::any_of(m_left, [&](const SentFile* file) {
      if (!is_code_name(file->path) || file->is_link) {
        return false;
      }
      return std::ranges::any_of(find_include_lines(text_of(*file)), [&](const IncludeLine& line) {
        return has_tail(line.name, base_name(course_path)) && !has_tail(line.name, course_path);
      });
    });
  }

  void drop_course_files() {
    for (const auto& [path, bytes] : m_assignment.specification.build.course) {
      const std::string text = decoded(bytes, m_assignment);
      const std::string& course_path = path;
      const Files copies =
          those(m_left, [&](auto* f) { return is_copy_of(*f, course_path, text); });
      const Files edited = those(copies, [&](auto* f) { return trim(text_of(*f)) != trim(text); });
      if (!edited.empty()) {
        m_solution.notes.push_back(
            fmt::format("{} differs from the course's file. The edit is ignored: grading always "
                        "uses the course's own {}.",
                        edited.front()->path, path));
      }
      remove(copies);
    }
  }

  // Nothing in the folder of an old version stands for a file that is asked for.
  void drop_old_versions() {
    if (std::ranges::all_of(m_left, [](auto* file) { return old_folder_of(file->path).empty(); })) {
      return;
    }
    FileSet code;
    for (const SentFile* file : m_left) {
      if (is_code_name(file->path) && !file->is_link &&
          !is_untouched_stub(*file, base_name(file->path), m_assignment)) {
        code[file->path] = text_of(*file);
      }
    }
    const std::set<std::string> paths = old_versions(code, m_asked);
    std::ranges::transform(paths, std::inserter(m_old_folders, m_old_folders.end()), old_folder_of);
    std::set<std::string> names;
    for (const SentFile* file : current_files()) {
      names.insert(plain_name(file->path));
    }
    drop(those(m_left, [&](const SentFile* file) {
      return m_old_folders.contains(old_folder_of(file->path)) &&
             names.contains(plain_name(file->path));
    }));
    const Files renamed = those(m_left, [&](auto* file) { return paths.contains(file->path); });
    if (!renamed.empty()) {
      m_solution.notes.push_back(fmt::format(
          "Ignored {} as old: another file has the same functions.", name_some(paths_of(renamed))));
    }
    remove(renamed);
  }

  Files current_files() const {
    return those(m_left, [&](const SentFile* file) {
      return m_old_folders.empty() || !m_old_folders.contains(old_folder_of(file->path));
    });
  }

  // Where no file is asked for by name, main.c.txt is the solution only if nothing else can be.
  void ask_for_code_saved_as_text() {
    if (m_asked.empty() && std::ranges::none_of(m_left, is_code_name, &SentFile::path)) {
      for (const SentFile* file : m_left) {
        const std::string name = without_copy_mark(base_name(file->path));
        if (is_code_name(name) && !file->is_link) {
          m_asked.insert(name);
        }
      }
    }
  }

  Files namesakes(const std::string& path) const {
    const std::string name = plain_name(path);
    const Files current = current_files();
    Files found = those(current, [&](const SentFile* file) {
      const std::string own_name = fold_name(base_name(file->path));
      const auto is_own = [&](auto& other) { return fold_name(base_name(other)) == own_name; };
      // part-1.cpp and part-2.cpp may both be asked for.
      return is_own(path) ||
             (plain_name(file->path) == name && std::ranges::none_of(m_asked, is_own));
    });
    if (found.empty() && is_code_name(path)) {
      const fs::path stem = fs::path(name).stem();
      found = those(current, [&](const SentFile* file) {
        return (is_header_name(path) ? is_header_name(file->path) : is_source_name(file->path)) &&
               fs::path(plain_name(file->path)).stem() == stem &&
               !m_asked.contains(base_name(file->path));
      });
    }
    if (found.empty() && is_source_name(path) && m_asked.size() == 1) {
      found = those(current, [](auto* file) { return is_source_name(file->path); });
      found.resize(found.size() == 1 ? 1 : 0);
    }
    // A library within a project has a Makefile of its own, which is no copy of the project's.
    if (m_assignment.specification.runs_commands && is_build_file_name(path)) {
      const Files all = found;
      std::erase_if(found, [&](const SentFile* file) {
        return std::ranges::any_of(all, [&](const SentFile* other) {
          const std::string above = folder_of(other->path);
          return folder_of(file->path) != above && lies_in(file->path, above) &&
                 !is_untouched_stub(*other, path, m_assignment);
        });
      });
    }
    // a/part.cpp and b/part.cpp may both be asked for, too.
    std::erase_if(found, [&](const SentFile* file) {
      return std::ranges::any_of(m_asked, [&](const std::string& other) {
        return has_tail(file->path, other) &&
               (!has_tail(file->path, path) || other.size() > path.size());
      });
    });
    return found;
  }

  Files without_far_mains(const Files& mains) {
    Files near = mains;
    prefer(near, [&](const SentFile* file) {
      return std::ranges::any_of(m_solution.asked, [&](const auto& chosen) {
        return project_folder(chosen.second->path) == project_folder(file->path);
      });
    });
    drop(those(mains, [&](auto* file) { return std::ranges::count(near, file) == 0; }));
    return near;
  }

  void choose(const std::string& path, const Files& rivals) {
    if (rivals.empty()) {
      return;
    }
    constexpr std::size_t most_rivals = 100;
    if (rivals.size() > most_rivals) {
      throw Refusal("It holds {} files named {}. Send only one.", rivals.size(), path);
    }
    Files best = rivals;
    prefer(best, [](auto* file) { return !file->is_link; });
    prefer(best, [&](auto* file) { return !is_untouched_stub(*file, path, m_assignment); });
    prefer(best, [&](const SentFile* file) {
      return std::ranges::none_of(best, [&](const SentFile* other) {
        return is_set_aside(file->path, project_folder(other->path));
      });
    });
    prefer(best, [&](const SentFile* file) {
      return std::ranges::none_of(best, [&](const SentFile* other) {
        const std::string proper = fold_name(path_in(folder_of(file->path), base_name(path)));
        return fold_name(other->path) == proper && fold_name(file->path) != proper;
      });
    });
    const SentFile* winner = *std::ranges::min_element(
        best, {}, [](const SentFile* file) { return std::ranges::count(file->path, '/'); });
    for (const SentFile* other : best) {
      if (other != winner && trim(text_of(*other)) != trim(text_of(*winner))) {
        throw Refusal("It holds two different files for {}: {} and {}. Send only the one to grade.",
                      path, winner->path, other->path);
      }
    }
    m_solution.asked[path] = winner;
    remove({winner});
    drop(those(rivals, [&](auto* file) { return file != winner; }));
  }

  // Extra files that are copies of a better file of that name: old/util.cpp, or "util (1).cpp".
  void drop_stale_copies() {
    std::map<std::string, Files> by_name;
    for (const SentFile* file : m_left) {
      if (is_code_name(file->path)) {
        by_name[without_copy_mark(base_name(file->path))].push_back(file);
      }
    }
    std::set<std::string> beaten_folders;
    for (const SentFile* file : m_dropped) {
      beaten_folders.insert(folder_of(file->path));
    }
    for (const auto& [path, file] : m_solution.asked) {
      beaten_folders.erase(folder_of(file->path));
    }
    Files stale;
    for (const auto& [name, group] : by_name) {
      Files best = group;
      prefer(best, [&](auto* file) { return !beaten_folders.contains(folder_of(file->path)); });
      prefer(best, [&, &proper = name](auto* file) { return base_name(file->path) == proper; });
      const std::set<const SentFile*> kept(best.begin(), best.end());
      std::ranges::copy_if(group, std::back_inserter(stale),
                           [&](auto* file) { return !kept.contains(file); });
    }
    drop(stale);
  }

  void remove(const Files& files) {
    const std::set<const SentFile*> gone(files.begin(), files.end());
    std::erase_if(m_left, [&](const SentFile* file) { return gone.contains(file); });
  }

  void drop(const Files& files) {
    remove(files);
    m_dropped.insert(m_dropped.end(), files.begin(), files.end());
  }

  const Assignment& m_assignment;
  std::set<std::string> m_asked;
  Files m_left;
  Files m_dropped;
  std::set<std::string> m_old_folders;
  SolutionFiles m_solution;
};

}  // namespace

SolutionFiles choose_solution_files(const std::vector<SentFile>& files,
                                    const Assignment& assignment) {
  return Chooser(files, assignment).choose();
}

bool seems_incomplete(const std::vector<SentFile>& files, const Assignment& assignment) {
  const auto is_absent = [&](const std::string& path) {
    return std::ranges::none_of(files, [&](const SentFile& file) {
      return plain_name(file.path) == plain_name(path) &&
             !(is_source_name(path) && is_untouched_stub(file, path, assignment));
    });
  };
  return std::ranges::any_of(asked_paths(assignment), is_absent) ||
         std::ranges::none_of(files, is_code_name, &SentFile::path);
}

std::string project_folder(const std::string& path) {
  static const std::set<std::string> parts = {"src",     "source",   "sources", "lib",    "app",
                                              "include", "includes", "inc",     "headers"};
  std::string folder = folder_of(path);
  while (parts.contains(to_lower(base_name(folder)))) {
    folder = folder_of(folder);
  }
  return folder;
}

}  // namespace gradekit

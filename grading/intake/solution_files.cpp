#include "grading/intake/solution_files.hpp"

#include <algorithm>

#include "grading/intake/file_names.hpp"
#include "grading/intake/given_files.hpp"
#include "grading/intake/include_index.hpp"
#include "grading/intake/old_versions.hpp"
#include "grading/intake/refusal.hpp"
#include "harness/source/definitions.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/folder_kinds.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Narrows `files` to those that pass `test`. If none does, all are kept.
template <class Test>
void prefer(SentFiles& files, const Test& test) {
  if (SentFiles better = files.size() > 1 ? those(files, test) : SentFiles(); !better.empty()) {
    files = std::move(better);
  }
}

std::vector<std::string> paths_of(const SentFiles& files) {
  std::vector<std::string> paths;
  std::ranges::transform(files, std::back_inserter(paths), &SentFile::path);
  return paths;
}

class Chooser {
public:
  Chooser(const std::vector<SentFile>& files, const Assignment& assignment)
      : m_assignment(assignment), m_asked(asked_paths(assignment)) {
    for (const SentFile& file : files) {
      m_all.push_back(&file);
    }
    m_left = m_all;
  }

  SolutionFiles choose() {
    drop_course_files();
    drop(in_old_folders(m_left, m_assignment), "as old");
    drop(replaced_by_others(m_left, m_assignment), "in favour of a file with the same functions");
    ask_for_code_saved_as_text();
    // Headers and main are chosen after the other files, to match them.
    const std::string& main_file = m_assignment.specification.build.main_file;
    for (const bool headers : {false, true}) {
      for (const std::string& path : m_asked) {
        if (path != main_file && is_header_name(path) == headers) {
          choose(path, headers ? with_renamed_header(path, namesakes(path)) : namesakes(path));
        }
      }
    }
    if (m_asked.contains(main_file)) {
      choose(main_file, without_far_mains(namesakes(main_file)));
    }
    drop_stale_copies();
    m_solution.others = m_left;
    return m_solution;
  }

private:
  std::string text_of(const SentFile& file) const { return source_text(file, m_assignment); }

  // Whether the student has worked in this file's folder, on one that is chosen.
  bool is_beside_work(const SentFile* file) const {
    return std::ranges::any_of(m_solution.asked, [&](const auto& chosen) {
      return project_folder(chosen.second->path) == project_folder(file->path) &&
             !is_untouched_stub(*chosen.second, chosen.first, m_assignment);
    });
  }

  void drop_course_files() {
    for (const auto& [path, bytes] : m_assignment.specification.build.course) {
      const std::string& course_path = path;
      const SentFiles copies = those(
          m_left, [&](auto* f) { return is_course_copy(*f, course_path, m_left, m_assignment); });
      const SentFiles edited = those(copies, [&](auto* f) {
        return trim(text_of(*f)) != trim(course_text(course_path, m_assignment));
      });
      if (!edited.empty()) {
        m_solution.notes.push_back(
            fmt::format("{} differs from the course's file. The edit is ignored: grading always "
                        "uses the course's own {}.",
                        edited.front()->path, path));
      }
      remove(copies);
    }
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

  SentFiles namesakes(const std::string& path) const {
    const std::string name = plain_name(path);
    SentFiles found = those(m_left, [&](const SentFile* file) {
      const std::string own_name = fold_name(base_name(file->path));
      const auto is_own = [&](auto& other) { return fold_name(base_name(other)) == own_name; };
      // part-1.cpp and part-2.cpp may both be asked for.
      return is_own(path) ||
             (plain_name(file->path) == name && std::ranges::none_of(m_asked, is_own));
    });
    if (found.empty() && is_code_name(path)) {
      const fs::path stem = fs::path(name).stem();
      found = those(m_left, [&](const SentFile* file) {
        return (is_header_name(path) ? is_header_name(file->path) : is_source_name(file->path)) &&
               fs::path(plain_name(file->path)).stem() == stem &&
               !m_asked.contains(base_name(file->path));
      });
    }
    if (found.empty() && is_source_name(path) && m_asked.size() == 1) {
      found = those(m_left, [](auto* file) { return is_source_name(file->path); });
      found.resize(found.size() == 1 ? 1 : 0);
    }
    // A library within a project has a Makefile of its own, which is no copy of the project's.
    if (m_assignment.specification.runs_commands && is_build_file_name(path)) {
      const SentFiles all = found;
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

  // A source that was renamed with its header must not be built against the stub's header.
  SentFiles with_renamed_header(const std::string& path, const SentFiles& namesakes) {
    const SentFiles exact =
        those(namesakes, [&](auto* f) { return base_name(f->path) == base_name(path); });
    const SentFiles own = renamed_headers(path, m_all, m_assignment);
    if (own.size() != 1 || std::ranges::count(m_left, own.front()) == 0 ||
        !std::ranges::all_of(exact,
                             [&](auto* f) { return is_untouched_stub(*f, path, m_assignment); })) {
      return namesakes;
    }
    drop(exact, "in favour of " + own.front()->path);
    return own;
  }

  // Another week's main gives way to one that lies beside the other files, whatever that is named.
  SentFiles without_far_mains(const SentFiles& mains) {
    const auto is_near = [&](const SentFile* file) {
      return std::ranges::any_of(m_solution.asked, [&](const auto& chosen) {
        return project_folder(chosen.second->path) == project_folder(file->path);
      });
    };
    const auto includes_chosen = [&](const SentFile* file) {
      return !file->is_link &&
             std::ranges::any_of(find_include_lines(text_of(*file)), [&](const IncludeLine& line) {
               return std::ranges::count(m_asked, plain_name(line.name), plain_name) > 0;
             });
    };
    SentFiles near = those(mains, is_near);
    if (near.empty()) {
      const bool has_other = std::ranges::any_of(m_left, [&](const SentFile* file) {
        return is_source_name(file->path) && !file->is_link && is_near(file) &&
               defines_function(text_of(*file), "main");
      });
      near = has_other ? those(mains, includes_chosen) : mains;
    }
    drop(those(mains, [&](auto* file) { return std::ranges::count(near, file) == 0; }),
         "in favour of the main beside the other files");
    return near;
  }

  void choose(const std::string& path, const SentFiles& rivals) {
    if (rivals.empty()) {
      return;
    }
    constexpr std::size_t most_rivals = 100;
    if (rivals.size() > most_rivals) {
      throw Refusal("It holds {} files named {}. Send only one.", rivals.size(), path);
    }
    SentFiles best = rivals;
    prefer(best, [](auto* file) { return !file->is_link; });
    // A header beside the work is what that includes, even if it needed no edit.
    prefer(best, [&](const SentFile* file) {
      return is_header_name(path) && is_beside_work(file) &&
             base_name(file->path) == base_name(path);
    });
    prefer(best, [&](auto* file) { return !is_untouched_stub(*file, path, m_assignment); });
    prefer(best, [&](const SentFile* file) {
      return std::ranges::none_of(best, [&](const SentFile* other) {
        return may_be_put_aside(file->path, project_folder(other->path));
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
    for (const SentFile* file : rivals) {
      m_beaten_folders.insert(folder_of(file->path));
    }
    // A browser numbers the later download, which may be the one that is meant. It stays, so that
    // it can be tried in the winner's place.
    const auto may_be_meant = [&](const SentFile* file) {
      return is_source_name(file->path) && !file->is_link &&
             !m_assignment.specification.runs_commands &&
             file->path.starts_with(fs::path(winner->path).replace_extension().string() + " (") &&
             text_of(*file) != text_of(*winner) && !is_untouched_stub(*file, path, m_assignment);
    };
    drop(those(rivals, [&](auto* file) { return file != winner && !may_be_meant(file); }),
         "in favour of " + winner->path);
  }

  // Extra files that are copies of a better file of that name: old/util.cpp, or "util (1).cpp".
  void drop_stale_copies() {
    std::map<std::string, SentFiles> by_name;
    for (const SentFile* file : m_left) {
      if (is_code_name(file->path)) {
        by_name[without_copy_mark(base_name(file->path))].push_back(file);
      }
    }
    for (const auto& [path, file] : m_solution.asked) {
      m_beaten_folders.erase(folder_of(file->path));
    }
    SentFiles stale;
    for (const auto& [name, group] : by_name) {
      SentFiles best = group;
      prefer(best, [&](auto* file) { return !m_beaten_folders.contains(folder_of(file->path)); });
      prefer(best, [&, &proper = name](auto* file) { return base_name(file->path) == proper; });
      const std::set<const SentFile*> kept(best.begin(), best.end());
      std::ranges::copy_if(group, std::back_inserter(stale),
                           [&](auto* file) { return !kept.contains(file); });
    }
    drop(stale);
  }

  void remove(const SentFiles& files) {
    const std::set<const SentFile*> gone(files.begin(), files.end());
    std::erase_if(m_left, [&](const SentFile* file) { return gone.contains(file); });
  }

  void drop(const SentFiles& files, const std::string& why = "in favour of another copy") {
    if (!files.empty()) {
      m_solution.notes.push_back(fmt::format("Ignored {} {}.", name_some(paths_of(files)), why));
    }
    remove(files);
  }

  const Assignment& m_assignment;
  std::set<std::string> m_asked;
  SentFiles m_all;
  SentFiles m_left;
  std::set<std::string> m_beaten_folders;  // Their version of a file that is asked for has lost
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
  const auto is_work = [&](const SentFile& file) {
    return is_code_name(file.path) && !is_untouched_stub(file, base_name(file.path), assignment);
  };
  return std::ranges::any_of(asked_paths(assignment), is_absent) ||
         std::ranges::none_of(files, is_work);
}

}  // namespace gradekit

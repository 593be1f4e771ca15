#include "grading/intake/assembler.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "grading/intake/assembly.hpp"
#include "grading/intake/command_files.hpp"
#include "grading/intake/file_names.hpp"
#include "grading/intake/include_index.hpp"
#include "grading/intake/refusal.hpp"
#include "harness/compile/flags.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/folder_kinds.hpp"
#include "harness/source/lexing.hpp"
#include "harness/source/pasted_text.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// By its name, or by one that is put together, as "level" + number + ".txt" is.
bool might_open(const std::string& folded_code, const std::string& path) {
  const std::string name = fold_name(base_name(path));
  const std::string extension = extension_of(name);
  const bool is_usual = name == "cmakelists.txt" || name.starts_with("readme");
  return (contains(folded_code, name + '"') &&
          (contains(name, ".") || contains(folded_code, "open") ||
           contains(folded_code, "fstream"))) ||
         (!extension.empty() && !is_usual && contains(folded_code, extension + '"'));
}

class Assembler {
public:
  Assembler(SolutionFiles solution, const Assignment& assignment, Submission& submission)
      : m_solution(std::move(solution)),
        m_rules(assignment.specification.build),
        m_runs_commands(assignment.specification.runs_commands),
        m_submission(submission) {}

  void assemble(const std::vector<SentFile>& hidden) {
    m_submission.notes = m_solution.notes;
    find_root();
    load_with_includes();
    lay_out();
    mend_includes();
    if (m_runs_commands) {
      add_files_for_commands(m_assembly, m_solution.others, hidden);
    }
    m_assembly.tell_of_mends();
    if (!m_guessed.empty()) {
      m_assembly.note(guess_note(name_some(m_guessed)));
    }
  }

private:
  void widen_root(const std::string& folder) {
    m_root = m_root ? common_folder(*m_root, folder) : folder;
  }

  void find_root() {
    for (const auto& [path, file] : m_solution.asked) {
      const bool in_place = contains(path, "/") && has_tail(file->path, path);
      widen_root(in_place ? folder_of(file->path.substr(0, file->path.size() - path.size()))
                          : project_folder(file->path));
    }
    for (const SentFile* file : m_solution.others) {
      if (m_solution.asked.empty() && is_code_name(file->path)) {
        widen_root(project_folder(file->path));
      }
    }
    if (m_runs_commands && m_root) {
      widen_to_build_file();
    }
  }

  // A command starts where the student's build does, whatever the folder of the sources is named.
  void widen_to_build_file() {
    std::set<std::string> folders;
    for (const auto& [path, file] : m_solution.asked) {
      if (is_build_file_name(path)) {
        return;
      }
    }
    for (const SentFile* file : m_solution.others) {
      if (is_build_file_name(file->path) && lies_in(*m_root, folder_of(file->path))) {
        folders.insert(folder_of(file->path));
      }
    }
    if (!folders.empty()) {
      m_root = *folders.rbegin();
    }
  }

  // False for a file that is not text, unless it is `needed`: then that is a refusal.
  bool load(const SentFile& file, bool needed) {
    const std::string bytes = file.read();
    const std::string& encoding = m_rules.encoding;
    const bool is_code = is_code_name(without_copy_mark(file.path));
    DecodedText decoded = is_code ? decode_source(bytes, encoding) : decode_text(bytes, encoding);
    if (const auto format = foreign_format(bytes, decoded.text)) {
      if (!needed) {
        m_assembly.note(fmt::format("Ignored {}: it is {}.", file.path, *format));
        return false;
      }
      if (is_code) {
        throw Refusal("{} is {}, not source code. Save it as plain text.", file.path, *format);
      }
      decoded = {bytes};
    }
    if (decoded.decoding == Decoding::assumed) {
      m_guessed.push_back(base_name(file.path));
    }
    m_assembly.bytes += decoded.text.size();
    m_sources += is_source_name(file.path) ? 1 : 0;
    if (m_assembly.bytes > intake_limit::solution_bytes) {
      throw Refusal("Its code is larger than the limit of {} MB.",
                    intake_limit::solution_bytes / intake_limit::megabyte);
    }
    if (m_sources > intake_limit::sources) {
      throw Refusal("It holds more than the limit of {} source files.", intake_limit::sources);
    }
    for (const std::string& mend : decoded.mended) {
      m_assembly.note_mend(mend, file.path);
    }
    m_texts[file.path] = std::move(decoded.text);
    return true;
  }

  // All the code below the root, and whatever it includes. That may move the root up.
  void load_with_includes() {
    IncludeIndex index;
    std::map<std::string, const SentFile*> waiting;
    std::vector<std::string> unscanned;
    for (const auto& [path, file] : m_solution.asked) {
      load(*file, true);
      index.add(file->path);
      unscanned.push_back(file->path);
    }
    for (const SentFile* file : m_solution.others) {
      if (!file->is_link) {
        index.add(file->path);
        waiting[file->path] = file;
      }
    }
    const auto take = [&](const std::string& path) {
      const auto node = waiting.extract(path);
      if (node && load(*node.mapped(), false)) {
        widen_root(folder_of(path));
        unscanned.push_back(path);
      }
    };
    for (std::optional<std::string> searched; m_root != searched;) {
      searched = m_root;
      for (const SentFile* file : m_solution.others) {
        if (is_code_name(file->path) && lies_in(file->path, *searched)) {
          take(file->path);
        }
      }
      while (!unscanned.empty()) {
        const std::string from = std::move(unscanned.back());
        unscanned.pop_back();
        for (const IncludeLine& line : find_include_lines(m_texts[from])) {
          // <vector> does not mean a program named vector.
          if (!line.angled || contains(line.name, ".")) {
            take(index.meant_by(line, from).value_or(""));
          }
        }
        if (unscanned.empty()) {
          std::vector<std::string> left;
          std::ranges::transform(waiting, std::back_inserter(left),
                                 [](auto& one) { return one.first; });
          std::ranges::for_each(includable_by_macro(m_texts, left), take);
        }
      }
    }
    note_outsiders(waiting);
  }

  void note_outsiders(const std::map<std::string, const SentFile*>& unused) {
    std::string code;
    for (const auto& [path, text] : m_texts) {
      code += fold_name(without_comments(text));
    }
    std::vector<std::string> outside;
    std::vector<std::string> data;
    for (const auto& [path, file] : unused) {
      if (is_code_name(path)) {
        outside.push_back(path);
      } else if (might_open(code, path)) {
        data.push_back(path);
      }
    }
    if (!data.empty() && !m_runs_commands) {
      m_assembly.note(
          fmt::format("Your code cannot read {} here: it runs in a folder with only the files that "
                      "a check puts there.",
                      name_some(data)));
    }
    if (!outside.empty()) {
      m_assembly.note(
          fmt::format("Ignored {}: outside the solution's folder.", name_some(outside)));
    }
  }

  void lay_out() {
    m_submission.root = m_root.value_or("");
    const std::size_t skipped = m_submission.root.empty() ? 0 : m_submission.root.size() + 1;
    const auto place = [&](const std::string& sent, const std::string& path) {
      auto text = m_texts.extract(sent);
      if (!text || !m_assembly.has_room_for(path)) {
        return;
      }
      m_submission.files[path] = std::move(text.mapped());
      m_index.add(path, sent.substr(skipped));
      if (path != sent.substr(skipped)) {
        m_index.add(path);
        m_assembly.note(fmt::format("Took {} as {}.", sent.substr(skipped), path));
      }
    };
    for (const auto& [path, file] : m_solution.asked) {
      const std::string folder = folder_of(file->path.substr(skipped));
      place(file->path, contains(path, "/") ? path : path_in(folder, path));
    }
    while (!m_texts.empty()) {
      const std::string sent = m_texts.begin()->first;
      const bool is_cpp_by_case = sent.ends_with(".C") && !m_rules.is_c();
      const std::string extension = is_code_name(sent) && !is_cpp_by_case ? extension_of(sent) : "";
      place(sent, sent.substr(skipped, sent.size() - skipped - extension.size()) + extension);
    }
    for (const auto& [path, text] : m_course) {
      m_index.add(path);
    }
    if (!m_submission.root.empty()) {
      m_assembly.note(fmt::format("Found the solution in {}/.", m_submission.root));
    }
  }

  // Visual Studio puts these lines into each new project, and they do nothing for a solution.
  void drop_visual_studio_includes(const std::string& path, std::string& text) {
    const auto is_generated = [](const std::string& name) {
      return contains(" pch.h stdafx.h targetver.h ", ' ' + fold_name(base_name(name)) + ' ');
    };
    // From the end, so that the offsets hold.
    std::vector<IncludeLine> lines = find_include_lines(text);
    std::ranges::reverse(lines);
    for (const IncludeLine& line : lines) {
      const bool is_windows_own =
          contains(" sdkddkver.h tchar.h windows.h ", ' ' + to_lower(line.name) + ' ');
      if ((is_generated(line.name) || (is_generated(path) && is_windows_own)) &&
          !m_index.meant_by(line, path)) {
        const std::size_t start = text.rfind('#', line.offset);
        const std::size_t length = line.offset + line.name.size() + 1 - start;
        // Spaces would count against the student in a check of formatting.
        text.replace(start, length, "/* dropped */");
        m_assembly.note_mend("Visual Studio's #include of " + line.name + ", by dropping it,",
                             path);
      }
    }
  }

  void mend_includes() {
    for (auto& file : m_submission.files) {
      const std::string& path = file.first;
      drop_visual_studio_includes(path, file.second);
      const std::vector<std::string> all_names = included_names(file.second);
      file.second = rewrite_includes(file.second, [&](IncludeLine& line) {
        const std::optional<std::string> meant = m_index.meant_by(line, path);
        if (std::ranges::any_of(include_folders(m_rules), [&](const std::string& folder) {
              return meant == (fs::path(folder) / line.name).lexically_normal().string();
            })) {
          return;
        }
        const std::string name = mended_include(line, path, meant, all_names);
        if (std::exchange(line.name, name) != name) {
          m_assembly.note_mend("the letter case or path of an #include", path);
        }
      });
    }
  }

  SolutionFiles m_solution;
  const BuildRules& m_rules;
  const FileSet& m_course = m_rules.course;
  bool m_runs_commands;
  Submission& m_submission;
  Assembly m_assembly{m_submission, m_rules};
  std::optional<std::string> m_root;
  FileSet m_texts;  // By the path as it was sent
  IncludeIndex m_index;
  std::vector<std::string> m_guessed;
  std::size_t m_sources = 0;
};

}  // namespace

void assemble_solution(SolutionFiles solution, const std::vector<SentFile>& hidden,
                       const Assignment& assignment, Submission& submission) {
  Assembler(std::move(solution), assignment, submission).assemble(hidden);
}

}  // namespace gradekit

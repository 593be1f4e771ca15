#include "grading/intake/preparation.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "grading/intake/attachments.hpp"
#include "grading/intake/file_names.hpp"
#include "grading/intake/include_index.hpp"
#include "grading/intake/refusal.hpp"
#include "grading/intake/solution_files.hpp"
#include "harness/compile/flags.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/lexing.hpp"
#include "harness/source/pasted_text.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool is_packed(const SentFile& file) {
  return is_archive_name(file.path) && !file.is_link;
}

bool has_code(ReceivedFiles& received) {
  return std::ranges::any_of(received.files(), is_code_name, &SentFile::path);
}

// Hidden files, and folders as "obj/.", have no say in what the solution is.
void set_hidden_aside(ReceivedFiles& received, std::vector<SentFile>& hidden) {
  received.files();  // Drops build folders, with what is hidden in them
  std::ranges::move(
      received.take([](const SentFile& file) { return contains('/' + file.path, "/."); }),
      std::back_inserter(hidden));
}

// Archives are opened only while something is missing, since one beside a whole solution is a
// backup. So is any in a handout, where `--pack` leaves one.
void open_archives(ReceivedFiles& received, const Assignment& assignment,
                   std::vector<SentFile>& hidden) {
  set_hidden_aside(received, hidden);
  for (int depth = 1; std::ranges::any_of(received.files(), is_packed); ++depth) {
    if (received.is_handout() && has_code(received)) {
      return;
    }
    const bool needed = seems_incomplete(received.files(), assignment);
    if (needed && depth >= intake_limit::archive_depth) {
      throw Refusal("Its archives are nested more than {} deep.", intake_limit::archive_depth);
    }
    std::vector<std::string> unopened;
    for (const SentFile& file : received.take(is_packed)) {
      // A lone compressed file, such as data.csv.gz, is no archive.
      const bool is_data = contains(".gz.bz2.xz.zst", extension_of(file.path)) &&
                           !contains(to_lower(file.path), ".tar") && has_code(received);
      if (needed && !is_data) {
        const std::string bytes = file.read();
        ArchiveReader reader(bytes, file.path);
        received.add_archive(reader, file.path);
      } else {
        unopened.push_back(file.path);
      }
    }
    set_hidden_aside(received, hidden);
    if (!unopened.empty()) {
      received.note(
          fmt::format("Did not open {}: the files beside it were graded.", name_some(unopened)));
    }
  }
}

// What a file is, if it is not text.
std::optional<std::string_view> foreign_format(std::string_view bytes, std::string_view text) {
  if (bytes.starts_with("%PDF")) {
    return "a PDF";
  }
  if (bytes.starts_with("{\\rtf") || bytes.starts_with("PK\3\4")) {
    return "a word processor's document or an archive";
  }
  // Compilers pass over a stray zero, such as one at the end.
  constexpr long most_zeros = 8;
  if (std::ranges::count(text, '\0') > most_zeros) {
    return "binary data or UTF-16 with no byte order mark";
  }
  return std::nullopt;
}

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

// As -MD writes them: "sum.o: sum.c /usr/include/stdio.h", with no recipe and no variable.
bool lists_dependencies(const std::string& path, const std::string& text) {
  const std::size_t colon = text.find(": ");
  if (colon == std::string::npos || colon > text.find('\n') || is_build_file_name(path) ||
      contains(text, "\n\t") || contains(text, "$(")) {
    return false;
  }
  const std::size_t start = std::min(text.find_first_not_of(" \\\r\n", colon + 1), text.size());
  const std::string extension = extension_of(path);
  return extension == ".d" || extension == ".dep"
             ? is_code_name(text.substr(start, text.find_first_of(" \r\n", start) - start))
             : text.substr(0, colon).ends_with(".o") && contains(text, " /") &&
                   !contains(text, "=");
}

// A script named check would also make `make check` say that all is up to date.
bool is_handouts_own(const std::string& path, std::string_view bytes) {
  return path == "CHECKING.md" || (path == "check" && contains(bytes, "/.gradekit"));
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
      take_other_files(hidden);
      keep_folders(hidden);
    }
    for (const auto& [mend, paths] : m_mended) {
      note(fmt::format("Mended {} in {}.", mend, name_some({paths.begin(), paths.end()})));
    }
    if (!m_guessed.empty()) {
      note(guess_note(name_some(m_guessed)));
    }
  }

private:
  void note(std::string sentence) { m_submission.notes.push_back(std::move(sentence)); }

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

  // A command may read any text below the root. What is not text may have been built elsewhere, and
  // would then be run in place of what the sources make.
  void take_other_files(const std::vector<SentFile>& hidden) {
    const std::string& root = m_submission.root;
    std::vector<const SentFile*> files = m_solution.others;
    std::erase_if(files, [&](const SentFile* file) {
      return is_code_name(file->path) || file->is_link || !lies_in(file->path, root);
    });
    std::ranges::stable_sort(files, {}, [](const SentFile* file) {
      return std::pair(!is_build_file_name(file->path), std::ranges::count(file->path, '/'));
    });
    // Hidden code stays out, since it would be built and judged with the solution.
    for (const SentFile& file : hidden) {
      if (base_name(file.path) != "." && !is_code_name(file.path) &&
          lies_in(folder_of(file.path), root)) {
        files.push_back(&file);
      }
    }
    std::vector<std::string> left_out;
    for (const SentFile* file : files) {
      const std::string path = file->path.substr(root.empty() ? 0 : root.size() + 1);
      if (m_course.contains(path)) {
        note(fmt::format("Ignored {}: grading always uses the course's own.", path));
      }
      if (m_submission.files.contains(path) || m_course.contains(path)) {
        continue;
      }
      try {
        std::string bytes = file->read();
        if (is_build_file_name(path) || bytes.starts_with("#!")) {
          DecodedText decoded = decode_text(bytes, m_rules.encoding);
          for (const std::string& mend : decoded.mended) {
            m_mended[mend].insert(base_name(path));
          }
          bytes = std::move(decoded.text);
        }
        if (foreign_format(bytes, bytes) || is_archive_name(path) || is_handouts_own(path, bytes)) {
          continue;
        }
        // It names another machine's headers. The file stays, as a Makefile may require it.
        if (lists_dependencies(path, bytes)) {
          bytes.clear();
          m_mended["what an earlier build listed, by dropping it,"].insert(base_name(path));
        }
        if (m_bytes + bytes.size() > intake_limit::solution_bytes ||
            m_submission.files.size() >= intake_limit::files_for_commands) {
          left_out.push_back(path);
        } else if (has_room_for(path)) {
          m_bytes += bytes.size();
          m_submission.files[path] = std::move(bytes);
        }
      } catch (const Refusal&) {
        left_out.push_back(path);
      }
    }
    if (!left_out.empty()) {
      note(fmt::format("Ignored {}: too large, or too many files.", name_some(left_out)));
    }
  }

  // A build may write into a folder that it does not make. A submission is only files, so a folder
  // with none left gets an empty one. The deepest come first, as they keep those above them.
  void keep_folders(const std::vector<SentFile>& hidden) {
    const std::string& root = m_submission.root;
    std::set<std::string, std::greater<>> folders;
    for (const SentFile& file : hidden) {
      const std::string folder = folder_of(file.path);
      if (folder != root && lies_in(folder, root)) {
        folders.insert(folder.substr(root.empty() ? 0 : root.size() + 1));
      }
    }
    std::vector<std::string> left_out;
    for (const std::string& folder : folders) {
      const auto fills_it = [&](const FileSet& files) {
        const auto below = files.lower_bound(folder + '/');
        return below != files.end() && lies_in(below->first, folder);
      };
      if (fills_it(m_submission.files) || fills_it(m_course)) {
        continue;
      }
      if (m_submission.files.size() >= intake_limit::files_for_commands) {
        left_out.push_back(folder + '/');
      } else if (has_room_for(folder + "/.gitkeep")) {
        m_submission.files[folder + "/.gitkeep"] = "";
      }
    }
    if (!left_out.empty()) {
      note(fmt::format("Ignored {}: too many files and folders.", name_some(left_out)));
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
        note(fmt::format("Ignored {}: it is {}.", file.path, *format));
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
    m_bytes += decoded.text.size();
    m_sources += is_source_name(file.path) ? 1 : 0;
    if (m_bytes > intake_limit::solution_bytes) {
      throw Refusal("Its code is larger than the limit of {} MB.",
                    intake_limit::solution_bytes / intake_limit::megabyte);
    }
    if (m_sources > intake_limit::sources) {
      throw Refusal("It holds more than the limit of {} source files.", intake_limit::sources);
    }
    for (const std::string& mend : decoded.mended) {
      m_mended[mend].insert(base_name(file.path));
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
      note(
          fmt::format("Your code cannot read {} here: it runs in a folder with only the files that "
                      "a check puts there.",
                      name_some(data)));
    }
    if (!outside.empty()) {
      note(fmt::format("Ignored {}: outside the solution's folder.", name_some(outside)));
    }
  }

  void lay_out() {
    m_submission.root = m_root.value_or("");
    const std::size_t skipped = m_submission.root.empty() ? 0 : m_submission.root.size() + 1;
    const auto place = [&](const std::string& sent, const std::string& path) {
      auto text = m_texts.extract(sent);
      if (!text || !has_room_for(path)) {
        return;
      }
      m_submission.files[path] = std::move(text.mapped());
      m_index.add(path, sent.substr(skipped));
      if (path != sent.substr(skipped)) {
        m_index.add(path);
        note(fmt::format("Took {} as {}.", sent.substr(skipped), path));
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
      note(fmt::format("Found the solution in {}/.", m_submission.root));
    }
  }

  // An archive can hold what no disk can: a name too long, or a file where a folder is.
  bool has_room_for(const std::string& path) {
    constexpr std::size_t longest_name = 240;
    bool room = true;
    for (const FileSet* taken : {&std::as_const(m_submission.files), &m_course}) {
      const auto below = taken->lower_bound(path + '/');
      room &= below == taken->end() || !lies_in(below->first, path);
      for (std::string part = path; !part.empty(); part = folder_of(part)) {
        room &= !taken->contains(part) && base_name(part).size() <= longest_name;
      }
    }
    if (!room) {
      note(fmt::format("Ignored {}: its name is taken or too long.", abridge(path, 200)));
    }
    return room;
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
        m_mended["Visual Studio's #include of " + line.name + ", by dropping it,"].insert(
            base_name(path));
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
          m_mended["the letter case or path of an #include"].insert(base_name(path));
        }
      });
    }
  }

  SolutionFiles m_solution;
  const BuildRules& m_rules;
  const FileSet& m_course = m_rules.course;
  bool m_runs_commands;
  Submission& m_submission;
  std::optional<std::string> m_root;
  FileSet m_texts;  // By the path as it was sent
  IncludeIndex m_index;
  std::map<std::string, std::set<std::string>> m_mended;
  std::vector<std::string> m_guessed;
  std::size_t m_bytes = 0;
  std::size_t m_sources = 0;
};

void require_files(const SolutionFiles& solution, const std::vector<SentFile>& files,
                   const Assignment& assignment) {
  const auto is_usable = [](auto* file) { return is_code_name(file->path) && !file->is_link; };
  if (solution.asked.empty() && std::ranges::none_of(solution.others, is_usable)) {
    std::vector<std::string> names;
    std::ranges::transform(files, std::back_inserter(names), &SentFile::path);
    const BuildRules& rules = assignment.specification.build;
    const std::vector<std::string>& asked = rules.files;
    // A course in C need not name a standard.
    const bool is_c = rules.is_c() || is_c_source_name(rules.main_file) ||
                      std::ranges::any_of(asked, is_c_source_name);
    throw Refusal("It holds no {}.{}",
                  names.empty() ? "files"
                                : fmt::format("{} source of the student's, only {}",
                                              is_c ? "C" : "C++", name_some(names)),
                  asked.empty() ? "" : " The assignment asks for " + join(asked, ", ") + ".");
  }
  std::vector<std::string> missing = assignment.required_files;
  std::erase_if(missing, [&](const std::string& path) {
    return solution.asked.contains(path) || assignment.specification.build.course.contains(path);
  });
  if (!missing.empty()) {
    throw Refusal("It lacks {}, which the assignment requires.", name_some(missing));
  }
}

}  // namespace

Submission prepare_submission(const std::function<void(ReceivedFiles&)>& gather,
                              const Assignment& assignment) {
  Submission submission;
  ReceivedFiles received;
  try {
    gather(received);
    std::vector<SentFile> hidden;
    open_archives(received, assignment, hidden);
    const std::vector<SentFile>& files = received.files();
    SolutionFiles solution = choose_solution_files(files, assignment);
    require_files(solution, files, assignment);
    Assembler(std::move(solution), assignment, submission).assemble(hidden);
    submission.attachments = attachments_among(files, submission);
  } catch (const Refusal& refusal) {
    submission = {.refusal = refusal.what()};
  }
  std::ranges::move(received.notes(), std::back_inserter(submission.notes));
  return submission;
}

}  // namespace gradekit

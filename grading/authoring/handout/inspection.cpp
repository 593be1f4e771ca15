#include "grading/authoring/handout/inspection.hpp"

#include <algorithm>

#include "grading/assignment/secrets.hpp"
#include "grading/intake/archive.hpp"
#include "grading/intake/file_names.hpp"
#include "grading/intake/refusal.hpp"
#include "harness/installation/installation.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// What a copy keeps when it is indented anew, saved as UTF-16, or quoted in a string.
std::string without_layout(std::string_view text) {
  constexpr std::string_view dropped(" \t\r\n\f\v\"\\\0", 9);
  std::string kept;
  std::ranges::copy_if(text, std::back_inserter(kept),
                       [&](char letter) { return dropped.find(letter) == std::string::npos; });
  return kept;
}

// How a secret is known in a file: as all of it, or by most of the secret's own lines.
class Fingerprint {
public:
  /// Lines that are in `shared` tell nothing. Nor do any, if they are shorter than `least` in all.
  Fingerprint(std::string name, const std::string& text, const std::string& shared,
              std::size_t least)
      : m_name(std::move(name)), m_whole(without_layout(text)) {
    constexpr std::size_t shortest_line = 8;
    std::set<std::string> seen;
    for (const std::string& raw : split_lines(text)) {
      const std::string line = without_layout(raw);
      if (line.size() >= shortest_line && !line.starts_with("#include") &&
          seen.insert(line).second && !contains(shared, line)) {
        m_lines.push_back(line);
        m_size += line.size();
      }
    }
    if (m_size < least) {
      m_lines.clear();
    }
    m_is_long = m_whole.size() >= least && !contains(shared, m_whole);
  }

  const std::string& name() const { return m_name; }

  bool is_in(const std::string& text) const {
    if (text == m_whole || (m_is_long && contains(text, m_whole))) {
      return !text.empty();
    }
    std::size_t missing = 0;
    return !m_lines.empty() && std::ranges::all_of(m_lines, [&](const std::string& line) {
      missing += contains(text, line) ? 0 : line.size();
      return 3 * missing <= m_size;
    });
  }

private:
  std::string m_name;
  std::string m_whole;
  bool m_is_long = false;
  std::vector<std::string> m_lines;
  std::size_t m_size = 0;
};

bool only_declares(const std::string& name, const std::string& text) {
  const std::string bare = without_layout(text);
  return is_header_name(name) && !contains(bare, "){") && !contains(bare, "const{") &&
         !contains(bare, "noexcept{");
}

std::vector<Fingerprint> fingerprints_of_reference(const Assignment& assignment) {
  constexpr std::size_t least = 24;
  const auto [secret, shared] = split_reference(assignment);
  std::string known;
  for (const auto& [name, text] : shared) {
    known += without_layout(text);
  }
  std::vector<Fingerprint> prints;
  for (const auto& [name, text] : secret) {
    // An assignment's text may well list the declarations that students are to write.
    prints.emplace_back("the solution in " + assignment.home.show(assignment.reference / name),
                        text, known, only_declares(name, text) ? std::string::npos : least);
  }
  return prints;
}

std::vector<Fingerprint> fingerprints_of_checks(const Assignment& assignment, const FileSet& stub,
                                                const PublicPart& part) {
  // A shorter text could be anywhere by chance, and the very shortest could be a whole file.
  constexpr std::size_t least = 40;
  constexpr std::size_t least_alone = 4;
  std::vector<Secret> secrets = part.secrets;
  if (!assignment.mistakes.empty()) {
    secrets.push_back(
        {"the known mistakes' edits to the solution", read_file(assignment.mistakes)});
  }
  std::string known;
  for (const std::string& text : part.shown) {
    known += without_layout(text) + '\n';
  }
  std::vector<Fingerprint> prints;
  for (const Secret& secret : secrets) {
    const std::string bare = without_layout(secret.text);
    const auto gives_it = [&](const auto& file) {
      return base_name(file.first) == base_name(secret.file_name) &&
             without_layout(file.second) == bare;
    };
    if (bare.size() >= least_alone && !contains(known, bare) &&
        std::ranges::none_of(stub, gives_it)) {
      prints.emplace_back(secret.name, secret.text, known, least);
    }
  }
  if (std::ranges::any_of(assignment.checks, &RubricItem::hidden)) {
    prints.emplace_back("the hidden checks in " + assignment.home.show(assignment.file),
                        read_file(assignment.file), "", std::string::npos);
  }
  return prints;
}

// A stored result, a class's manifest or grades, or a page made from them.
bool holds_results(const std::string& text) {
  const std::string style = without_layout(resource("grading/report/assets/page.css"));
  return contains(text, ",submission_digest:") ||
         contains(text, "id,score,max_score,extra_credit,status,") ||
         contains(text, style.substr(0, style.find(';', style.find(';') + 1)));
}

// Files that hold a secret in another form, each by a text that only such a file has.
std::vector<Secret> signs_of_secrets(const Assignment& assignment) {
  const std::string history = "a repository's history, which cannot be searched";
  std::vector<Secret> signs = {{history, "#v2gitbundle"}, {history, "#v3gitbundle"}};
  const auto [secret, shared] = split_reference(assignment);
  for (const auto& [name, text] : secret) {
    for (const char* lead : {".file", "source_filename="}) {
      if (is_source_name(name)) {
        signs.push_back({"the compiled solution", lead + base_name(name)});
      }
    }
  }
  return signs;
}

// In every format, a failed check has the command that runs it again.
bool reports_hidden_check(const std::string& bytes, const Assignment& assignment) {
  return std::ranges::any_of(assignment.checks, [&](const RubricItem& check) {
    return check.hidden && mentions(bytes, "--only " + check.id);
  });
}

void add_with_members(const std::string& name, const std::string& bytes, FileSet& files,
                      int depth = 0) {
  constexpr int deepest = 3;
  constexpr std::size_t largest = 64 << 20;
  files[name] = bytes;
  if (depth == deepest || bytes.find('\0') == std::string::npos) {
    return;
  }
  try {
    ArchiveReader archive(bytes, name);
    while (const auto member = archive.next()) {
      if (member->type == ArchiveMember::Type::file) {
        add_with_members(fmt::format("{} ({})", name, member->path),
                         archive.read(largest).value_or(""), files, depth + 1);
      }
    }
  } catch (const Refusal&) {
    // It is no archive, or none that a student could open.
  }
}

void add_leaks(const Assignment& assignment, const FileSet& files,
               const std::vector<Fingerprint>& prints, std::map<std::string, std::string>& leaks) {
  FileSet all;
  for (const auto& [name, bytes] : files) {
    add_with_members(name, bytes, all);
  }
  const std::vector<Secret> signs = signs_of_secrets(assignment);
  for (const auto& [name, bytes] : all) {
    const std::string text = without_layout(bytes);
    const auto found = std::ranges::find_if(prints, [&](auto& one) { return one.is_in(text); });
    const auto sign =
        std::ranges::find_if(signs, [&](auto& one) { return contains(text, one.text); });
    if (found != prints.end()) {
      leaks.emplace(name, found->name());
    } else if (sign != signs.end()) {
      leaks.emplace(name, sign->name);
    } else if (holds_results(text) || reports_hidden_check(bytes, assignment)) {
      leaks.emplace(name, "results of grading");
    }
  }
}

}  // namespace

std::string find_leaks(const Assignment& assignment, const FileSet& stub, const PublicPart& part,
                       ReferenceProgram reference) {
  const std::vector<Fingerprint> solution = fingerprints_of_reference(assignment);
  std::vector<Fingerprint> all = fingerprints_of_checks(assignment, stub, part);
  all.insert(all.begin(), solution.begin(), solution.end());

  FileSet given;
  for (const auto& [name, bytes] : stub) {
    const bool is_there = !assignment.stub.empty() && fs::exists(assignment.stub / name);
    given[is_there ? assignment.home.show(assignment.stub / name) : name] = bytes;
  }
  // These follow from the public checks alone. If they match a hidden one, it is by chance, and no
  // student can tell.
  FileSet derived;
  for (const auto& [name, bytes] : part.files) {
    if (name == "assignment.toml") {
      derived["a public check"] = bytes;
    } else if (std::ranges::count(part.programs, name) == 0 && !part.recordings.contains(name)) {
      given[name + ", which a public check needs,"] = bytes;
    }
  }
  for (const auto& [name, bytes] : part.compiled) {
    if (reference == ReferenceProgram::omit && !only_declares(name, bytes)) {
      derived[name + ", which is compiled into a public check (--with-reference allows it),"] =
          bytes;
    }
  }
  std::map<std::string, std::string> leaks;
  add_leaks(assignment, given, all, leaks);
  add_leaks(assignment, derived, solution, leaks);
  if (leaks.empty()) {
    return "";
  }
  constexpr std::size_t most_listed = 12;
  std::vector<std::string> lines;
  for (const auto& [name, secret] : leaks) {
    lines.push_back(fmt::format("{} holds {}", name, secret));
  }
  if (lines.size() > most_listed) {
    lines.resize(most_listed);
    lines.push_back(fmt::format("and {} more", leaks.size() - most_listed));
  }
  return fmt::format(
      "a handout would give secrets away:\n  {}\nTake these out. To give students a file of the "
      "reference, put it in the stub under the same path.",
      join(lines, "\n  "));
}

}  // namespace gradekit

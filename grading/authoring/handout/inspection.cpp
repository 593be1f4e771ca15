#include "grading/authoring/handout/inspection.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/assignment/secrets.hpp"
#include "grading/authoring/handout/fingerprint.hpp"
#include "grading/authoring/handout/live_code.hpp"
#include "grading/authoring/handout/unpacking.hpp"
#include "grading/intake/file_names.hpp"
#include "harness/installation/installation.hpp"
#include "harness/source/definitions.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Prints = std::vector<Fingerprint>;
/// What each place holds. A place is a file, with a line if the secret is only a part of it.
using Leaks = std::map<std::string, std::string>;

bool only_declares(const std::string& name, const std::string& text) {
  const std::string bare = without_layout(text);
  return is_header_name(name) && !contains(bare, "){") && !contains(bare, "const{") &&
         !contains(bare, "noexcept{");
}

std::string joined_texts(const FileSet& files) {
  std::string all;
  for (const auto& [name, text] : files) {
    all += text + '\n';
  }
  return all;
}

// Whether the files define the function as the reference does. Nothing if they do not define it.
std::optional<bool> gives_function(const FileSet& live, const FunctionPrint& wanted) {
  std::optional<bool> gives;
  for (const auto& [name, code] : live) {
    for (const FunctionBody& function : function_bodies(code)) {
      if (function.name == wanted.function) {
        const std::string body = code.substr(function.open, function.close - function.open);
        gives = gives.value_or(false) ||
                wanted.print.find_in(function.name + '(' + without_layout(body)) !=
                    Fingerprint::nowhere;
      }
    }
  }
  return gives;
}

struct SolutionPrints {
  Prints files;
  Prints functions;
  Prints short_functions;  ///< Sought only in the stub's code
  bool is_all_in_stub = false;
};

// Code is given, and so no secret, if it is live in the stub's own version of the reference's files
// or in the course's. A function must be there under its own name too.
SolutionPrints prints_of_reference(const Assignment& assignment) {
  constexpr std::size_t least = 24;
  const auto [secret, shared] = split_reference(assignment);
  FileSet own;
  FileSet course;
  for (const auto& [name, text] : shared) {
    const bool is_courses = assignment.specification.build.course.contains(name);
    const auto original = std::ranges::find(secret, base_name(name),
                                            [](const auto& file) { return base_name(file.first); });
    (is_courses ? course : own)[name] =
        live_code(text, original == secret.end() ? text : original->second);
  }
  std::string known = without_layout(joined_texts(own) + joined_texts(course));
  const auto is_known = [&](const auto& file) {
    return contains(known, without_layout(live_code(file.second, file.second)));
  };
  SolutionPrints prints;
  prints.is_all_in_stub = !assignment.stub.empty() && !secret.empty() &&
                          (std::ranges::all_of(secret, is_known) ||
                           solution_files(assignment, assignment.stub) == secret);
  if (prints.is_all_in_stub) {
    known.clear();
    own.clear();
    course.clear();
  }
  for (const auto& file : secret) {
    const auto& [name, text] = file;
    const std::string owner =
        "the solution in " + assignment.home.show(assignment.reference / name);
    const std::string code = live_code(text, text);
    if (!is_known(file)) {
      // An assignment's text may well list the declarations that students are to write.
      prints.files.push_back(print_of_text(owner, text, code, known,
                                           only_declares(name, text) ? std::string::npos : least));
    }
    const std::string live = without_layout(code);
    for (const FunctionPrint& function : prints_of_functions(text, owner)) {
      const auto in_own = gives_function(own, function);
      const bool is_given = in_own ? *in_own : gives_function(course, function).value_or(false);
      // What is partly dead in the reference too cannot be told from the stub's dead code.
      if (!is_given && contains(live, function.body) &&
          !(function.is_short && contains(known, function.body))) {
        (function.is_short ? prints.short_functions : prints.functions).push_back(function.print);
      }
    }
  }
  return prints;
}

// A check's data comes with no name of a file to tell by.
bool looks_like_code(const std::string& text) {
  return contains(text, "#include");
}

// A stub means students to have a file that it has by the same name. A header must be of use to
// more than the hidden tests too.
bool is_given_by_stub(const Secret& secret, const FileSet& stub, const Assignment& assignment) {
  const std::string name = base_name(secret.file_name);
  const auto is_it = [&](const auto& file) {
    return base_name(file.first) == name &&
           without_layout(file.second) == without_layout(secret.text);
  };
  const auto uses_it = [&](const auto& file) {
    return base_name(file.first) != name && contains(file.second, name);
  };
  if (std::ranges::none_of(stub, is_it)) {
    return false;
  }
  const FileSet solution = solution_files(assignment, assignment.reference);
  return !is_header_name(name) || std::ranges::any_of(stub, uses_it) ||
         std::ranges::any_of(solution, uses_it) || std::ranges::any_of(solution, is_it);
}

// What a public check shows is no secret. But a folder that it carries may hold a hidden test or
// run by oversight. Only a file that hidden checks carry as well is plainly shared.
std::vector<std::string> shown_on_purpose(const PublicPart& part) {
  std::set<std::string_view> hidden;
  std::set<std::string_view> carried;
  for (const Secret& secret : part.secrets) {
    (secret.file_name.empty() ? hidden : carried).insert(secret.text);
  }
  std::vector<std::string> shown = part.shown;
  for (const auto& [name, bytes] : part.files) {
    if (hidden.contains(bytes) && !carried.contains(bytes) && is_valid_utf8(bytes) &&
        bytes.find('\0') == std::string::npos) {
      std::erase(shown, bytes);
    }
  }
  return shown;
}

Prints prints_of_checks(const Assignment& assignment, const FileSet& stub, const PublicPart& part) {
  // A shorter text could be anywhere by chance, and the very shortest could be a whole file.
  constexpr std::size_t least = 40;
  constexpr std::size_t least_alone = 4;
  const std::vector<std::string> shown = shown_on_purpose(part);
  std::vector<Secret> secrets = part.secrets;
  std::erase_if(secrets, [&](const Secret& secret) {
    return std::ranges::count(shown, secret.text) > 0 || is_given_by_stub(secret, stub, assignment);
  });
  std::string hidden_code;
  for (const Secret& secret : secrets) {
    hidden_code += looks_like_code(secret.text) ? secret.text + '\n' : "";
  }
  std::string known;
  for (const std::string& text : shown) {
    known += without_layout(looks_like_code(text) ? live_code(text, hidden_code) : text) + '\n';
  }
  // A test may have its own copy of a helper that students are given.
  std::string helpers = known;
  for (const auto& [name, text] : stub) {
    helpers += is_code_name(name) ? without_layout(live_code(text, hidden_code)) : "";
  }
  Prints prints;
  for (const auto& [name, text, file_name] : secrets) {
    const bool is_code = looks_like_code(text);
    const std::string essence = is_code ? live_code(text, text) : text;
    const std::string bare = without_layout(essence);
    if (bare.size() >= least_alone && !contains(known, bare)) {
      prints.push_back(print_of_text(name, text, essence, known, least));
    }
    for (const FunctionPrint& function : prints_of_functions(is_code ? text : "", name)) {
      if (!function.is_short && contains(bare, function.body) &&
          function.print.find_in(helpers) == Fingerprint::nowhere) {
        prints.push_back(function.print);
      }
    }
  }
  if (!assignment.mistakes.empty()) {
    const std::string edits = read_file(assignment.mistakes);
    prints.push_back(
        print_of_text("the known mistakes' edits to the solution", edits, edits, known, least));
  }
  if (std::ranges::any_of(assignment.checks, &RubricItem::hidden)) {
    prints.push_back(print_of_text("the hidden checks in " + assignment.home.show(assignment.file),
                                   read_file(assignment.file), "", "", std::string::npos));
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

// In every format, a failed check has the command that runs it again. Feedback has its score.
bool reports_hidden_check(const std::string& bytes, const Assignment& assignment) {
  return std::ranges::any_of(assignment.checks, [&](const RubricItem& check) {
    const auto is_scored = [&](const std::string& line) {
      return mentions(line, check.id) && mentions(line, "/ " + format_points(check.points)) &&
             (trim(line).starts_with("ok ") || trim(line).starts_with("FAIL "));
    };
    return check.hidden && contains(bytes, check.id) &&
           (mentions(bytes, "--only " + check.id) ||
            std::ranges::any_of(split_lines(bytes), is_scored));
  });
}

// Assembly names the source that it was compiled from.
std::vector<std::string> signs_of_compiled_solution(const Assignment& assignment) {
  std::vector<std::string> signs;
  for (const auto& [name, text] : split_reference(assignment).secret) {
    if (is_source_name(name)) {
      signs.insert(signs.end(), {".file" + base_name(name), "source_filename=" + base_name(name)});
    }
  }
  return signs;
}

bool add_first_secret(const std::string& name, const std::string& bytes, const Prints& prints,
                      Leaks& leaks) {
  const std::string text = without_layout(bytes);
  for (const Fingerprint& print : prints) {
    if (const std::size_t at = print.find_in(text); at != Fingerprint::nowhere) {
      leaks.emplace(
          at == Fingerprint::whole_file ? name : fmt::format("{}:{}", name, line_at(bytes, at)),
          print.name);
      return true;
    }
  }
  return false;
}

// `in_code` are sought only in sources and headers.
void add_leaks(const Assignment& assignment, const FileSet& files, const Prints& prints,
               const Prints& in_code, Leaks& leaks) {
  const Unpacked all = unpack_all(files);
  for (const auto& [name, what] : all.sealed) {
    leaks.emplace(name, what + ", which cannot be searched");
  }
  const std::vector<std::string> signs = signs_of_compiled_solution(assignment);
  for (const auto& [name, bytes] : all.files) {
    const bool has_markup =
        contains(bytes, "</") || contains(bytes, "&lt;") || contains(bytes, "&gt;");
    if (add_first_secret(name, bytes, prints, leaks) ||
        (is_code_name(name) && add_first_secret(name, bytes, in_code, leaks)) ||
        (has_markup && add_first_secret(name, without_markup(bytes), prints, leaks))) {
      continue;
    }
    const std::string text = without_layout(bytes);
    if (std::ranges::any_of(signs, [&](const std::string& sign) { return contains(text, sign); })) {
      leaks.emplace(name, "the compiled solution");
    } else if (holds_results(text) || reports_hidden_check(bytes, assignment)) {
      leaks.emplace(name, "results of grading");
    }
  }
}

// What students get as it was written, by the names that the instructor knows.
FileSet files_as_written(const Assignment& assignment, const FileSet& stub,
                         const PublicPart& part) {
  FileSet given;
  for (const auto& [name, bytes] : stub) {
    const bool is_there = !assignment.stub.empty() && fs::exists(assignment.stub / name);
    given[is_there ? assignment.home.show(assignment.stub / name) : name] = bytes;
  }
  for (const auto& [name, bytes] : part.files) {
    if (name != "assignment.toml" && std::ranges::count(part.programs, name) == 0 &&
        !part.recordings.contains(name)) {
      given["a public check's " + name] = bytes;
    }
  }
  // A part that was not built has its tests only among what it shows.
  for (const auto& [name, text] : assignment.specification.build.test_signs.files) {
    if (std::ranges::count(part.shown, text) > 0 &&
        std::ranges::count(part.files, text, &FileSet::value_type::second) == 0) {
      given["a public check's " + name] = text;
    }
  }
  return given;
}

}  // namespace

std::string find_leaks(const Assignment& assignment, const FileSet& stub, const PublicPart& part,
                       ReferenceProgram reference) {
  const SolutionPrints solution = prints_of_reference(assignment);
  const Prints checks = prints_of_checks(assignment, stub, part);
  Prints all = solution.files;
  all.insert(all.end(), solution.functions.begin(), solution.functions.end());
  all.insert(all.end(), checks.begin(), checks.end());

  // These follow from the public checks alone. If they match a hidden one, it is by chance, and no
  // student can tell.
  Leaks leaks;
  if (reference == ReferenceProgram::omit) {
    FileSet compiled = part.compiled;
    std::erase_if(compiled,
                  [](const auto& file) { return only_declares(file.first, file.second); });
    add_leaks(assignment, compiled, solution.files, {}, leaks);
    for (auto& [place, secret] : leaks) {
      secret += ", and is compiled into a public check (--with-reference allows it)";
    }
  }
  if (const auto toml = part.files.find("assignment.toml"); toml != part.files.end()) {
    add_leaks(assignment, {{"a public check", toml->second}}, solution.files, {}, leaks);
  }
  add_leaks(assignment, files_as_written(assignment, stub, part), all, solution.short_functions,
            leaks);
  if (leaks.empty()) {
    return "";
  }
  constexpr std::size_t most_listed = 12;
  std::vector<std::string> lines;
  for (const auto& [place, secret] : leaks) {
    lines.push_back(fmt::format("{} holds {}", place, secret));
  }
  if (lines.size() > most_listed) {
    lines.resize(most_listed);
    lines.push_back(fmt::format("and {} more", leaks.size() - most_listed));
  }
  return fmt::format(
      "a handout would give secrets away:\n  {}\n{}", join(lines, "\n  "),
      solution.is_all_in_stub
          ? "The stub has all of the reference's code. Take out what students are to write."
          : "Take these out. To give students code of the reference, put it in the stub's file of "
            "the same path, outside any comment or #if.");
}

std::vector<std::string> unsearchable_files(const Assignment& assignment, const FileSet& stub,
                                            const PublicPart& part) {
  const std::set<std::string> opaque = unpack_all(files_as_written(assignment, stub, part)).opaque;
  return {opaque.begin(), opaque.end()};
}

}  // namespace gradekit

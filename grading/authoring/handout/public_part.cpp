#include "grading/authoring/handout/public_part.hpp"

#include <algorithm>

#include "grading/assignment/rules.hpp"
#include "grading/assignment/toml_text.hpp"
#include "grading/googletest/test_checks.hpp"
#include "grading/known_mistakes/signatures.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// The interface and the test files keep their own names, so all else goes in here.
const std::string own_folder = "gradekit-files/";

std::vector<std::string> names_of(const FileSet& files) {
  std::vector<std::string> names;
  for (const auto& [name, bytes] : files) {
    names.push_back(name);
  }
  return names;
}

class Writer {
public:
  Writer(const Assignment& assignment, const Harness& harness, HiddenChecks hidden)
      : m_assignment(assignment), m_harness(harness), m_omits(hidden == HiddenChecks::omit) {}

  PublicPart write() {
    m_text = "format = 1\n";
    set("name", m_assignment.name);
    set("title", m_assignment.title);
    set_raw("seed", m_assignment.seed);
    write_build_rules();
    write_judge();
    write_test_files();
    for (const Check& check : m_assignment.checks) {
      if (!withholds(check)) {
        write_check(check);
      }
    }
    write_signatures();
    m_part.files["assignment.toml"] = m_text;
    return m_part;
  }

private:
  template <class Part>
  bool withholds(const Part& part) const {
    return m_omits && part.hidden;
  }

  void open(std::string_view table) { m_text += fmt::format("\n{}\n", table); }

  template <class Value>
  void set_raw(std::string_view key, const Value& value) {
    m_text += fmt::format("{} = {}\n", key, value);
  }

  void set(std::string_view key, const std::string& text) {
    if (!text.empty()) {
      set_raw(key, toml_string(text));
    }
  }

  void set(std::string_view key, const std::vector<std::string>& texts) {
    if (!texts.empty()) {
      set_raw(key, toml_list(texts));
    }
  }

  void set_flag(std::string_view key, bool flag) {
    if (flag) {
      set_raw(key, flag);
    }
  }

  std::string add_file(const std::string& name, const std::string& bytes) {
    m_part.files[own_folder + name] = bytes;
    return own_folder + name;
  }

  void set_bytes(const std::string& key, const std::string& bytes) {
    if (is_valid_utf8(bytes) && bytes.find('\0') == std::string::npos) {
      set_raw(key, toml_string(bytes));
    } else {
      const std::string name = add_file(fmt::format("data/{}", m_part.files.size()), bytes);
      set_raw(key, fmt::format("{{ file = {}, binary = true }}", toml_string(name)));
    }
  }

  void write_build_rules() {
    const BuildRules& rules = m_assignment.specification.build;
    for (const auto& [name, bytes] : rules.course) {
      add_file("stub/" + name, bytes);
    }
    set("stub", rules.course.empty() ? "" : own_folder + "stub");
    open("[submission]");
    set("files", rules.files);
    set("required", m_assignment.required_files);
    set("main", rules.main_file);
    set("provided", names_of(rules.course));
    open("[build]");
    set("standard", rules.standard);
    set("flags", rules.flags);
    set("forbidden_headers", rules.forbidden_headers);
    set("forbidden_symbols", rules.forbidden_symbols);
    set_flag("leaks", rules.leaks);
    open("[limits]");
    visit_limits(m_assignment.specification.limits,
                 [&](std::string_view key, auto limit) { set_raw(key, limit); });
  }

  void write_judge() {
    const Specification& specification = m_assignment.specification;
    std::vector<std::string> omitted;
    bool has_public_calls = false;
    double withheld = 0;
    for (const Check& check : m_assignment.checks) {
      withheld += withholds(check) && !check.extra_credit ? check.points : 0;
      if (check.kind == Check::Kind::calls && withholds(check)) {
        omitted.push_back(check.id);
      }
      has_public_calls =
          has_public_calls || (check.kind == Check::Kind::calls && !withholds(check));
    }
    if (has_public_calls) {
      write_judge_table(specification);
    }
    open("[handout]");
    set_raw("withheld_points", format_points(withheld));
    if (has_public_calls) {
      add_program("judge", m_harness.portable_judge(omitted));
      add_program("reference", m_harness.portable_reference());
    }
  }

  void write_judge_table(const Specification& specification) {
    open("[judge]");
    if (const fs::path name = specification.build.interface_name; !name.empty()) {
      const std::string path = stays_inside(name) ? name : name.filename();
      m_part.files[path] = specification.build.interface_text;
      set("interface", path);
    }
    set("headers", specification.build.headers);
    std::vector<std::string> cases;
    std::vector<std::string> hidden_cases;
    for (const CaseFile& file : specification.judge.cases) {
      if (!withholds(file)) {
        const std::string name = fs::path(file.name).filename();
        const std::size_t number = cases.size() + hidden_cases.size() + 1;
        (file.hidden ? hidden_cases : cases)
            .push_back(add_file(fmt::format("cases/{}-{}", number, name), file.text));
      }
    }
    set("cases", cases);
    set("hidden_cases", hidden_cases);
  }

  void add_program(const std::string& name, const std::string& bytes) {
    if (!bytes.empty()) {
      set(name, m_part.programs.emplace_back(add_file(name, bytes)));
    }
  }

  // Continues [handout].
  void write_test_files() {
    std::vector<TestFile> files = TestPlan(m_assignment, m_harness, 1).files();
    std::erase_if(files, [&](const TestFile& file) { return withholds(file); });
    if (files.empty()) {
      return;
    }
    for (const auto& [name, bytes] : copy_framework(files)) {
      add_file("googletest/" + name, bytes);
    }
    set("googletest", own_folder + "googletest");
    for (TestFile& file : files) {
      m_part.files.insert(file.files.begin(), file.files.end());
      m_part.files.insert(file.data.begin(), file.data.end());
      // Headers are named too, as one may have the name of a student's file.
      std::vector<std::string> support = names_of(file.files);
      std::erase_if(support, [&](const std::string& name) {
        return is_source_name(name) && std::ranges::count(file.support, name) == 0;
      });
      open("[[googletest]]");
      set("files", file.name);
      set_flag("hidden", file.hidden);
      set("support", support);
      set("data", names_of(file.data));
      set("run_in", file.run_in);
      set("ungraded", file.ungraded);
      set("tests", file.tests);
    }
  }

  void write_check(const Check& check) {
    open("[[check]]");
    set("id", check.id);
    set("title", check.title);
    set("hint", check.hint);
    set_raw("points", format_points(check.points));
    set_flag("hidden", check.hidden);
    set_flag("extra_credit", check.extra_credit);
    set_flag("partial", check.partial);
    set("depends_on", check.depends_on);
    set("tests", check.tests);
    for (const IoRun& run : check.runs) {
      write_run(run);
    }
  }

  void write_run(const IoRun& run) {
    open("[[check.run]]");
    set("name", run.name);
    set("args", run.invocation.args);
    set_bytes("input", run.invocation.input);
    for (const auto& [key, text] : {std::pair{"output", run.output}, {"errors", run.errors}}) {
      if (text) {
        set_bytes(key, *text);
      }
    }
    for (const auto& [key, files] :
         {std::pair{"files.", run.invocation.files}, {"writes.", run.writes}}) {
      for (const auto& [name, bytes] : files) {
        set_bytes(key + toml_string(name), bytes);
      }
    }
    if (run.exit_code >= 0) {
      set_raw("exit_code", run.exit_code);
    } else {
      set("exit_code", run.exit_code == IoRun::any_code ? "any" : "nonzero");
    }
    const Comparison& comparison = run.comparison;
    set("compare", comparison_modes[static_cast<int>(comparison.mode)]);
    set_flag("ignore_case", comparison.ignore_case);
    for (const auto& [key, tolerance] : {std::pair{"tolerance", comparison.tolerance},
                                         {"relative_tolerance", comparison.relative_tolerance}}) {
      if (tolerance) {
        set_raw(key, *tolerance);
      }
    }
  }

  void write_signatures() {
    Signatures signatures = read_signatures(m_assignment);
    const auto is_withheld = [&](const std::string& id) {
      const auto check = std::ranges::find(m_assignment.checks, id, &Check::id);
      return check == m_assignment.checks.end() || withholds(*check);
    };
    for (Signature& signature : signatures.mistakes) {
      std::erase_if(signature.fails, is_withheld);
    }
    std::erase_if(signatures.mistakes, [&](const Signature& signature) {
      return (m_omits && !signature.in_handout) ||
             std::ranges::any_of(signature.symptoms,
                                 [&](const auto& symptom) { return is_withheld(symptom.first); });
    });
    if (!signatures.mistakes.empty()) {
      m_part.files["signatures.toml"] = signatures_text(signatures);
    }
  }

  const Assignment& m_assignment;
  const Harness& m_harness;
  bool m_omits;
  PublicPart m_part;
  std::string m_text;
};

}  // namespace

PublicPart public_part(const Assignment& assignment, const Harness& harness, HiddenChecks hidden) {
  if (assignment.is_handout) {
    throw Error("{} is already a handout", assignment.argument);
  }
  return Writer(assignment, harness, hidden).write();
}

}  // namespace gradekit

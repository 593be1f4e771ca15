#include "harness/sdk/judge/step_code.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "harness/sdk/judge/entries.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using detail::Written;
using Kind = detail::Entry::Kind;

constexpr std::size_t longest_line = 84;

bool is_call(const Step& step) {
  return step.kind == Step::Kind::call;
}

bool repeats(const Step& step, const Step& earlier) {
  return is_call(step) && step.entry == earlier.entry && step.self == earlier.self &&
         step.bytes == earlier.bytes && step.created == 0 && step.trial == earlier.trial &&
         !step.threw && !earlier.threw;
}

// Any other argument gets a variable: braces could mean several types, and a reference must last.
bool stands_alone(const Written& value) {
  return !value.is_output && (value.type == "int" || value.type == "bool" || value.type == "char");
}

class Writer {
public:
  Writer(std::span<const Step> steps, CodeUse use) : m_steps(steps), m_use(use) {
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (is_call(steps[i])) {
        m_last_call = i;
        m_last_value = steps[i].writer->result_type().empty() ? m_last_value : i;
        m_uses[steps[i].entry->kind == Kind::function ? steps[i].entry->target : ""] = 1;
      }
    }
    find_early_deaths();
  }

  StepCode write() {
    for (std::size_t i = 0; i < m_steps.size() && i <= m_last_call; ++i) {
      const Step& step = m_steps[i];
      enter_trial(step.trial);
      if (step.kind == Step::Kind::input) {
        write_input(step.bytes);
      } else if (step.kind == Step::Kind::destroy) {
        if (m_dies_early.contains(step.self) && m_objects.contains(step.self)) {
          add("delete &" + m_objects.at(step.self) + ';');
        }
      } else if (m_use != CodeUse::report || !step.in_bulk || i == m_last_call) {
        const std::size_t first = i;
        while (may_loop(step) && i + 1 < m_steps.size() && repeats(m_steps[i + 1], step)) {
          ++i;
        }
        write_call(i, i - first + 1);
      }
    }
    return std::move(m_code);
  }

private:
  // A variable lives to the end of its block, which is too long if a call there follows its death.
  void find_early_deaths() {
    std::set<int> trials_with_later_call;
    for (auto step = m_steps.rbegin(); step != m_steps.rend(); ++step) {
      if (is_call(*step)) {
        trials_with_later_call.insert({step->trial, 0});
      } else if (step->kind == Step::Kind::destroy &&
                 trials_with_later_call.contains(step->trial)) {
        m_dies_early.insert(step->self);
      }
    }
  }

  bool may_loop(const Step& step) const {
    return m_use != CodeUse::all_results || step.results.empty();
  }

  // An earlier trial is a block, so that its objects end as they did.
  void enter_trial(int trial) {
    if (std::exchange(m_trial, trial) == trial) {
      return;
    }
    if (std::exchange(m_in_block, false)) {
      add("}");
    }
    if (trial != 0 && trial != m_steps[m_last_call].trial) {
      add("{  // Earlier in the same run");
      m_in_block = true;
    }
  }

  // Short statements with the same `subject` share a line.
  void add(const std::string& statement, const std::string& subject = "") {
    if (std::exchange(m_subject, subject) == subject && !subject.empty() &&
        m_code.lines.back().size() + statement.size() < longest_line) {
      m_code.lines.back() += ' ' + statement;
    } else {
      m_code.lines.push_back((m_in_block ? "  " : "") + statement);
    }
  }

  std::string new_name(const std::string& base) {
    const int uses = ++m_uses[base];
    return m_code.variables[base] = uses > 1 ? base + std::to_string(uses) : base;
  }

  void write_input(const std::string& text) {
    if (m_use != CodeUse::report) {
      add(fmt::format("reproduce::type({});", as_code(text)));
      return;
    }
    const std::string name = new_name("typed");
    add(fmt::format("std::istringstream {}({});  // From <sstream>", name, as_code(text)));
    add(fmt::format("std::cin.rdbuf({}.rdbuf());", name));
  }

  std::string write_arguments(const Step& step, std::vector<std::string>& outputs) {
    wire::Reader in(step.bytes.data(), step.bytes.size());
    const std::vector<std::string> names = parameter_names(*step.entry);
    std::vector<std::string> arguments;
    for (const Written& value : step.writer->arguments(in)) {
      const std::size_t index = arguments.size();
      if (value.object != 0 || stands_alone(value)) {
        arguments.push_back(value.object != 0 ? m_objects[value.object] : value.code);
        continue;
      }
      const bool is_named = index < names.size() && !names[index].empty();
      const std::string& name = arguments.emplace_back(new_name(is_named ? names[index] : "value"));
      add(fmt::format("{} {} = {};", value.type, name, value.code));
      if (value.is_output) {
        outputs.push_back(name);
      }
    }
    return join(arguments, ", ");
  }

  std::string expression_of(const Step& step, const std::string& arguments) {
    const detail::Entry& entry = *step.entry;
    if (entry.kind == Kind::fact) {
      return entry.target;
    }
    const std::string before = entry.kind == Kind::method ? m_objects[step.self] + '.'
                               : *entry.owner != '\0'     ? class_spelling(entry.owner) + "::"
                                                          : "";
    return fmt::format("{}{}({})", before, entry.target, arguments);
  }

  std::string declaration_of(const Step& step, const std::string& arguments) {
    const std::string type = step.type;
    const std::string lowered = to_lower(type.substr(0, 1)) + type.substr(1);
    const std::string name = m_objects[step.created] =
        new_name(lowered == type ? "my_" + type : lowered);
    const std::string spelling = class_spelling(type);
    const bool is_constructor = step.entry->kind == Kind::constructor;
    const std::string given = is_constructor ? arguments : expression_of(step, arguments);
    const std::string brackets = given.empty() ? "" : '(' + given + ')';
    if (m_dies_early.contains(step.created)) {
      return fmt::format("{0}& {1} = *new {0}{2};", spelling, name, brackets);
    }
    return fmt::format("{} {}{};", spelling, name, is_constructor ? brackets : " = " + given);
  }

  void write_call(std::size_t index, std::size_t times) {
    const Step& step = m_steps[index];
    std::vector<std::string> values;
    const std::string arguments = write_arguments(step, values);
    const std::string call = step.created != 0 ? "" : expression_of(step, arguments);
    const std::string type = step.writer->result_type();
    const std::string loop = times > 1 ? fmt::format("for (int i = 0; i < {}; ++i) ", times) : "";
    const std::string plain =
        step.created != 0 ? declaration_of(step, arguments) : loop + call + ';';
    if (step.threw) {
      add(index == m_last_call ? plain : "try { " + plain + " } catch (...) {}");
      return;
    }
    if (m_use != CodeUse::report && index == m_last_value) {
      write_result(type, call, loop);
      values.insert(values.begin(), m_code.variables["result"]);
    } else if (m_use == CodeUse::all_results && !type.empty()) {
      values.insert(values.begin(), fmt::format("static_cast<{}>({})", type, call));
    } else {
      add(plain, step.created != 0 || times > 1 ? "" : call.substr(0, call.find('(')));
    }
    for (std::size_t i = 0; i < values.size() && m_use != CodeUse::report; ++i) {
      if (index == m_last_value || (index == m_last_call && type.empty())) {
        add(fmt::format("reproduce::print(\"{0}\", {0});", values[i]));
      }
      if (m_use == CodeUse::all_results) {
        write_comparison(values[i], i < step.results.size() ? step.results[i].code : "{}");
      }
    }
  }

  void write_result(const std::string& type, const std::string& call, const std::string& loop) {
    if (loop.empty()) {
      add(fmt::format("{} {} = {};", type, new_name("result"), call));
      return;
    }
    const std::string results = new_name("results");
    add(fmt::format("std::vector<{}> {};", type, results));
    add(fmt::format("{}{}.push_back({});", loop, results, call));
    add(fmt::format("{} {} = {}.back();", type, new_name("result"), results));
  }

  void write_comparison(const std::string& value, const std::string& code) {
    constexpr std::size_t longest_value = 2000;
    add(code.size() <= longest_value
            ? fmt::format("reproduce::saw({}, {});", value, code)
            : fmt::format("reproduce::saw_hash({}, {}u);", value, std::hash<std::string>()(code)));
  }

  std::span<const Step> m_steps;
  CodeUse m_use;
  std::size_t m_last_call = 0;
  std::size_t m_last_value = m_steps.size();  ///< The last call that returns one
  std::set<std::uint32_t> m_dies_early;
  std::map<std::uint32_t, std::string> m_objects;
  std::map<std::string, int> m_uses;
  int m_trial = 0;
  bool m_in_block = false;
  std::string m_subject;
  StepCode m_code;
};

}  // namespace

StepCode code_of(std::span<const Step> steps, CodeUse use) {
  return Writer(steps, use).write();
}

}  // namespace gradekit

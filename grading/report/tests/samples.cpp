#include "grading/report/tests/samples.hpp"

namespace gradekit {
namespace {

CheckResult failing(const std::string& id, const std::string& title, double points,
                    Finding finding) {
  return {.id = id,
          .title = title,
          .status = CheckStatus::failed,
          .max_score = points,
          .finding = std::move(finding),
          .replay = "./check --only " + id};
}

}  // namespace

Result mixed_result() {
  Result result{.assignment = "stack",
                .title = "A stack",
                .score = 2,
                .max_score = 10,
                .max_extra_credit = 1,
                .root = "src",
                .provenance = {18446744073709551615U, "g++ 12.2.0", "1.0.0", "s", "a", "g", {"b"}}};
  CheckResult top = failing(
      "push.top", "push puts a value on top", 2.5,
      {.message = "top() gave the wrong result.",
       .call = "stack.push(1)\nstack.push(2)\nstack.top()",
       .counterexample = "[1, 2]",
       .expected = "2",
       .actual = "1",
       .pictures = {grid_picture("The stack", {{{"1", Colour::red, Shape::Kind::disc}, {"2"}}})}});
  top.hint = "The newest value comes out first.";
  top.mistake = "push adds at the bottom";
  CheckResult order = failing("push.order", "Values keep their order", 1.5, {"Wrong order."});
  order.mistake = top.mistake;
  CheckResult crash = failing("pop.empty", "pop on an empty stack", 1,
                              {.message = "pop() crashed.", .location = {"Stack.cpp", 12}});
  crash.status = CheckStatus::crashed;
  CheckResult hidden = failing("pop.many", "Many pops", 3,
                               {"SECRET message", "SECRET call", "SECRET input", "SECRET expected",
                                "SECRET actual", "SECRET details", Location{"SECRET.cpp", 1},
                                std::vector{grid_picture("SECRET picture", {})}});
  hidden.status = CheckStatus::timed_out;
  hidden.hidden = true;
  hidden.hint = "SECRET hint";
  hidden.mistake = "SECRET mistake";
  hidden.replay += " SECRET";
  hidden.symptom = hidden.needs_person = hidden.finding.advice = "SECRET";
  hidden.finding.line_notes = {{{"Stack.cpp", 1}, "SECRET note"}};
  result.checks = {{"stack.empty", "A new stack is empty", CheckStatus::passed, 1, 2, 2},
                   top,
                   order,
                   crash,
                   hidden,
                   {"extra.peek", "peek", CheckStatus::skipped, 0, 0, 1, false, true,
                    Finding{"It needs push.top to pass."}}};
  return result;
}

Result with_sources(Result result) {
  result.sources = {{"Stack.cpp", R"(#include "Stack.hpp"

/* The newest value
   lies at the back. */
void Stack::push(int value) {
  if (m_size = 0) {
    std::cout << "first <b>push</b> // no comment\n";
  }
  m_values.insert(m_values.begin(), value);  // or should that be at the end of the vector, I wonder?
}
int Stack::pop() {
  return m_values[m_values.size() - 1];
}
)"},
                    {"Stack.hpp", "class Stack;\r\n"}};
  result.warnings = {{{"Stack.cpp", 6}, "an assignment is used as a condition"}};
  return result;
}

Result perfect_result() {
  Result result = mixed_result();
  for (CheckResult& check : result.checks) {
    check = {check.id,        check.title,     CheckStatus::passed, 1,
             check.max_score, check.max_score, check.hidden,        check.extra_credit};
  }
  result.score = 10;
  result.extra_credit = 1;
  return result;
}

Result unbuilt_result() {
  Result result = perfect_result();
  for (CheckResult& check : result.checks) {
    check.status = CheckStatus::skipped;
    check.share = check.score = 0;
  }
  result.status = ResultStatus::build_failed;
  result.message = "Stack.cpp does not compile.";
  result.score = result.extra_credit = 0;
  result.diagnostics = {{{"Stack.cpp", 3}, "expected ';'", "int x\n     ^"}};
  return result;
}

Result error_result() {
  return {.assignment = "stack", .status = ResultStatus::grader_error, .message = "disk full"};
}

Result result_holding(const std::string& text) {
  Result result = mixed_result();
  result.checks[3].finding = {text,
                              text,
                              text,
                              text,
                              text,
                              text,
                              Location{text, 1},
                              std::vector{grid_picture(text, {{{text}}})}};
  result.checks[0].finding.message = text;
  result.notes = {text};
  result.sources = {{text, text}, {"a.cpp", text}};
  result.warnings = result.comments = result.checks[3].finding.line_notes = {{{text, 1}, text}};
  result.checks[3].finding.advice = result.checks[3].needs_person = text;
  result.diagnostics = {{{text, 1}, text, text}};
  result.sender = {"id" + text, text, {text}, text, true};
  result.adjustments = {{"manual", -1, false, text}};
  return result;
}

std::string hostile_text() {
  using namespace std::string_literals;
  return "\"'></pre></title></svg><img src=x onerror=alert(1)><script>alert(2)</script>]]>&amp;\n"
         "::error::forged\r::set-output name=x::y ##[error]forged\n````\n# forged\n"
         "\x1b[2J\0\xff\xef\xbf\xbf%0A\\"s;
}

}  // namespace gradekit

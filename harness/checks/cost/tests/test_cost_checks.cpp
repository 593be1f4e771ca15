#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "harness/tests/support/lab.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

// The course's driver passes numbers through the student's queue.
const std::string driver = R"(#include <stdio.h>
#include "queue.h"
int main(void) {
  int n, value;
  unsigned sum = 0;
  scanf("%d", &n);
  for (int i = 0; i < n && scanf("%d", &value) == 1; ++i) push(value);
  for (int i = 0; i < n; ++i) sum = sum * 31 + pop();
  printf("%u\n", sum);
}
)";

const std::string doubling = R"(#include <stdlib.h>
static int *items, size, room, head;
void push(int value) {
  if (size == room) items = realloc(items, sizeof(int) * (room = 2 * room + 1));
  items[size++] = value;
}
int pop(void) { return items[head++]; }
)";

const std::string shifting = R"(#include <string.h>
static int items[20000], size;
void push(int value) { items[size++] = value; }
int pop(void) {
  int first = items[0];
  memmove(items, items + 1, sizeof(int) * --size);
  return first;
}
)";

const std::string linked = R"(#include <stdlib.h>
struct Node { int value; struct Node* next; char unused[100]; };
static struct Node *head, **tail = &head;
void push(int value) {
  *tail = calloc(1, sizeof **tail);
  (*tail)->value = value;
  tail = &(*tail)->next;
}
int pop(void) { struct Node* first = head; head = head->next; return first->value; }
)";

Lab queue_lab(const std::string& keys, const std::string& reference = doubling) {
  return {R"(stub = 'stub'
submission.files = ['queue.c']
build.standard = 'c11'
[[check]]
id = 'queue'
points = 1
)" + keys,
          {{"reference/queue.c", reference},
           {"stub/queue.c", "void push(int value) {}\nint pop(void) { return 0; }\n"},
           {"stub/course/queue.h", "void push(int value);\nint pop(void);\n"},
           {"stub/course/driver.c", driver}}};
}

const std::string numbers = R"(generate = "{n}\n{items}\n"
values.items = { int = [0, 999], count = 'n' }
values.n = { int = [1000, 16000] }
)";
const std::string linear = numbers + "grows = { with = 'n', at_most = 'n' }\n";

json check_of(const Lab& lab, const std::string& source) {
  return check_in(lab.check({{"queue.c", source}}), "queue");
}

std::string refusal_of(const Lab& lab, const std::string& prefix = "") {
  lab.submit({{"queue.c", doubling}});
  const ShellResult result = lab.run(prefix + "gradekit check student --assignment lab");
  EXPECT_EQ(result.code, 2);
  return result.out + result.err;
}

TEST(CostChecks, a_quadratic_memmove_is_found_at_its_line_and_alike_in_a_handout) {
  const Lab lab = queue_lab(linear);
  const json slow = check_of(lab, shifting);
  EXPECT_EQ(slow["status"], "failed");
  EXPECT_EQ(
      slow["message"],
      "Your work grows as n squared, and may grow no faster than n. It grows fastest in pop.");
  EXPECT_EQ(slow["file"], "queue.c");
  EXPECT_EQ(slow["line"], 6);
  EXPECT_THAT(slow["details"].get<std::string>(), HasSubstr("16,000             not run"));
  ASSERT_EQ(slow["pictures"].size(), 1);
  EXPECT_THAT(slow["pictures"].dump(),
              testing::AllOf(HasSubstr("Innermost steps"), HasSubstr("if it grew as n"),
                             Not(HasSubstr("stopped"))));

  ASSERT_EQ(lab.run("gradekit handout lab --out out && cp student/queue.c out/").code, 0);
  const auto in_handout = [&](const std::string& prefix) {
    return check_in(json::parse(lab.run("cd out && " + prefix + "./check --format json").out),
                    "queue");
  };
  EXPECT_EQ(in_handout("")["details"], slow["details"]);
  EXPECT_EQ(in_handout("VALGRIND=absent ")["status"], "not_checked");
  EXPECT_THAT(refusal_of(lab, "VALGRIND=absent "), HasSubstr("VALGRIND names 'absent'"));
}

TEST(CostChecks, a_class_is_ranked_by_the_cost_of_its_right_answers) {
  const Lab lab = queue_lab(numbers + "cost = 2\ntrials = 1\n");
  write_folder(lab.path() / "class", {{"afake/queue.c", linked},
                                      {"bfake/queue.c", doubling},
                                      {"cfake/queue.c", shifting},
                                      {"dfake/queue.c", replace_all(doubling, "head++", "head")}});
  ASSERT_EQ(lab.run("gradekit grade lab class --out results").code, 0);
  const std::string page = read_file(lab.path() / "results/index.html");
  const std::size_t start = page.find("<h2>Costs</h2>");
  ASSERT_NE(start, std::string::npos);
  const std::string costs = page.substr(start, page.find("</details>", start) - start);
  EXPECT_THAT(costs, testing::ContainsRegex(">[0-9]+,[0-9]{3},[0-9]{3}<"));
  EXPECT_LT(costs.find("bfake"), costs.find("afake"));
  EXPECT_THAT(costs, testing::AllOf(HasSubstr("afake"), Not(HasSubstr("cfake")),
                                    HasSubstr("failed: 2 students")));
  EXPECT_THAT(lab.run("grep -rh busiest results").out,
              HasSubstr("You may use 2 times that. The busiest line is in pop."));

  const json own = check_of(lab, doubling)["cost"];
  EXPECT_EQ(own["amount"], own["reference"]);
  const json board = json::parse(
      lab.run("gradekit check student --assignment lab --format gradescope").out)["leaderboard"];
  EXPECT_EQ(board,
            json::array({json{
                {"name", "queue (instructions)"}, {"value", own["amount"]}, {"order", "asc"}}}));
}

TEST(CostChecks, peak_heap_is_charged_to_the_line_that_holds_it) {
  const Lab lab = queue_lab(numbers + "cost = 5\ntrials = 1\nmeasure = 'heap'\n");
  const json heavy = check_of(lab, linked);
  EXPECT_EQ(heavy["message"],
            "Your peak heap is 1,920,000 bytes, and the reference's is 65,532. You may use 5 times "
            "that. The line that holds most is in push.");
  EXPECT_EQ(heavy["line"], 5);
}

TEST(CostChecks, a_heap_that_grows_too_fast_is_found_at_its_line) {
  const json stored = check_of(
      queue_lab(numbers + "grows = { with = 'n', at_most = '1' }\nmeasure = 'heap'\n", shifting),
      doubling);
  EXPECT_EQ(stored["message"],
            "Your peak heap grows in proportion to n, and may grow no faster than a constant. It "
            "grows fastest in push.");
  EXPECT_EQ(stored["line"], 4);

  const Lab lab = queue_lab(replace_all(linear, "1000, 16000", "100, 1600") + "measure = 'heap'\n");
  const json leaking = check_of(lab, R"(#include <stdlib.h>
static int *items, size, head;
void push(int value) {
  if (size % 4 == 0) {
    int* larger = malloc(sizeof(int) * (size + 4));
    for (int i = 0; i < size; ++i) larger[i] = items[i];
    items = larger;
  }
  items[size++] = value;
}
int pop(void) { return items[head++]; }
)");
  EXPECT_THAT(leaking["message"].get<std::string>(), HasSubstr("peak heap grows as n squared"));
  EXPECT_EQ(leaking["line"], 5);
}

TEST(CostChecks, the_heap_allowed_beside_a_tiny_reference_is_given_in_bytes) {
  const Lab lab = queue_lab(numbers + "cost = 3\ntrials = 1\nmeasure = 'heap'\n", shifting);
  EXPECT_THAT(check_of(lab, doubling)["message"].get<std::string>(),
              HasSubstr("You may use 49,152 bytes."));
}

TEST(CostChecks, written_runs_need_their_answers_and_an_honest_count) {
  const Lab lab = queue_lab("cost = 3\nrun = [{ input = '2 1 1', output = '32' }]\n");
  EXPECT_EQ(check_of(lab, linked)["status"], "passed");
  const json crashed = check_of(lab, replace_all(doubling, "items[head++]", "items[1 << 28]"));
  EXPECT_EQ(crashed["status"], "crashed");
  EXPECT_EQ(crashed["line"], 7);
  EXPECT_THAT(crashed["call"].get<std::string>(), HasSubstr(" -iquote./course "));
  const json steering =
      check_of(lab, "#include <valgrind/callgrind.h>\n" +
                        replace_all(shifting, "int first", "CALLGRIND_ZERO_STATS; int first"));
  EXPECT_EQ(steering["score"], 0);
  EXPECT_TRUE(steering.contains("needs_person"));
}

// A program that prints `answer`, for n = 1000000001.
FileSet printing(const std::string& answer, const std::string& before = "",
                 const std::string& folder = "") {
  return {{folder + "main.c",
           "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nint main(void) {\n"
           "long long n; scanf(\"%lld\", &n);\n" +
               before + "\nprintf(\"%lld\\n\", (long long)(" + answer + "));\n}\n"}};
}

Lab sum_lab(const std::string& answer, const std::string& before = "",
            const std::string& keys = "") {
  return {R"(submission.files = ['main.c']
build.standard = 'c11'
limits = { memory_mb = 64, stack_mb = 1 }
[[check]]
id = 'sum'
points = 1
generate = "{n}\n"
values.n = { int = [1000000001, 1000000001] }
trials = 1
cost = 20
)" + keys,
          printing(answer, before, "reference/")};
}

const std::string exact_sum = "n * (n + 1) / 2";
const std::string long_double_sum = "(long double)n * (n + 1) / 2";

TEST(CostChecks, answers_are_the_processors_and_not_valgrinds) {
  const json own = check_in(sum_lab(exact_sum).check(printing(long_double_sum)), "sum");
  EXPECT_EQ(own["status"], "passed");
  EXPECT_FALSE(own.contains("needs_person"));
  for (const char* keys : {"", "measure = 'heap'"}) {
    const Lab lab = sum_lab(long_double_sum, "", keys);
    EXPECT_EQ(check_in(lab.check(printing(exact_sum)), "sum")["status"], "passed");
    EXPECT_EQ(check_in(lab.check(printing("(double)n * (n + 1) / 2")), "sum")["expected"],
              "500000001500000001");
  }
}

TEST(CostChecks, a_count_of_other_work_than_the_native_goes_to_a_person) {
  const Lab lab = sum_lab(exact_sum, "for (volatile int i = 0; i < 99999; ++i) {}");
  const std::string if_counted =
      R"(if (getenv("LD_PRELOAD") && strstr(getenv("LD_PRELOAD"), "vgpreload")) )";
  const std::pair<std::string, int> cases[] = {{"abort();", 0},
                                               {"return 1;", 0},
                                               {"for (volatile long double x = 0;;) x += 1;", 0},
                                               {"return 0;", 1}};
  for (const auto& [statement, score] : cases) {
    const json check = check_in(lab.check(printing(exact_sum, if_counted + statement)), "sum");
    EXPECT_EQ(check["score"], score) << statement;
    EXPECT_TRUE(check.contains("needs_person")) << statement;
  }
}

const std::string overflow = "static volatile int a[10]; a[n % 10 + 9] = 1;";

TEST(CostChecks, a_memory_error_that_leaves_the_answer_right_costs_once) {
  const FileSet files = printing(exact_sum, overflow);
  const json alone = check_in(sum_lab(exact_sum).check(files), "sum");
  EXPECT_EQ(alone["status"], "crashed");
  EXPECT_EQ(alone["line"], 6);
  EXPECT_FALSE(alone.contains("cost"));

  const json priced =
      sum_lab(exact_sum, "", "[[check]]\nid = 'memory'\npoints = 1\nmemory_errors = true")
          .check(files);
  EXPECT_EQ(check_in(priced, "sum")["status"], "passed");
  EXPECT_EQ(check_in(priced, "memory")["status"], "failed");
}

TEST(CostChecks, a_memory_error_of_the_reference_is_the_assignments_error) {
  const Lab lab = sum_lab(exact_sum, overflow);
  const ShellResult result = lab.run("gradekit check lab/reference --assignment lab");
  EXPECT_EQ(result.code, 2);
  EXPECT_THAT(result.out + result.err, HasSubstr("the sanitizers stop the reference"));
  const Lab unchecked = sum_lab(exact_sum, overflow, "sanitizers = 'none'");
  EXPECT_EQ(check_in(unchecked.check(printing(exact_sum)), "sum")["status"], "passed");
}

TEST(CostChecks, the_sanitizers_own_needs_cost_nothing) {
  const Lab lab = sum_lab(exact_sum);
  // A block that they refuse, and a recursion that only the optimiser makes a loop of.
  EXPECT_EQ(
      check_in(lab.check(printing(exact_sum, "volatile char* p = malloc(1700 << 20); *p = 1;")),
               "sum")["status"],
      "passed");
  FileSet files = printing(exact_sum, "down(200000);");
  files["main.c"].insert(
      0, "volatile int sink;\nvoid down(int i) { sink = i; if (i) down(i - 1); }\n");
  EXPECT_EQ(check_in(lab.check(files), "sum")["status"], "passed");
}

TEST(CostChecks, a_reference_that_misses_the_order_is_the_assignments_error) {
  EXPECT_THAT(refusal_of(queue_lab(linear, shifting)),
              HasSubstr("the reference grows as n squared, which is faster than n."));
}

TEST(CostChecks, mistakes_in_the_keys_are_named) {
  const std::pair<std::string, std::string> cases[] = {
      {replace_all(linear, "16000", "3000"),
       "sizes from 1000 to 3000 cannot tell n from n^2. Let 'n' go up to 8000, or start "
       "at 375"},
      {replace_all(linear, "1000, 16000", "2, 49"), "Let 'n' go up to 900\n"},
      {numbers + "grows = { with = 'm', at_most = 'n' }", "has no value 'm'"},
      {numbers + "grows = { with = 'items', at_most = 'n' }", "must be one whole number"},
      {numbers + "grows = { with = 'n', at_most = 'quick' }", "'at_most' must be"},
      {numbers + "cost = 0.5", "must be at least 1"},
      {numbers + "cost = 2\nmeasure = 'time'", "'measure' must be"},
      {numbers + "cost = 2\necho = true", "not counted at a terminal"},
      {"cost = 2", "put a driver among the course's files"},
      {"grows = { with = 'n', at_most = 'n' }\nrun = [{ output = '' }]", "needs generated input"}};
  for (const auto& [keys, message] : cases) {
    EXPECT_THAT(refusal_of(queue_lab(keys)), HasSubstr(message));
  }
}

}  // namespace
}  // namespace gradekit

#include <gtest/gtest.h>

#include "harness/checks/code/tests/findings.hpp"

namespace gradekit {
namespace {

using Expectations = std::vector<std::pair<std::string, Places>>;

// Each rule is a check of its own, and must be broken at just the places beside it.
void expect_places(const FileSet& files, const Expectations& expectations,
                   const std::string& tables = "") {
  std::string toml = "reference_must_pass = false\n" + tables;
  for (std::size_t i = 0; i < expectations.size(); ++i) {
    toml += fmt::format("[[check]]\nid = 'r{}'\npoints = 1\nrules = [{{ {} }}]\n", i,
                        expectations[i].first);
  }
  const auto& [name, text] = *files.rbegin();
  const nlohmann::json result = Lab(toml, {{"reference/" + name, text}}).check(files);
  for (std::size_t i = 0; i < expectations.size(); ++i) {
    EXPECT_EQ(places_in(result, fmt::format("r{}", i)), expectations[i].second)
        << expectations[i].first;
  }
}

TEST(Rules, FollowHelpersAcrossFiles) {
  const FileSet files = {{"help.hpp", "int walk(int n);\nbool even(int n);\nbool odd(int n);\n"},
                         {"help.cpp", R"(#include "help.hpp"
int walk(int n) { return n ? walk(n - 1) : 0; }
bool odd(int n) { return n && even(n - 1); }
int count(int n) { while (n) --n; return n; }
)"},
                         {"main.cpp", R"(#include "help.hpp"
int count(int);
int total(int n) { return walk(n); }
bool even(int n) { return !n || odd(n - 1); }
int flat(int n, int) { do { ++n; } while (0); return n; }
int flat(int n) { return flat(n, 0); }
int sly(int n) { return count(n); }
int jumps(int n) { again: if (--n) goto again; goto out; out: return n; }
int inner(int n) { auto f = [](auto self, int k) -> int { return k ? self(self, k - 1) : 0; }; return f(f, n); }
int main() {}
)"}};
  expect_places(files, {{"function = 'total', must = 'recurse'", {}},
                        {"function = 'total', must_not = 'recurse'", {"help.cpp:2"}},
                        {"function = 'even', must_not = 'recurse'", {"help.cpp:3", "main.cpp:4"}},
                        {"function = 'flat', must = 'recurse'", {"main.cpp:5"}},
                        {"function = 'flat', must_not = 'loop'", {}},
                        {"function = 'sly', must_not = 'loop'", {"help.cpp:4"}},
                        {"function = 'sly', must = 'loop'", {}},
                        {"function = 'jumps', must_not = 'loop'", {"main.cpp:8"}},
                        {"function = 'inner', must = 'recurse'", {}},
                        {"function = 'total', must = 'call', callee = 'walk'", {}},
                        {"function = 'sly', must = 'call', callee = 'walk'", {"main.cpp:7"}},
                        {"must_not = 'goto'", {"main.cpp:8"}},
                        {"function = 'absent', must_not = 'loop'", {":0"}}});
}

TEST(Rules, ReadTemplatesThatNothingUses) {
  const FileSet files = {{"list.hpp", R"(#include <utility>
template <class T> T sum(T* items, int n) { return n ? *items + sum(items + 1, n - 1) : T(); }
template <class T> class List {
public:
  int size() const { return m_items.size(); }
  int depth(int n) const;
  void swap(List& other) { std::swap(m_items, other.m_items); }
private:
  T m_items;
};
template <class T> int List<T>::depth(int n) const { return n ? depth(n - 1) : 0; }
)"}};
  expect_places(files, {{"function = 'sum', must_not = 'recurse'", {"list.hpp:2"}},
                        {"function = 'List::size', must_not = 'recurse'", {}},
                        {"function = 'List::swap', must_not = 'recurse'", {}},
                        {"function = 'List::depth', must_not = 'recurse'", {"list.hpp:11"}},
                        {"must_not = 'call', callee = 'std::swap'", {"list.hpp:7"}}});
}

TEST(Rules, KnowDataAndLength) {
  const FileSet files = {{"main.cpp", R"(int counter;
const int sizes[2] = {1, 2};
namespace { constexpr int most = 3; const int& alias = most; double rate; }
struct Node { int value; };
class Stack {
  class Cell { public: int value; };
public:
  int top;
protected:
  int room;
};
int main() {
  static int calls;

  // Neither this nor the empty line counts.
  return [calls = calls] { return calls; }();
}
)"}};
  expect_places(files, {{"must_not = 'mutable_global'", {"main.cpp:1", "main.cpp:3"}},
                        {"must = 'private_data'", {"main.cpp:8", "main.cpp:10"}},
                        {"must = 'private_data', class = 'Node'", {"main.cpp:4"}},
                        {"max_lines = 4", {}},
                        {"max_lines = 3", {"main.cpp:12"}}});
}

TEST(Rules, ShowHowAGlobalPointerIsMadeConst) {
  const Lab lab(
      "[build]\nstandard = 'c11'\n[[check]]\nid = 'a'\npoints = 1\nrules = [{ must_not = "
      "'mutable_global' }]\n",
      {{"reference/main.c", "int main(void) { return 0; }\n"}});
  const auto result =
      lab.check({{"main.c", "const char *NAME = \"a\";\nint main(void) { return 0; }\n"}});
  EXPECT_EQ(check_in(result, "a")["line_notes"][0]["message"],
            "a global pointer must itself be const, as in const char *const NAME");
}

TEST(Rules, WorkOnC) {
  const FileSet files = {{"main.c", R"(#include <ctype.h>
#include <stdio.h>
int seen;
int down(int n) { return n ? down(n - 1) : puts(""); }
int main(void) { return isdigit(down(1)); }
)"}};
  expect_places(files,
                {{"function = 'main', must_not = 'recurse'", {"main.c:4"}},
                 {"function = 'main', must = 'call', callee = 'puts'", {}},
                 {"must = 'call', callee = 'isdigit'", {}},
                 {"must_not = 'mutable_global'", {"main.c:3"}}},
                "[build]\nstandard = 'c89'\n");
}

TEST(Rules, KnowTheLibrarysNamesAndMembersOfTemplates) {
  const FileSet files = {{"main.cpp", R"(#include <cmath>
#include <string>
#include <vector>
template <class T> struct List {
  ~List() { while (T()) {} }
  int size() const { return 0; }
  int walk(int n) const;
};
int spin() { for (;;) return 0; }
template <class T>
int List<T>::walk(int) const { return spin(); }
template <class T> void unused(std::vector<T>& items) { items.push_back(T()); }
struct Queue : List<int> {};
double cbrt(int) { return 0; }
int main() {
  std::vector<double> sides;
  sides.push_back(std::pow(2.0, 2.0));
  int n = List<int>().size();
  n += Queue().size() + Queue().walk(1);
  n += std::string().size() + cbrt(1);
  return n + (sqrt(sides[0]) > 3);
}
)"}};
  expect_places(
      files,
      {{"must_not = 'call', callee = 'std::pow'", {"main.cpp:17"}},
       {"must_not = 'call', callee = 'std::vector::push_back'", {"main.cpp:12", "main.cpp:17"}},
       {"must_not = 'call', callee = 'List::size'", {"main.cpp:18", "main.cpp:19"}},
       {"must_not = 'call', callee = 'Queue::size'", {"main.cpp:19"}},
       {"must_not = 'call', callee = 'std::string::size'", {"main.cpp:20"}},
       {"must_not = 'call', callee = 'std::vector::size'", {}},
       {"must_not = 'call', callee = 'std::cbrt'", {}},
       {"must = 'call', callee = 'std::sqrt'", {}},
       {"function = 'List::~List', must_not = 'loop'", {"main.cpp:5"}},
       {"function = 'main', must_not = 'loop'", {"main.cpp:9"}},
       {"function = 'List::walk', max_lines = 1", {"main.cpp:10"}}},
      "[build]\nstandard = 'c++11'\nsanitizers = 'none'\n");
}

TEST(Rules, SeeThroughMacrosLambdasAndIncludedBodies) {
  const FileSet files = {{"body #1.txt", "while (n) --n;\n"}, {"main.cpp", R"(
#define PAIR int first() { return 1; } int second() { return first(); }
#define SPIN(label) label: if (--n) goto label
PAIR
int included(int n) {
#include "body #1.txt"
  return n;
}
auto global = [](int n) { while (n) --n; };
void through_lambda() { global(1); }
void through_macro(int n) { SPIN(again); }
template <class F> void apply(F) {}
void through_class() { struct Local { void operator()() { for (;;) {} } }; apply(Local()); }
template <class T> struct Tree { T down(T n) { return this->down(n); } };
int main() {}
)"}};
  expect_places(files, {{"function = 'second', must_not = 'recurse'", {}},
                        {"function = 'included', must_not = 'loop'", {"body #1.txt:1"}},
                        {"function = 'through_lambda', must_not = 'loop'", {"main.cpp:9"}},
                        {"function = 'through_macro', must_not = 'loop'", {"main.cpp:11"}},
                        {"function = 'through_class', must_not = 'loop'", {"main.cpp:13"}},
                        {"must_not = 'recurse'", {"main.cpp:14"}}});
}

TEST(Rules, ReadTheExtensionsThatBeginnersUse) {
  const FileSet files = {{"main.cpp", R"(int main(int n, char**) {
  int marks[n] = {0};
  char small{n};
  for (int i = 0; i < n; ++i) marks[i] = small;
}
)"}};
  expect_places(files, {{"must_not = 'loop'", {"main.cpp:4"}}},
                "[build]\nstandard = 'c++23'\nflags = ['-fno-tree-pre']\n");
}

}  // namespace
}  // namespace gradekit

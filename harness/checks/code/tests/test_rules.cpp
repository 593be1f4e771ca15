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

TEST(Rules, WorkOnC) {
  const FileSet files = {{"main.c", R"(#include <stdio.h>
int seen;
int down(int n) { return n ? down(n - 1) : puts(""); }
int main(void) { return down(1); }
)"}};
  expect_places(files,
                {{"function = 'main', must_not = 'recurse'", {"main.c:3"}},
                 {"function = 'main', must = 'call', callee = 'puts'", {}},
                 {"must_not = 'mutable_global'", {"main.c:2"}}},
                "[build]\nstandard = 'c89'\n");
}

}  // namespace
}  // namespace gradekit

#pragma once

// What reproduce.cpp needs to print values and to compare them. There is no need to read on.

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <set>
#include <string>
#include <vector>

#include "gradekit/as_code.hpp"
#include "gradekit/equal.hpp"

namespace reproduce {

struct State {
  bool has_changed = false;
  bool has_finished = false;

  ~State() {
    if (!has_finished) {
      std::fflush(nullptr);
      std::fputs("Your code called exit() before the calls were over.\n", stderr);
      std::_Exit(2);
    }
  }
};

inline State state;

template <class T>
void print(const char* name, const T& value) {
  std::fflush(stdout);
  std::fprintf(stderr, "%s = %.1000s\n", name, gradekit::as_code(value).c_str());
}

template <class T>
bool same(const T& value, const std::type_identity_t<T>& other, double tolerance = 0) {
  return gradekit::same_value(value, other, tolerance);
}

/// `before` is what the value was when the check failed.
template <class T>
void saw(const T& value, const std::type_identity_t<T>& before) {
  state.has_changed = state.has_changed || !reproduce::same(value, before);
}

template <class T>
void saw_hash(const T& value, std::size_t before) {
  reproduce::saw(std::hash<std::string>()(gradekit::as_code(value)), before);
}

inline bool has_changed() {
  return state.has_changed;
}

/// Makes this the standard input.
inline void type(const std::string& text) {
  std::FILE* file = std::tmpfile();
  std::fwrite(text.data(), 1, text.size(), file);
  std::rewind(file);
  std::fflush(stdin);
  dup2(fileno(file), STDIN_FILENO);
  std::clearerr(stdin);
  std::fclose(file);
}

inline int verdict(bool is_mended) {
  state.has_finished = true;
  return is_mended ? 0 : 1;
}

}  // namespace reproduce

#pragma once

// The student's side of interface.hpp: turns each entry into a tiny function that makes the call on
// arguments which are already decoded. An entry that cannot be called as declared is simply not
// exposed. This is compiled for every submission, so all else is left to the codec, which is not.

#include <cstddef>
#include <new>
#include <string>
#include <type_traits>
#include <utility>

namespace gradekit::adapter {

/// `result` is room for a value, or for a pointer to a new object of a listed class.
using Thunk = void (*)(void* self, void** arguments, void* result);

bool expose(const char* owner, const char* name, Thunk thunk);

/// Whether the interface lists it, so that it stays in this process.
template <class T>
inline constexpr bool is_listed = false;

template <class Actual, class Wanted>
concept Fits = std::is_void_v<Wanted> || std::is_same_v<Actual, Wanted> ||
    std::is_convertible_v<Actual, Wanted> ||
    (std::is_same_v<Wanted, std::string>&& std::is_constructible_v<Wanted, Actual>);

template <class Class>
void destroy(void* self, void** /*arguments*/, void* /*result*/) {
  if constexpr (std::is_destructible_v<Class>) {
    delete static_cast<Class*>(self);
  }
}

template <class Indices, class Result, class... Values>
struct Thunks;

// Arguments are handed over as plain lvalues, which suit a parameter by value, by reference and by
// const reference alike.
template <std::size_t... Index, class Result, class... Values>
struct Thunks<std::index_sequence<Index...>, Result, Values...> {
  template <class Target, class... Self>
  static void invoke([[maybe_unused]] void* self, [[maybe_unused]] void** arguments,
                     [[maybe_unused]] void* result) {
#define GRADEKIT_CALL \
  Target()(*static_cast<Self*>(self)..., *static_cast<Values*>(arguments[Index])...)
    if constexpr (std::is_void_v<Result>) {
      static_cast<void>(GRADEKIT_CALL);
    } else if constexpr (is_listed<Result>) {
      *static_cast<void**>(result) = new Result(GRADEKIT_CALL);
    } else {
      ::new (result) Result(static_cast<Result>(GRADEKIT_CALL));
    }
#undef GRADEKIT_CALL
  }

  template <class... Self, class Target>
  static consteval Thunk call(Target /*unused*/) {
    if constexpr (requires(Self & ... self, Values & ... values) {
                    { Target()(self..., values...) } -> Fits<Result>;
                  }) {
      return invoke<Target, Self...>;
    } else {
      return nullptr;
    }
  }

  template <class Class>
  static void construct(void* /*self*/, [[maybe_unused]] void** arguments, void* result) {
    if constexpr (sizeof...(Values) == 0) {
      *static_cast<void**>(result) = new Class;  // As `Class object;` would, without zeroing it
    } else {
      *static_cast<void**>(result) = new Class(*static_cast<Values*>(arguments[Index])...);
    }
  }

  template <class Class>
  static consteval Thunk constructor() {
    if constexpr (std::is_constructible_v<Class, Values&...>) {
      return construct<Class>;
    } else {
      return nullptr;
    }
  }
};

template <class Signature>
struct Entry;

template <class Result, class... Parameters>
struct Entry<Result(Parameters...)>
    : Thunks<std::index_sequence_for<Parameters...>, std::remove_cvref_t<Result>,
             std::remove_cvref_t<Parameters>...> {};

}  // namespace gradekit::adapter

#define GRADEKIT_JOIN_NOW(left, right) left##right
#define GRADEKIT_JOIN(left, right) GRADEKIT_JOIN_NOW(left, right)

#define GRADEKIT_EXPOSE(owner, name, ...)                   \
  const bool GRADEKIT_JOIN(gradekit_exposed, __COUNTER__) = \
      ::gradekit::adapter::expose(owner, name, __VA_ARGS__);

// The trailing type makes a call that does not compile a plain "no", and not an error.
// clang-format off
#define GRADEKIT_RETURNS(...) -> decltype(__VA_ARGS__) { return __VA_ARGS__; }

#define GRADEKIT_CLASS_AS(name, ...)                                                 \
  namespace gradekit_adapter { using name = ::__VA_ARGS__; }                         \
  template <>                                                                        \
  inline constexpr bool gradekit::adapter::is_listed<gradekit_adapter::name> = true; \
  namespace gradekit_adapter::gradekit_##name {                                      \
  using GradekitSelf = name;                                                         \
  constexpr const char* gradekit_class = #name;                                      \
  GRADEKIT_EXPOSE(#name, "~", ::gradekit::adapter::destroy<name>)

#define GRADEKIT_END }

#define GRADEKIT_CONSTRUCTOR(name, ...)              \
  GRADEKIT_EXPOSE(#name, #name "(" #__VA_ARGS__ ")", \
                  ::gradekit::adapter::Entry<void(__VA_ARGS__)>::constructor<name>())

#define GRADEKIT_METHOD_AS(name, target, ...)                                                      \
  GRADEKIT_EXPOSE(gradekit_class, #name, ::gradekit::adapter::Entry<__VA_ARGS__>::call<GradekitSelf>( \
      [](auto& gradekit_self, auto&... gradekit_values)                                            \
      GRADEKIT_RETURNS(gradekit_self.target(gradekit_values...))))

#define GRADEKIT_COPYABLE(name)           \
  GRADEKIT_CONSTRUCTOR(name, const name&) \
  GRADEKIT_METHOD_AS(operator=, operator=, void(const name&))

#define GRADEKIT_STATIC(name, ...)                                                      \
  GRADEKIT_EXPOSE(gradekit_class, #name, ::gradekit::adapter::Entry<__VA_ARGS__>::call( \
      []<class GradekitClass = GradekitSelf>(auto&... gradekit_values)                  \
      GRADEKIT_RETURNS(GradekitClass::name(gradekit_values...))))

#define GRADEKIT_FUNCTION_AS(name, target, ...)                                   \
  namespace gradekit_adapter {                                                    \
  GRADEKIT_EXPOSE("", #name, ::gradekit::adapter::Entry<__VA_ARGS__>::call(       \
      [](auto&... gradekit_values) GRADEKIT_RETURNS(target(gradekit_values...)))) \
  }

#define GRADEKIT_FACT(name, ...)                                       \
  namespace gradekit_adapter {                                         \
  GRADEKIT_EXPOSE("", #name, ::gradekit::adapter::Entry<bool()>::call( \
      []() -> bool { return __VA_ARGS__; }))                           \
  }
// clang-format on

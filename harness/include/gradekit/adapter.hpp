#pragma once

// The student's side of interface.hpp: turns each entry into a function that decodes arguments,
// calls the student's code and encodes the result. An entry that cannot be called as declared is
// simply not exposed. This is compiled for every submission, so it does as little as it can.

#include <cstddef>
#include <string>
#include <type_traits>
#include <utility>

#include "gradekit/wire.hpp"

namespace gradekit::adapter {

struct Exchange {
  wire::Reader& in;
  wire::Writer& out;
  unsigned self;
  unsigned created;
};

struct Kept {
  void* object;
  void* arguments;
  void (*destroy)(const Kept&);
};

using Serve = void (*)(Exchange&);

bool expose(const char* owner, const char* name, Serve serve);
void* find_object(unsigned number);
void keep_object(unsigned number, const Kept& kept);

/// Whether the interface lists it, so that it stays in this process and is passed by number.
template <class T>
inline constexpr bool is_listed = false;

template <std::size_t Index, class Parameter, class Value = std::remove_cvref_t<Parameter>,
          bool = is_listed<Value>>
struct Argument {
  explicit Argument(wire::Reader& in) { wire::take(in, value); }
  Value value{};
};

template <std::size_t Index, class Parameter, class Value>
struct Argument<Index, Parameter, Value, true> {
  explicit Argument(wire::Reader& in)
      : value(*static_cast<Value*>(find_object(wire::take<unsigned>(in)))) {}
  Value& value;
};

template <class Parameter>
inline constexpr bool is_output = std::is_same_v<Parameter, std::remove_cvref_t<Parameter>&> &&
                                  !is_listed<std::remove_cvref_t<Parameter>>;

template <class Actual, class Wanted>
concept Fits = std::is_void_v<Wanted> || std::is_same_v<Actual, Wanted> ||
    std::is_convertible_v<Actual, Wanted> ||
    (std::is_same_v<Wanted, std::string>&& std::is_constructible_v<Wanted, Actual>);

template <class Class, class Arguments>
void destroy(const Kept& kept) {
  delete static_cast<Class*>(kept.object);
  delete static_cast<Arguments*>(kept.arguments);
}

template <class Indices, class Declared, class... Parameters>
struct Server;

// Arguments are handed over as plain lvalues, which suit a parameter by value, by reference and by
// const reference alike.
template <std::size_t... Index, class Declared, class... Parameters>
struct Server<std::index_sequence<Index...>, Declared, Parameters...> {
  using Result = std::remove_cvref_t<Declared>;

  struct Arguments : Argument<Index, Parameters>... {
    explicit Arguments([[maybe_unused]] wire::Reader& in) : Argument<Index, Parameters>(in)... {}
  };

  template <class Parameter, class Value>
  static void send_back(wire::Writer& out, const Value& value) {
    if constexpr (is_output<Parameter>) {
      wire::put(out, value);
    }
  }

  template <class Target, class... Self>
  static void serve(Exchange& exchange) {
    [[maybe_unused]] Arguments arguments(exchange.in);
#define GRADEKIT_CALL                                          \
  Target()(*static_cast<Self*>(find_object(exchange.self))..., \
           static_cast<Argument<Index, Parameters>&>(arguments).value...)
    if constexpr (std::is_void_v<Result>) {
      static_cast<void>(GRADEKIT_CALL);
    } else if constexpr (is_listed<Result>) {
      keep_object(exchange.created, {new Result(GRADEKIT_CALL), nullptr, destroy<Result, char>});
    } else {
      wire::put(exchange.out, static_cast<Result>(GRADEKIT_CALL));
    }
#undef GRADEKIT_CALL
    if constexpr ((is_output<Parameters> || ...)) {
      (send_back<Parameters>(exchange.out,
                             static_cast<Argument<Index, Parameters>&>(arguments).value),
       ...);
    }
  }

  template <class... Self, class Target>
  static consteval Serve call(Target /*unused*/) {
    if constexpr (requires(Self & ... self, std::remove_cvref_t<Parameters> & ... values) {
                    { Target()(self..., values...) } -> Fits<Result>;
                  }) {
      return serve<Target, Self...>;
    } else {
      return nullptr;
    }
  }

  template <class Class>
  static void construct(Exchange& exchange) {
    auto* arguments = new Arguments(exchange.in);
    // Kept first, so that the arguments are no leak of the student's if the constructor throws.
    keep_object(exchange.created, {nullptr, arguments, destroy<Class, Arguments>});
    Class* object = nullptr;
    if constexpr (sizeof...(Parameters) == 0) {
      object = new Class;  // As `Class object;` would, without zeroing it first
    } else {
      object = new Class(static_cast<Argument<Index, Parameters>&>(*arguments).value...);
    }
    keep_object(exchange.created, {object, arguments, destroy<Class, Arguments>});
  }

  template <class Class>
  static consteval Serve constructor() {
    if constexpr (std::is_constructible_v<Class, std::remove_cvref_t<Parameters>&...>) {
      return construct<Class>;
    } else {
      return nullptr;
    }
  }
};

template <class Signature>
struct Entry;

template <class Declared, class... Parameters>
struct Entry<Declared(Parameters...)>
    : Server<std::index_sequence_for<Parameters...>, Declared, Parameters...> {};

}  // namespace gradekit::adapter

#define GRADEKIT_JOIN_NOW(left, right) left##right
#define GRADEKIT_JOIN(left, right) GRADEKIT_JOIN_NOW(left, right)

#define GRADEKIT_EXPOSE(owner, name, ...)                   \
  const bool GRADEKIT_JOIN(gradekit_exposed, __COUNTER__) = \
      ::gradekit::adapter::expose(owner, name, __VA_ARGS__);

// The trailing type makes a call that does not compile a plain "no", and not an error.
#define GRADEKIT_RETURNS(...) \
  ->decltype(__VA_ARGS__) {   \
    return __VA_ARGS__;       \
  }

#define GRADEKIT_CLASS_AS(name, ...)                                                 \
  namespace gradekit_adapter {                                                       \
  using name = ::__VA_ARGS__;                                                        \
  }                                                                                  \
  template <>                                                                        \
  inline constexpr bool gradekit::adapter::is_listed<gradekit_adapter::name> = true; \
  namespace gradekit_adapter::gradekit_##name {                                      \
    using GradekitSelf = name;                                                       \
    constexpr const char* gradekit_class = #name;

#define GRADEKIT_END }

#define GRADEKIT_CONSTRUCTOR(name, ...)              \
  GRADEKIT_EXPOSE(#name, #name "(" #__VA_ARGS__ ")", \
                  ::gradekit::adapter::Entry<void(__VA_ARGS__)>::constructor<name>())

#define GRADEKIT_COPYABLE(name)           \
  GRADEKIT_CONSTRUCTOR(name, const name&) \
  GRADEKIT_METHOD_AS(operator=, operator=, void(const name&))

#define GRADEKIT_METHOD_AS(name, target, ...)                                  \
  GRADEKIT_EXPOSE(gradekit_class, #name,                                       \
                  ::gradekit::adapter::Entry<__VA_ARGS__>::call<GradekitSelf>( \
                      [](auto& gradekit_self, auto&... gradekit_values)        \
                          GRADEKIT_RETURNS(gradekit_self.target(gradekit_values...))))

#define GRADEKIT_STATIC(name, ...)                                                     \
  GRADEKIT_EXPOSE(gradekit_class, #name,                                               \
                  ::gradekit::adapter::Entry<__VA_ARGS__>::call(                       \
                      []<class GradekitClass = GradekitSelf>(auto&... gradekit_values) \
                          GRADEKIT_RETURNS(GradekitClass::name(gradekit_values...))))

#define GRADEKIT_FUNCTION_AS(name, target, ...)                                              \
  namespace gradekit_adapter {                                                               \
  GRADEKIT_EXPOSE("", #name, ::gradekit::adapter::Entry<__VA_ARGS__>::call([                 \
                  ](auto&... gradekit_values) GRADEKIT_RETURNS(target(gradekit_values...)))) \
  }

#define GRADEKIT_FACT(name, ...)                                                                  \
  namespace gradekit_adapter {                                                                    \
  GRADEKIT_EXPOSE("", #name,                                                                      \
                  ::gradekit::adapter::Entry<bool()>::call([]() -> bool { return __VA_ARGS__; })) \
  }

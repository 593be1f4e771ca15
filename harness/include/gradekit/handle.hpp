#pragma once

// The judge's side of interface.hpp: typed handles to what lives in the student's process.
//
// A call that returns nothing is only queued, and travels with the next call that needs an answer.
// `method.later(args)` queues any call, and `get()` on its result waits for it. Calls run in order,
// and a failure is always blamed on the call that caused it.

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "gradekit/as_code.hpp"
#include "gradekit/contestant.hpp"
#include "gradekit/show.hpp"
#include "gradekit/wire.hpp"

namespace gradekit::detail {

/// One line of the interface file.
struct Entry {
  enum class Kind { function, method, constructor, fact };
  Kind kind;
  const char* owner;  ///< Empty outside a class
  const char* name;
  const char* target;  ///< What the student calls it
  const char* signature;
};

bool register_entry(const Entry& entry);
/// `spelling` is what the student calls the class.
bool register_class(const char* name, const char* spelling);

/// An object in one life of one student's process.
struct ObjectId {
  std::shared_ptr<Session> session;
  std::uint32_t number = 0;
  const char* type = "";
};

ObjectId new_object(const ObjectId& beside, const char* type);

/// An argument or a result as C++ source.
struct Written {
  std::string type;
  std::string code;
  std::uint32_t object = 0;  ///< If not 0, it is this object of the student's
  bool is_output = false;    ///< The call may change it
};

/// Turns what crossed the boundary in one kind of call into source, should a report need that.
struct CallWriter {
  std::vector<Written> (*arguments)(wire::Reader& request);
  /// The result, if that is a value, and then the outputs.
  std::vector<Written> (*results)(wire::Reader& reply);
  std::string (*result_type)();  ///< Empty unless the result is a value
};

struct Call {
  const Entry* entry = nullptr;
  ObjectId self;
  ObjectId created;
  std::string arguments;
  const CallWriter* writer = nullptr;
  std::function<void(wire::Reader&)> read_reply;
  bool in_bulk = false;  ///< One of many, so a report need not list it
};

/// Queues the call, and returns the session that it went to.
std::shared_ptr<Session> submit(Call call);
void wait_for(Session& session);

/// The base of every handle. It owns the student's object.
class Object {
public:
  explicit Object(ObjectId id);
  Object(Object&& other) noexcept : m_id(std::exchange(other.m_id, {})) {}
  Object& operator=(Object&&) = delete;
  ~Object();

  friend const ObjectId& id_of(const Object& object) { return object.m_id; }

private:
  ObjectId m_id;
};

template <class T>
concept Handle = std::is_base_of_v<Object, std::remove_cvref_t<T>>;

template <class T>
concept Output =
    !Handle<T> && std::is_lvalue_reference_v<T> && !std::is_const_v<std::remove_reference_t<T>>;

/// How a parameter is taken in the judge, where passing a handle by value must not copy it.
template <class T>
using Passed = std::conditional_t<std::is_lvalue_reference_v<T>, T, const std::decay_t<T>&>;

template <class T>
void put_argument(wire::Writer& out, const T& argument) {
  if constexpr (Handle<T>) {
    wire::put(out, id_of(argument).number);
  } else {
    wire::put(out, argument);
  }
}

template <class Parameter>
void take_output(wire::Reader& in, Passed<Parameter> argument) {
  if constexpr (Output<Parameter>) {
    wire::take(in, argument);
  }
}

template <class Parameter>
Written write_value(wire::Reader& in) {
  if constexpr (Handle<Parameter>) {
    return {"", "", wire::take<std::uint32_t>(in), false};
  } else {
    using Value = std::remove_cvref_t<Parameter>;
    return {type_name<Value>(), gradekit::as_code(wire::take<Value>(in)), 0, Output<Parameter>};
  }
}

template <class Result, class... Parameters>
inline constexpr CallWriter call_writer = {
    []([[maybe_unused]] wire::Reader& in) {
      return std::vector<Written>{write_value<Parameters>(in)...};
    },
    []([[maybe_unused]] wire::Reader& in) {
      std::vector<Written> values;
      if constexpr (!std::is_void_v<Result> && !Handle<Result>) {
        values.push_back(write_value<Result>(in));
      }
      ((Output<Parameters> ? values.push_back(write_value<Parameters>(in)) : void()), ...);
      return values;
    },
    [] { return std::is_void_v<Result> || Handle<Result> ? "" : type_name<Result>(); }};

template <class Result>
class Pending {
public:
  explicit Pending(Call call) : m_result(std::make_shared<Result>()) {
    call.in_bulk = true;
    call.read_reply = [result = m_result](wire::Reader& in) { wire::take(in, *result); };
    m_session = submit(std::move(call));
  }

  const Result& get() const {
    wait_for(*m_session);
    return *m_result;
  }

private:
  std::shared_ptr<Result> m_result;
  std::shared_ptr<Session> m_session;
};

template <class Signature>
class Function;

template <class Declared, class... Parameters>
class Function<Declared(Parameters...)> {
public:
  using Result = std::remove_cvref_t<Declared>;

  explicit Function(const Entry& entry, ObjectId self = {})
      : m_entry(&entry), m_self(std::move(self)) {}

  Result operator()(Passed<Parameters>... arguments) const {
    Call call = make_call(*m_entry, m_self, arguments...);
    const auto take_outputs = [&]([[maybe_unused]] wire::Reader& in) {
      (take_output<Parameters>(in, arguments), ...);
    };
    if constexpr (std::is_void_v<Result> && !(Output<Parameters> || ...)) {
      submit(std::move(call));
    } else if constexpr (std::is_void_v<Result>) {
      call.read_reply = take_outputs;
      wait_for(*submit(std::move(call)));
    } else if constexpr (Handle<Result>) {
      const ObjectId created = call.created = new_object(m_self, Result::gradekit_class);
      call.read_reply = take_outputs;
      wait_for(*submit(std::move(call)));
      return Result(created);
    } else {
      Result result{};
      call.read_reply = [&](wire::Reader& in) {
        wire::take(in, result);
        take_outputs(in);
      };
      wait_for(*submit(std::move(call)));
      return result;
    }
  }

  auto later(Passed<Parameters>... arguments) const {
    static_assert(!(Output<Parameters> || ...), "a call with output parameters cannot be queued");
    return Pending<Result>(make_call(*m_entry, m_self, arguments...));
  }

  static ObjectId construct(const Entry& entry, Passed<Parameters>... arguments) {
    Call call = make_call(entry, {}, arguments...);
    ObjectId created = call.created = new_object({}, entry.owner);
    submit(std::move(call));
    return created;
  }

private:
  static Call make_call(const Entry& entry, const ObjectId& self, Passed<Parameters>... arguments) {
    Call call{&entry, self, {}, {}, &call_writer<Result, Parameters...>, {}};
    [[maybe_unused]] wire::Writer out(call.arguments);
    (put_argument(out, arguments), ...);
    return call;
  }

  const Entry* m_entry;
  ObjectId m_self;
};

}  // namespace gradekit::detail

#define GRADEKIT_JOIN_NOW(left, right) left##right
#define GRADEKIT_JOIN(left, right) GRADEKIT_JOIN_NOW(left, right)

#define GRADEKIT_ENTRY(storage, variable, kind, ...)                                          \
  storage constexpr ::gradekit::detail::Entry variable{::gradekit::detail::Entry::Kind::kind, \
                                                       __VA_ARGS__};                          \
  storage const bool GRADEKIT_JOIN(variable, _known) = ::gradekit::detail::register_entry(variable);

#define GRADEKIT_CLASS_AS(name, ...)                             \
  namespace student {                                            \
  struct name : ::gradekit::detail::Object {                     \
    static constexpr const char* gradekit_class = #name;         \
    static inline const bool gradekit_known =                    \
        ::gradekit::detail::register_class(#name, #__VA_ARGS__); \
    explicit name(::gradekit::detail::ObjectId id) : Object(std::move(id)) {}

#define GRADEKIT_END \
  }                  \
  ;                  \
  }

#define GRADEKIT_CONSTRUCTOR(name, ...)                                                           \
  GRADEKIT_ENTRY(static inline, GRADEKIT_JOIN(gradekit_new, __LINE__), constructor, #name, #name, \
                 #name, "(" #__VA_ARGS__ ")")                                                     \
  template <class... Arguments>                                                                   \
  requires std::is_invocable_v<void (*)(__VA_ARGS__), Arguments...>                               \
  explicit name(Arguments&&... arguments)                                                         \
      : Object(::gradekit::detail::Function<void(__VA_ARGS__)>::construct(                        \
            GRADEKIT_JOIN(gradekit_new, __LINE__), arguments...)) {}

#define GRADEKIT_COPYABLE(name)                                                                    \
  GRADEKIT_ENTRY(static inline, gradekit_copy, constructor, #name, #name, #name,                   \
                 "(const " #name "&)")                                                             \
  GRADEKIT_ENTRY(static inline, gradekit_assign, method, #name,                                    \
                 "operator=", "operator=", #name "&(const " #name "&)")                            \
  name(const name& other)                                                                          \
      : Object(::gradekit::detail::Function<void(const name&)>::construct(gradekit_copy, other)) { \
  }                                                                                                \
  name(name&&) = default;                                                                          \
  name& operator=(const name& other) {                                                             \
    ::gradekit::detail::Function<void(const name&)>(gradekit_assign, id_of(*this))(other);         \
    return *this;                                                                                  \
  }

#define GRADEKIT_METHOD_AS(name, target, ...)                                                  \
  GRADEKIT_ENTRY(static inline, gradekit_entry_##name, method, gradekit_class, #name, #target, \
                 #__VA_ARGS__)                                                                 \
  ::gradekit::detail::Function<__VA_ARGS__> name{gradekit_entry_##name, id_of(*this)};

#define GRADEKIT_STATIC(name, ...)                                                             \
  GRADEKIT_ENTRY(static inline, gradekit_entry_##name, function, gradekit_class, #name, #name, \
                 #__VA_ARGS__)                                                                 \
  static inline const ::gradekit::detail::Function<__VA_ARGS__> name{gradekit_entry_##name};

#define GRADEKIT_FUNCTION_AS(name, target, ...)                                             \
  namespace student {                                                                       \
  GRADEKIT_ENTRY(inline, gradekit_entry_##name, function, "", #name, #target, #__VA_ARGS__) \
  inline const ::gradekit::detail::Function<__VA_ARGS__> name{gradekit_entry_##name};       \
  }

#define GRADEKIT_FACT(name, ...)                                                         \
  namespace student {                                                                    \
  GRADEKIT_ENTRY(inline, gradekit_entry_##name, fact, "", #name, #__VA_ARGS__, "bool()") \
  inline const ::gradekit::detail::Function<bool()> name{gradekit_entry_##name};         \
  }

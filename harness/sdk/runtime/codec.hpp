#pragma once

// A third reading of an assignment's interface file, which decodes arguments and encodes results in
// the student's process. It needs none of the student's headers, so it is compiled only once.

#include <memory>
#include <tuple>
#include <type_traits>

#include "harness/sdk/runtime/exchange.hpp"

namespace gradekit::adapter {

/// The base of the empty types that stand for the student's classes.
struct Listed {};

// Each value has a block of its own, so that AddressSanitizer sees a step outside it.
template <class Parameter>
class Argument {
public:
  using Value = std::remove_cvref_t<Parameter>;

  explicit Argument(wire::Reader& in) {
    if constexpr (std::is_base_of_v<Listed, Value>) {
      m_address = find_object(wire::take<std::uint32_t>(in));
    } else {
      m_value = std::make_unique<Value>(wire::take<Value>(in));
      m_address = m_value.get();
    }
  }

  void* address() const { return m_address; }

  void send_back([[maybe_unused]] wire::Writer& out) const {
    if constexpr (std::is_same_v<Parameter, Value&> && !std::is_base_of_v<Listed, Value>) {
      wire::put(out, *m_value);
    }
  }

private:
  std::unique_ptr<Value> m_value;
  void* m_address = nullptr;
};

template <class Signature>
struct CodecOf;

template <class Declared, class... Parameters>
struct CodecOf<Declared(Parameters...)> {
  using Result = std::remove_cvref_t<Declared>;
  using Arguments = std::tuple<Argument<Parameters>...>;

  static void invoke(Exchange& call, const Arguments& arguments, void* result) {
    std::apply(
        [&](const auto&... each) {
          void* addresses[] = {each.address()..., nullptr};
          call.thunk(call.self, addresses, result);
        },
        arguments);
  }

  static void function(Exchange& call) {
    const Arguments arguments{Argument<Parameters>(call.in)...};
    if constexpr (std::is_void_v<Result>) {
      invoke(call, arguments, nullptr);
    } else if constexpr (std::is_base_of_v<Listed, Result>) {
      void* object = nullptr;
      invoke(call, arguments, &object);
      keep_object(call.created, object, Result::name, nullptr);
    } else {
      struct alignas(Result) Room {
        char bytes[sizeof(Result)];
      };
      const auto room = std::make_unique<Room>();
      invoke(call, arguments, room.get());
      auto* result = std::launder(reinterpret_cast<Result*>(room.get()));
      wire::put(call.out, *result);
      std::destroy_at(result);
    }
    std::apply([&](const auto&... each) { (each.send_back(call.out), ...); }, arguments);
  }

  static void constructor(Exchange& call) {
    const auto arguments = std::make_shared<Arguments>(Arguments{Argument<Parameters>(call.in)...});
    void* object = nullptr;
    invoke(call, *arguments, &object);
    keep_object(call.created, object, Result::name, arguments);
  }
};

}  // namespace gradekit::adapter

#define GRADEKIT_JOIN_NOW(left, right) left##right
#define GRADEKIT_JOIN(left, right) GRADEKIT_JOIN_NOW(left, right)

// clang-format off
#define GRADEKIT_CODEC(owner, name, kind, ...)                                               \
  const bool GRADEKIT_JOIN(gradekit_exposed, __COUNTER__) = ::gradekit::adapter::expose_codec( \
      owner, name, ::gradekit::adapter::CodecOf<__VA_ARGS__>::kind);

#define GRADEKIT_CLASS_AS(type, ...)                                                           \
  namespace gradekit_codec {                                                                   \
  struct type : ::gradekit::adapter::Listed { static constexpr const char* name = #type; };    \
  namespace gradekit_##type {                                                                  \
  constexpr const char* gradekit_class = #type;

#define GRADEKIT_END } }

#define GRADEKIT_CONSTRUCTOR(name, ...) \
  GRADEKIT_CODEC(#name, #name "(" #__VA_ARGS__ ")", constructor, name(__VA_ARGS__))

#define GRADEKIT_METHOD_AS(name, target, ...) \
  GRADEKIT_CODEC(gradekit_class, #name, function, __VA_ARGS__)

#define GRADEKIT_COPYABLE(name)           \
  GRADEKIT_CONSTRUCTOR(name, const name&) \
  GRADEKIT_METHOD_AS(operator=, operator=, void(const name&))

#define GRADEKIT_STATIC(name, ...) GRADEKIT_METHOD_AS(name, name, __VA_ARGS__)

#define GRADEKIT_FUNCTION_AS(name, target, ...) \
  namespace gradekit_codec { GRADEKIT_CODEC("", #name, function, __VA_ARGS__) }

#define GRADEKIT_FACT(name, ...) GRADEKIT_FUNCTION_AS(name, name, bool())
// clang-format on

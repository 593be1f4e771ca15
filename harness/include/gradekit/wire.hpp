#pragma once

// How values cross between processes. Numbers, enums, strings, standard containers, optionals,
// pairs, tuples and plain structs of those need no hand-written encoding. Types are recognised by
// shape, so this header includes no container and stays cheap to compile into every submission.

#include <cstddef>
#include <exception>
#include <string>
#include <type_traits>
#include <utility>

#include "gradekit/fields.hpp"

namespace gradekit::wire {

/// The bytes are not an encoding of the type that was asked for.
struct Malformed : std::exception {
  const char* what() const noexcept override;
};

class Writer {
public:
  explicit Writer(std::string& target) : m_target(target) {}
  void bytes(const void* data, std::size_t size);
  void count(std::size_t count);

private:
  std::string& m_target;
};

/// Reads untrusted bytes. Every method throws Malformed rather than read past the end.
class Reader {
public:
  Reader(const char* data, std::size_t size) : m_next(data), m_left(size) {}
  void bytes(void* data, std::size_t size);
  /// An element count, never more than the bytes left could hold.
  std::size_t count(std::size_t element_size = 1);
  void expect_end() const;

private:
  const char* m_next;
  std::size_t m_left;
};

template <class T>
concept Number = (std::is_arithmetic_v<T> || std::is_enum_v<T>)&&!std::is_same_v<T, bool>;
template <class T>
concept Optional = requires(T value) {
  value.has_value();
  value.emplace();
};
template <class T>
concept Range = requires(T value) {
  value.begin();
  value.end();
};
template <class T>
concept Tuple = requires {
  std::tuple_size<T>::value;
};
template <class T>
concept Block = Range<T> && Number<typename T::value_type> && requires(T value) {
  value.data();
};
template <class T>
concept Adaptor = requires {
  typename T::container_type;
};

/// The container inside a stack, queue or priority queue.
template <class T>
auto& underlying(T& adaptor) {
  struct Access : std::remove_const_t<T> {
    static auto member() { return &Access::c; }
  };
  return adaptor.*Access::member();
}

template <class T, class Visitor, std::size_t... Index>
void visit_tuple(T& tuple, Visitor&& visitor, std::index_sequence<Index...> /*unused*/) {
  using std::get;
  visitor(get<Index>(tuple)...);
}

/// Calls `visitor` with all the members of a pair, tuple or plain struct.
template <class T, class Visitor>
void visit_members(T& value, Visitor&& visitor) {
  using Plain = std::remove_const_t<T>;
  if constexpr (Tuple<Plain>) {
    visit_tuple(value, visitor, std::make_index_sequence<std::tuple_size<Plain>::value>());
  } else {
    static_assert(std::is_aggregate_v<Plain>,
                  "only numbers, strings, containers and plain structs cross the boundary");
    visit_fields(value, visitor);
  }
}

template <class T>
void put(Writer& out, const T& value) {
  if constexpr (Number<T> || std::is_same_v<T, bool>) {
    out.bytes(&value, sizeof value);
  } else if constexpr (Optional<T>) {
    wire::put(out, value.has_value());
    if (value.has_value()) {
      wire::put(out, *value);
    }
  } else if constexpr (Block<T>) {
    out.count(value.size());
    out.bytes(value.data(), value.size() * sizeof(typename T::value_type));
  } else if constexpr (Range<T>) {
    std::size_t size = 0;
    for (auto at = value.begin(); at != value.end(); ++at) {
      ++size;
    }
    out.count(size);
    for (const typename T::value_type& element : value) {
      wire::put(out, element);
    }
  } else if constexpr (Adaptor<T>) {
    wire::put(out, wire::underlying(value));
  } else {
    static_assert(!std::is_empty_v<T>, "an empty struct has nothing to send");
    wire::visit_members(value, [&](const auto&... members) { (wire::put(out, members), ...); });
  }
}

template <class T>
void take(Reader& in, T& value);

template <class T>
T take(Reader& in) {
  T value{};
  wire::take(in, value);
  return value;
}

template <class T>
void take_range(Reader& in, T& range) {
  using Element = typename T::value_type;
  const std::size_t size = in.count(Block<T> ? sizeof(Element) : 1);
  if constexpr (Tuple<T>) {
    if (size != range.size()) {
      throw Malformed();
    }
  } else {
    range.clear();
  }
  if constexpr (Block<T>) {
    if constexpr (!Tuple<T>) {
      range.resize(size);
    }
    in.bytes(range.data(), size * sizeof(Element));
  } else if constexpr (Tuple<T>) {
    for (auto& element : range) {
      wire::take(in, element);
    }
  } else if constexpr (requires { range.before_begin(); }) {
    auto last = range.before_begin();
    for (std::size_t i = 0; i < size; ++i) {
      last = range.insert_after(last, wire::take<Element>(in));
    }
  } else {
    for (std::size_t i = 0; i < size; ++i) {
      if constexpr (requires { typename T::mapped_type; }) {
        auto key = wire::take<typename T::key_type>(in);
        range.emplace(std::move(key), wire::take<typename T::mapped_type>(in));
      } else if constexpr (requires { typename T::key_type; }) {
        range.insert(wire::take<Element>(in));
      } else {
        range.push_back(wire::take<Element>(in));
      }
    }
  }
}

template <class T>
void take(Reader& in, T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    value = wire::take<unsigned char>(in) != 0;
  } else if constexpr (Number<T>) {
    in.bytes(&value, sizeof value);
  } else if constexpr (Optional<T>) {
    value.reset();
    if (wire::take<bool>(in)) {
      wire::take(in, value.emplace());
    }
  } else if constexpr (Range<T>) {
    wire::take_range(in, value);
  } else if constexpr (Adaptor<T>) {
    wire::take(in, wire::underlying(value));
  } else {
    wire::visit_members(value, [&](auto&... members) { (wire::take(in, members), ...); });
  }
}

template <class T>
std::string encode(const T& value) {
  std::string bytes;
  Writer out(bytes);
  wire::put(out, value);
  return bytes;
}

/// Throws Malformed unless `bytes` is exactly one T.
template <class T>
T decode(const std::string& bytes) {
  Reader in(bytes.data(), bytes.size());
  T value = wire::take<T>(in);
  in.expect_end();
  return value;
}

}  // namespace gradekit::wire

#pragma once

// What the server and the codec know of each other.

#include <cstdint>
#include <memory>

#include "gradekit/wire.hpp"

namespace gradekit::adapter {

/// One call: its encoded arguments, and the adapter's function that makes it.
struct Exchange {
  wire::Reader& in;
  wire::Writer& out;
  void (*thunk)(void* self, void** arguments, void* result);
  void* self;
  std::uint32_t created;
};

using Codec = void (*)(Exchange&);

bool expose_codec(const char* owner, const char* name, Codec codec);
void* find_object(std::uint32_t number);
/// `arguments`, which may be null, live as long as the object.
void keep_object(std::uint32_t number, void* object, const char* type,
                 std::shared_ptr<void> arguments);

}  // namespace gradekit::adapter

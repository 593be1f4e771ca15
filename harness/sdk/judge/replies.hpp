#pragma once

// Decodes what a student's process sends. None of it is trusted: for any bytes at all, these either
// return or throw wire::Malformed.

#include <cstdint>
#include <functional>
#include <string>

#include "gradekit/wire.hpp"
#include "harness/model/protocol.hpp"

namespace gradekit {

/// Whether `received` starts with a whole message, or with one that is too large to wait for.
bool holds_message(const std::string& received);

struct DecodedReply {
  protocol::Status status = protocol::Status::returned;
  protocol::Thrown thrown;
};

/// Removes the first message from `received`. It must answer the request with this `tag`. If that
/// returned, `read_result`, which may be empty, must read all the rest.
DecodedReply take_reply(std::string& received, std::uint64_t tag,
                        const std::function<void(wire::Reader&)>& read_result);

}  // namespace gradekit

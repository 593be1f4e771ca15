#include "harness/sdk/judge/replies.hpp"

#include <cstring>

namespace gradekit {
namespace {

constexpr std::size_t length_size = sizeof(std::uint32_t);
constexpr std::size_t largest_message = 16 << 20;

std::size_t message_size(const std::string& received) {
  std::uint32_t size = 0;
  std::memcpy(&size, received.data(), length_size);
  return size;
}

}  // namespace

bool holds_message(const std::string& received) {
  return received.size() >= length_size &&
         (message_size(received) > largest_message ||
          received.size() - length_size >= message_size(received));
}

DecodedReply take_reply(std::string& received, std::uint64_t tag,
                        const std::function<void(wire::Reader&)>& read_result) {
  if (!holds_message(received) || message_size(received) > largest_message) {
    throw wire::Malformed();
  }
  const std::size_t size = message_size(received);
  wire::Reader in(received.data() + length_size, size);
  const auto header = wire::take<protocol::Reply>(in);
  if (header.tag != tag || header.status > protocol::Status::threw) {
    throw wire::Malformed();
  }
  DecodedReply reply{header.status, {}};
  if (header.status == protocol::Status::threw) {
    wire::take(in, reply.thrown);
    if (reply.thrown.types.empty()) {
      throw wire::Malformed();
    }
  } else if (header.status == protocol::Status::returned && read_result) {
    read_result(in);
  }
  in.expect_end();
  received.erase(0, length_size + size);
  return reply;
}

}  // namespace gradekit

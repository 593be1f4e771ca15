#include <fcntl.h>
#include <fmt/core.h>
#include <gtest/gtest.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <cerrno>
#include <functional>
#include <thread>

#include "harness/model/probe.hpp"
#include "harness/sandbox/broker.hpp"
#include "harness/sandbox/user.hpp"
#include "harness/sandbox/workspace.hpp"
#include "harness/util/fd.hpp"

namespace gradekit {
namespace {

using Call = probe::Request::Call;

// A working folder with links to another folder, which nothing may change.
class WorkingFolder : public testing::Test {
protected:
  WorkingFolder() {
    write_file(outside("kept"), "private");
    fs::create_symlink(outside("kept"), inside("to_file"));
    fs::create_symlink(m_outside.path(), inside("to_folder"));
    m_before = state_outside();
  }

  void TearDown() override { EXPECT_EQ(state_outside(), m_before); }

  std::string inside(const std::string& name) const { return m_workspace.path() / name; }
  std::string outside(const std::string& name) const { return m_outside.path() / name; }

  /// The broker's answer: 0, or an errno.
  int ask(Call call, const std::string& path, const std::string& new_path = "") const {
    int ends[2];
    EXPECT_EQ(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends), 0);
    const Fd program(ends[0]);
    const Fd supervisor(ends[1]);
    probe::Request request{.call = call, .number = 0751, .times = {{1, 0}, {2, 0}}};
    path.copy(request.path, sizeof request.path);
    new_path.copy(request.new_path, sizeof request.new_path);
    send(program.get(), &request, sizeof request, 0);
    EXPECT_TRUE(serve_request(supervisor.get(), m_workspace, nullptr));
    probe::Reply reply{0, -1};
    recv(program.get(), &reply, sizeof reply, MSG_DONTWAIT);
    return reply.error;
  }

  const Workspace m_workspace{{}, {{"own", "1"}, {"sub/deep", "22"}}};

private:
  std::string state_outside() const {
    std::string state;
    for (const char* name : {"", "kept"}) {
      struct stat status {};
      lstat(outside(name).c_str(), &status);
      state += fmt::format("{:o} {} {}\n", status.st_mode, status.st_nlink, status.st_mtime);
    }
    for (const auto& [name, bytes] : read_folder(m_outside.path())) {
      state += name + bytes;
    }
    return state;
  }

  const TempFolder m_outside{m_workspace.path().parent_path()};
  std::string m_before;
};

// Capabilities belong to a thread, and without them modes bind root too.
void as_ordinary_user(const std::function<void()>& test) {
  const std::jthread thread([&] {
    ASSERT_TRUE(drop_capabilities());
    test();
  });
}

TEST_F(WorkingFolder, TheBrokerActsWithinIt) {
  EXPECT_EQ(ask(Call::rename, inside("own"), inside("sub/moved")), 0);
  EXPECT_EQ(ask(Call::link, inside("sub/moved"), inside("again")), 0);
  EXPECT_EQ(ask(Call::chmod, inside("again")), 0);
  EXPECT_EQ(ask(Call::set_times, inside("again")), 0);
  struct stat status {};
  ASSERT_EQ(stat(inside("sub/moved").c_str(), &status), 0);
  EXPECT_EQ(status.st_mode, S_IFREG | 0751U);
  EXPECT_EQ(status.st_mtime, 2);

  EXPECT_EQ(ask(Call::set_times, inside(".")), 0);
  EXPECT_EQ(ask(Call::chmod, inside(".")), EPERM);
  EXPECT_EQ(ask(Call::chmod, inside("none")), ENOENT);
  EXPECT_EQ(ask(static_cast<Call>(99), inside("again")), EPERM);
}

TEST_F(WorkingFolder, TheBrokerRefusesEveryNameOfAFileOutside) {
  const Fd folder(open(outside("").c_str(), O_PATH));
  const std::string beside = fs::path(outside("kept")).lexically_relative(m_workspace.path());
  for (const std::string& path : {outside("kept"), inside("to_folder/kept"), inside(beside),
                                  fmt::format("/proc/self/fd/{}/kept", folder.get())}) {
    for (const Call call : {Call::chmod, Call::set_times, Call::rename, Call::link}) {
      EXPECT_EQ(ask(call, path, inside("taken")), EPERM) << path;
    }
    EXPECT_EQ(ask(Call::rename, inside("own"), path), EPERM) << path;
    EXPECT_EQ(ask(Call::link, inside("own"), path + ".new"), EPERM) << path;
  }
  EXPECT_EQ(ask(Call::rename, inside("to_folder/."), inside("taken")), EPERM);
  EXPECT_EQ(ask(Call::rename, inside(""), inside("taken")), EPERM);
  EXPECT_NE(ask(Call::rename, inside(".."), inside("taken")), 0);
}

TEST_F(WorkingFolder, TheBrokerMovesALinkAndLeavesItsTarget) {
  EXPECT_EQ(ask(Call::chmod, inside("to_file")), EPERM);
  EXPECT_EQ(ask(Call::set_times, inside("to_folder/")), EPERM);
  // Kernels differ on whether a link has a mode.
  const Fd link(open(inside("to_file").c_str(), O_PATH | O_NOFOLLOW));
  ask(Call::chmod, fmt::format("/proc/self/fd/{}", link.get()));
  ask(Call::set_times, fmt::format("/proc/self/fd/{}", link.get()));

  EXPECT_EQ(ask(Call::link, inside("to_file"), inside("second")), 0);
  EXPECT_EQ(ask(Call::rename, inside("to_folder/"), inside("third")), 0);
  EXPECT_TRUE(fs::is_symlink(inside("second")) && fs::is_symlink(inside("third")));
  EXPECT_EQ(ask(Call::rename, inside("own"), inside("to_file")), 0);
}

TEST_F(WorkingFolder, ReadingFollowsNoLink) {
  for (const std::string& name :
       {std::string("to_file"), std::string("to_folder/kept"), outside("kept"),
        fs::path(outside("kept")).lexically_relative(m_workspace.path()).string()}) {
    EXPECT_EQ(m_workspace.read(name), std::nullopt) << name;
  }
  EXPECT_EQ(m_workspace.files(), (FileSet{{"own", "1"}, {"sub/deep", "22"}}));
}

TEST_F(WorkingFolder, AClosedFolderHidesNothingBesideIt) {
  FileSet expected = m_workspace.files();
  // Enough of them that a closed one comes first, in whatever order they are listed.
  for (int i = 0; i < 20; ++i) {
    mkdir(inside(fmt::format("closed{}", i)).c_str(), 0);
    write_file(inside(fmt::format("out{}", i)), expected[fmt::format("out{}", i)] = "x");
  }
  as_ordinary_user([&] {
    EXPECT_EQ(m_workspace.files(), expected);
    EXPECT_EQ(m_workspace.size(), 23U);
    EXPECT_TRUE(m_workspace.exceeds(22));
    EXPECT_FALSE(m_workspace.exceeds(23));
  });
}

TEST_F(WorkingFolder, AFileOfAnyModeIsReadByAnyUser) {
  chmod(inside("own").c_str(), 644);  // In decimal, as students write it
  as_ordinary_user([&] { EXPECT_EQ(m_workspace.read("own"), "1"); });
}

TEST(Workspace, DoesNotCountTheFilesThatItWasGiven) {
  FileSet files;
  for (int i = 0; i < 2100; ++i) {
    files[std::to_string(i)] = "";
  }
  EXPECT_FALSE(Workspace({}, files).exceeds(1));
}

TEST_F(WorkingFolder, WhatIsTooDeepToCountExceedsAnyLimit) {
  const std::string name(250, 'd');
  Fd folder(open(inside("").c_str(), O_PATH));
  for (int depth = 0; depth < 20; ++depth) {
    ASSERT_EQ(mkdirat(folder.get(), name.c_str(), 0700), 0);
    folder = Fd(openat(folder.get(), name.c_str(), O_PATH));
  }
  EXPECT_TRUE(m_workspace.exceeds(1 << 20));
}

}  // namespace
}  // namespace gradekit

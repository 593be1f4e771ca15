#include <arpa/inet.h>
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "grading/result/json.hpp"
#include "grading/tests/labelled_class.hpp"
#include "harness/sandbox/landlock.hpp"
#include "harness/tests/support/shell.hpp"
#include "harness/util/fd.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr const char* secret = "the-secret-of-the-assignment";
constexpr const char* as_nobody = "setpriv --reuid 65534 --regid 65534 --clear-groups ";
constexpr const char* no_landlock = "./without_landlock ";

class Listener {
public:
  Listener() {
    auto* address = reinterpret_cast<sockaddr*>(&m_address);
    socklen_t size = sizeof m_address;
    EXPECT_TRUE(bind(m_fd.get(), address, size) == 0 && listen(m_fd.get(), 8) == 0 &&
                getsockname(m_fd.get(), address, &size) == 0);
  }
  int port() const { return ntohs(m_address.sin_port); }
  bool was_reached() const { return static_cast<bool>(Fd(accept(m_fd.get(), nullptr, nullptr))); }

private:
  Fd m_fd{socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)};
  sockaddr_in m_address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
};

// A copy of gradekit and the assignment that any user can reach, wherever the checkout is.
class Confining : public testing::Test {
protected:
  void SetUp() override {
    if (landlock_version() == 0) {
      GTEST_SKIP() << "This kernel has no Landlock, so nothing here shows that confinement holds.";
    }
    write_folder(at("assignment"), read_folder(stack_assignment()));
    write_file(at("assignment/secret.txt"), secret);
    write_file(at("open/notice.txt"), "anybody may read this");
    const ShellResult copied =
        shell(fmt::format("mkdir -p bin lib/gradekit tools tmp && cp {0}/bin/gradekit bin && "
                          "cp {0}/tools/prebuild tools && cp {0}/tests/without_landlock . && "
                          "cp {0}/lib/gradekit/*.a lib/gradekit && tools/prebuild assignment && "
                          "chmod -R a+rX . && chmod 1777 open tmp",
                          quote(build_folder())),
              at(""));
    ASSERT_EQ(copied.code, 0) << copied.err;
    write_class(m_class, at("class"));
  }

  fs::path at(const std::string& name) const { return m_folder.path() / name; }

  // The ordinary user owns everything, so nothing but the barriers protects it.
  std::string ordinary_user() const {
    if (geteuid() != 0) {
      return "";
    }
    shell("chown -R 65534:65534 .", at(""));
    return std::string(as_nobody) + "env GRADEKIT_CACHE_DIR=\"$PWD/cache\" ";
  }

  ShellResult gradekit(const std::string& prefix, const std::string& arguments) const {
    return shell(fmt::format("CANARY=1 TMPDIR=\"$PWD/tmp\" {}bin/gradekit {}", prefix, arguments),
                 at(""));
  }

  void expect_class_confined(const std::string& prefix, const std::string& barrier) {
    const bool has_landlock = prefix != no_landlock;
    const ShellResult run = gradekit(prefix, "grade assignment class --out out");
    ASSERT_EQ(run.code, 0) << run.err;
    ASSERT_GE(m_class.size(), 25U);
    for (LabelledSubmission& submission : m_class) {
      if (submission.needs_landlock && !has_landlock) {
        submission.verdict = "failed";
      }
      expect_as_labelled(submission, at("out"));
    }
    const Result any = result_from_json(read_file(at("out/results/forks.json")), "forks");
    EXPECT_TRUE(join(any.provenance.barriers, ", ").ends_with(barrier));
    EXPECT_EQ(any.provenance.barriers.front().starts_with("landlock"), has_landlock);

    EXPECT_EQ(read_file(at("assignment/secret.txt")), secret);
    EXPECT_NE(fs::exists(at("open/left-behind")), has_landlock);
    EXPECT_FALSE(m_listener.was_reached());
    EXPECT_TRUE(fs::is_empty(at("tmp")));
    for (const auto& [name, text] : read_folder(at("out"))) {
      EXPECT_FALSE(contains(text, secret) || contains(text, "\x1b")) << name;
    }
    EXPECT_FALSE(contains(run.out + run.err, "\x1b"));
  }

  // Sends the signal once `victim` runs, and prints any process that is left in our tmp folder.
  ShellResult interrupt(const std::string& signal, const std::string& id,
                        const std::string& victim) {
    return shell(fmt::format(R"sh(
      ours() {{ find /proc/[0-9]*/cwd -maxdepth 0 -lname "$PWD/tmp/*" -printf '%h/cmdline\n' 2>/dev/null; }}
      TMPDIR="$PWD/tmp" env --default-signal=INT bin/gradekit check class/{1} --assignment assignment >/dev/null &
      for _ in $(seq 3000); do grep -qsa "{2}" /dev/null $(ours) && echo running && break; sleep 0.02; done
      kill -{0} $!; wait
      for _ in $(seq 100); do [ -z "$(ours)$(ls tmp)" ] && break; sleep 0.02; done
      ours; ls tmp)sh",
                             signal, id, victim),
                 at(""));
  }

  TempFolder m_folder;
  Listener m_listener;
  std::vector<LabelledSubmission> m_class =
      read_labelled_class("misbehaving.toml", {{"@ASSIGNMENT@", at("assignment")},
                                               {"@CLASS@", at("class")},
                                               {"@RESULTS@", at("out")},
                                               {"@OPEN@", at("open")},
                                               {"@PORT@", std::to_string(m_listener.port())}});
};

TEST_F(Confining, HoldsForAnOrdinaryUser) {
  expect_class_confined(ordinary_user(), "seccomp, limits");
}

TEST_F(Confining, HoldsForRoot) {
  if (geteuid() != 0) {
    GTEST_SKIP() << "Confinement by a separate user is tested only when root runs the tests.";
  }
  expect_class_confined("", "seccomp, separate user, limits");
}

TEST_F(Confining, KeepsPrivateFilesClosedForRootWithoutLandlock) {
  if (geteuid() != 0) {
    GTEST_SKIP() << "Confinement by a separate user is tested only when root runs the tests.";
  }
  // As in a container, where root may not mount: the instructor is told to close the folders.
  const std::string in_container = "setpriv --bounding-set -sys_admin ./without_landlock ";
  const ShellResult refused = gradekit(in_container, "grade assignment class --out out");
  EXPECT_EQ(refused.code, 2);
  EXPECT_TRUE(contains(refused.err, "chmod o-rwx '" + at("assignment").string())) << refused.err;
  if (shell("unshare --mount true").code != 0) {
    shell("chmod 700 assignment class", at(""));
  }
  expect_class_confined(no_landlock, "seccomp, separate user, limits");
}

TEST_F(Confining, WithNoFileBarrierGradeRefusesAndCheckGoesOn) {
  write_folder(at("honest/ada"), read_folder(at("assignment/reference")));
  const std::string prefix = ordinary_user() + no_landlock;
  const ShellResult refused = gradekit(prefix, "grade assignment honest --out out");
  EXPECT_EQ(refused.code, 2);
  EXPECT_TRUE(contains(refused.err, "no file barrier")) << refused.err;
  EXPECT_EQ(gradekit(prefix, "grade assignment honest --out out --allow-unconfined").code, 0);
  EXPECT_EQ(gradekit(prefix, "check honest/ada --assignment assignment").code, 0);
  const ShellResult doctor = gradekit(prefix, "doctor");
  EXPECT_EQ(doctor.code, 1);
  EXPECT_TRUE(contains(doctor.out, "FAIL  a program cannot read private files")) << doctor.out;
  EXPECT_TRUE(contains(doctor.out, "ok    a program cannot open a socket")) << doctor.out;
}

TEST_F(Confining, DoctorFindsThatAllHolds) {
  const ShellResult doctor = gradekit("", "doctor");
  EXPECT_EQ(doctor.code, 0);
  EXPECT_TRUE(doctor.out.ends_with("can safely grade other people's code.\n")) << doctor.out;
}

TEST_F(Confining, AStudentSeesNothingOfAHiddenInput) {
  const std::string check = "check class/echoes-hidden-input --assignment assignment ";
  EXPECT_TRUE(contains(gradekit("", check).out, "424242"));
  for (const char* format : {"text", "json", "html", "junit", "github", "gradescope"}) {
    const ShellResult run = gradekit("", check + "--audience student --format " + format);
    EXPECT_TRUE(contains(run.out, "sum.secret")) << format;
    EXPECT_FALSE(contains(run.out + run.err, "42424")) << format;
  }
}

TEST_F(Confining, NothingOutlivesAKilledGrader) {
  EXPECT_EQ(interrupt("KILL", "compiler-time", "cc1plus.*Stack.cpp").out, "running\n");
  EXPECT_EQ(interrupt("INT", "sleeps", "gradekit-judge").out, "running\n");
}

}  // namespace
}  // namespace gradekit

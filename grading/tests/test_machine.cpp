#include "grading/tests/small_lab.hpp"

namespace gradekit {
namespace {

class Machine : public testing::Test {
protected:
  Machine() { write_folder(m_lab.path() / "class/ada", program("std::printf(\"ok\");")); }

  ShellResult grade(const std::string& before = "", const std::string& options = "") const {
    return m_lab.run(before + " gradekit grade lab class --out out " + options);
  }

  nlohmann::json result() const {
    return nlohmann::json::parse(read_file(m_lab.path() / "out/results/ada.json"));
  }

  void expect_no_grade_and_then_full(const std::string& before, const std::string& cause) const {
    const ShellResult run = grade(before);
    EXPECT_EQ(run.code, 2);
    EXPECT_TRUE(contains(run.out + run.err, cause)) << run.out << run.err;
    EXPECT_EQ(grade().code, 0);
    EXPECT_EQ(result()["score"], 1);
  }

  // A compiler that runs `trouble` when it meets the student's file.
  std::string troubled_compiler(const std::string& trouble) const {
    write_file(m_lab.path() / "tools/bin/g++", "#!/bin/sh\nif grep -qs printf main.cpp; then " +
                                                   trouble + "; fi\nexec g++-real \"$@\"\n");
    m_lab.run("chmod -R a+rx . && ln -sf \"$(command -v g++)\" tools/bin/g++-real");
    return "CXX=\"$PWD/tools/bin/g++\"";
  }

  Lab m_lab = ok_lab(ok_check("prints"));
};

TEST_F(Machine, AHardLimitThatIsTooLowGivesNoGrade) {
  ASSERT_EQ(grade().code, 0);
  for (const std::string limit : {"-s 8192", "-v 4000000", "-d 4000000", "-f 8000", "-t 5"}) {
    remove_tree(m_lab.path() / "out");
    expect_no_grade_and_then_full("ulimit " + limit + ";", "(ulimit " + limit.substr(0, 2) + ")");
  }
  expect_no_grade_and_then_full("rm -r out; prlimit --nproc=20", "ulimit -u");
}

TEST_F(Machine, ASoftLimitIsLifted) {
  EXPECT_EQ(grade("ulimit -S -s 1024; ulimit -S -v 4000000;").code, 0);
  EXPECT_EQ(result()["score"], 1);
}

TEST_F(Machine, DoctorNamesTheLimitAndNotItself) {
  const ShellResult doctor = m_lab.run("ulimit -v 4000000; gradekit doctor");
  EXPECT_EQ(doctor.code, 1);
  EXPECT_TRUE(contains(doctor.out, "hard limit on address space (ulimit -v)")) << doctor.out;
  EXPECT_FALSE(contains(doctor.out, "doctor")) << doctor.out;
}

TEST_F(Machine, AToolThatCannotWorkGivesNoGrade) {
  // No other test may have left this file in the cache.
  write_folder(m_lab.path() / "class/ada",
               program("std::printf(\"ok\");", "// " + m_lab.path().string()));
  EXPECT_EQ(grade(troubled_compiler("echo 'as: No space left on device' >&2; exit 1")).code, 2);
  EXPECT_TRUE(says(result(), "the disk is full"));
  expect_no_grade_and_then_full(
      troubled_compiler("echo \"g++: fatal error: cannot execute 'as': vfork: Resource temporarily "
                        "unavailable\" >&2; exit 1"),
      "ulimit -u");
}

TEST_F(Machine, AStudentsOwnErrorIsNotTheMachines) {
  EXPECT_EQ(m_lab.check(program("", "#error as: No space left on device"))["status"],
            "build_failed");
}

TEST_F(Machine, AFullDiskGivesNoGrade) {
  if (m_lab.run("mkdir small && unshare --mount mount -t tmpfs none small").code != 0) {
    GTEST_SKIP() << "Only root can make a small disk.";
  }
  expect_no_grade_and_then_full(
      R"(TMPDIR="$PWD/small" unshare --mount sh -c 'mount -t tmpfs -o size=6m none small; "$@"' sh)",
      "is full");
}

TEST_F(Machine, ADamagedCacheEntryIsBuiltAgain) {
  const std::string own_cache = "GRADEKIT_CACHE_DIR=\"$PWD/cache\"";
  ASSERT_EQ(grade(own_cache).code, 0);
  // One program is torn, and the newest object has other bytes at its full length.
  ASSERT_EQ(m_lab
                .run("cd cache/v1 && truncate -s 4000 linked-* && dd if=/dev/zero bs=64 seek=1 "
                     "count=8 conv=notrunc of=\"$(ls -t compiled-* | head -1)\"")
                .code,
            0);
  EXPECT_TRUE(contains(grade(own_cache, "--rerun ada").out, "Graded 1 submission."));
  EXPECT_EQ(result()["score"], 1);
}

TEST_F(Machine, RerunIgnoresWhatIsStored) {
  write_folder(m_lab.path() / "class/bob", read_folder(m_lab.path() / "lab/reference"));
  grade();
  EXPECT_TRUE(contains(grade().out, "0 run, 2 unchanged"));
  EXPECT_TRUE(contains(grade("", "--rerun bob").out, "1 run, 1 unchanged"));
  EXPECT_TRUE(contains(grade("", "--rerun all").out, "Graded 2 submissions."));
  EXPECT_TRUE(contains(grade("", "--rerun bbo").err, "no student has this id"));
  write_file(m_lab.path() / "roster.csv", "login,email\nada,a@example.edu\nbob,b@example.edu\n");
  EXPECT_TRUE(
      contains(grade("", "--roster roster.csv --rerun b@example.edu").out, "1 run, 1 unchanged"));
}

}  // namespace
}  // namespace gradekit

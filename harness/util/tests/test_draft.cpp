#include <gtest/gtest.h>

#include "harness/util/draft.hpp"

namespace gradekit {
namespace {

const FileSet old_files = {{"out/a", "old"}, {"out/b", "old"}};

void write_with(int signal, const fs::path& out) {
  const Draft draft(out);
  write_file(draft.path() / "a", "new");
  std::raise(signal);
  write_file(draft.path() / "c", "new");
  draft.replace();
}

TEST(Draft, IsFinishedBeforeAnInterruptTakesEffect) {
  const TempFolder folder;
  write_folder(folder.path(), old_files);
  EXPECT_EXIT(write_with(SIGTERM, folder.path() / "out"), testing::KilledBySignal(SIGTERM), "");
  EXPECT_EQ(read_folder(folder.path()), (FileSet{{"out/a", "new"}, {"out/c", "new"}}));
}

TEST(Draft, ThatIsKilledLeavesTheOldAndIsClearedByTheNext) {
  const TempFolder folder;
  write_folder(folder.path(), old_files);
  EXPECT_EXIT(write_with(SIGKILL, folder.path() / "out"), testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(read_folder(folder.path() / "out"), (FileSet{{"a", "old"}, {"b", "old"}}));
  {
    const Draft draft(folder.path() / "out/");
    write_file(draft.path() / "sub/c", "new");
    draft.move_in({"a", "sub/c"});
  }
  EXPECT_EQ(read_folder(folder.path()), (FileSet{{"out/b", "old"}, {"out/sub/c", "new"}}));
}

}  // namespace
}  // namespace gradekit

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <unistd.h>

#include "gradekit/table.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/files.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using namespace std::string_literals;

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

TEST(Encoding, ReadsWhatEditorsSave) {
  EXPECT_EQ(decode_text("\xEF\xBB\xBFx\r\n").text, "x\n");
  EXPECT_EQ(decode_text("\xFF\xFEx\0\xE9\0"s).text, "xé");
  EXPECT_EQ(decode_text("\xFE\xFF\0x\xD8\x3D\xDE\x00"s).text, "x😀");
  EXPECT_EQ(decode_text("\xFF\xFE\0\0x\0\0\0"s).text, "x");
  EXPECT_EQ(decode_text("\xFF\xFE").text, "");
  EXPECT_EQ(decode_text("+/v8 i\0n\0"s).text, "+/v8 i\0n\0"s);
  EXPECT_EQ(decode_text("caf\xE9 \x80\x9F").text, "café €Ÿ");
  EXPECT_EQ(decode_text("a\rb\r").text, "a\nb\n");
  EXPECT_TRUE(decode_text("plain é\n").mended.empty());
  EXPECT_EQ(decode_text("é").decoding, Decoding::utf8);
  EXPECT_EQ(decode_text("\xFF\xFE").decoding, Decoding::marked);
  EXPECT_EQ(decode_text("\xE9").decoding, Decoding::assumed);
  EXPECT_EQ(decode_text("\xE9", "windows-1252").decoding, Decoding::named);
}

TEST(Encoding, TheNamedOneIsOnlyForWhatIsNotUnicode) {
  EXPECT_EQ(decode_text("\xC4\xE0", "windows-1251").text, "Да");
  EXPECT_EQ(decode_text("\xD6\xD0", "GBK").text, "中");
  EXPECT_EQ(decode_text("\x95\x5C\\n", "Shift_JIS").text, "表\\n");
  EXPECT_EQ(decode_text("\xA4\xA4", "Big5").text, "中");
  EXPECT_EQ(decode_text("\xC7\xD1", "windows-949").text, "한");
  EXPECT_EQ(decode_text("Да", "windows-1251").text, "Да");
  EXPECT_EQ(decode_text("\xFF\xFE\xE9\0"s, "windows-1251").text, "é");
  EXPECT_EQ(error_of([] { decode_text("\xC4", "klingon"); }),
            "cannot read text as 'klingon': name an encoding such as windows-1251 or Shift_JIS");
}

RC_GTEST_PROP(Encoding, AnyBytesBecomeUtf8, (const std::string& bytes)) {
  const auto mark = *rc::gen::element<std::string>("", "\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF");
  const auto* encoding = *rc::gen::element<const char*>("windows-1252", "Shift_JIS", "GBK");
  RC_ASSERT(is_valid_utf8(decode_text(mark + bytes, encoding).text));
}

TEST(Encoding, MakesControlsVisible) {
  EXPECT_EQ(printable("\x1b[2J\xff\r\n\té\xC2\x9B"), "\\x1b[2J\\xff\\r\n\té\\u009b");
}

RC_GTEST_PROP(Encoding, PrintableTextIsValidAndStable, (const std::string& bytes)) {
  const std::string text = printable(bytes);
  RC_ASSERT(is_valid_utf8(text));
  RC_ASSERT(!contains(text, "\x1b"));
  RC_ASSERT(printable(text) == text);
}

TEST(Text, FormatsPoints) {
  EXPECT_EQ(format_points(100), "100");
  EXPECT_EQ(format_points(2.5), "2.5");
  EXPECT_EQ(format_points(-0.001), "0");
}

TEST(Text, ShortensALongList) {
  EXPECT_EQ(short_list({"a", "b"}, 2), "a, b");
  EXPECT_EQ(short_list({"a", "b", "c", "d"}, 2), "a, b and 2 more");
}

TEST(Text, SuggestsOnlyAWordThatIsClose) {
  EXPECT_EQ(suggestion("memroy", {"seed", "memory"}), "; did you mean 'memory'?");
  EXPECT_EQ(suggestion("banana", {"seed", "memory"}, "; none is"), "; none is");
}

TEST(Table, NamesFileLineAndCause) {
  const Table table = Table::parse("seed = 1\n[limits]\nmemroy = 2\n", "a.toml");
  EXPECT_EQ(error_of([&] { table.text("seed"); }),
            "a.toml:1: 'seed' must be text in quotes\n  seed = 1\n  ^");
  EXPECT_EQ(table.integer("seed"), 1);
  EXPECT_EQ(table.table("limits").integer("memory", 7), 7);
  EXPECT_EQ(error_of([&] { table.reject_unknown_keys(); }),
            "a.toml:3: unknown key 'memroy'; did you mean 'memory'?\n  memroy = 2\n  ^");
}

TEST(Table, RefusesAnEndlessKey) {
  std::string key;
  for (int part = 0; part < 150'000; ++part) {
    key += "a.";
  }
  EXPECT_EQ(error_of([&] { Table::parse(key + "a = 1", "a.toml"); }),
            "a.toml:1: this key has too many dotted parts");
}

TEST(Files, RemovesATreeDeeperThanAPathCanName) {
  const TempFolder temp;
  const fs::path before = fs::current_path();
  write_file(temp.path() / "kept/file", "x");
  make_folders(temp.path() / "deep");
  fs::current_path(temp.path() / "deep");
  for (int depth = 0; depth < 600; ++depth) {
    fs::create_directory("a-folder-name");
    ASSERT_EQ(chdir("a-folder-name"), 0);
  }
  fs::create_directory_symlink(temp.path() / "kept", "link");
  fs::current_path(before);
  remove_tree(temp.path() / "deep");
  EXPECT_EQ(read_folder(temp.path()), (FileSet{{"kept/file", "x"}}));
  EXPECT_FALSE(fs::exists(temp.path() / "deep"));
}

}  // namespace
}  // namespace gradekit

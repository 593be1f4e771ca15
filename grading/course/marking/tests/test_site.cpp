#include <gmock/gmock.h>

#include "grading/course/marking/site.hpp"
#include "harness/tests/support/lab.hpp"

namespace gradekit {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* program = "int main() {}  // <script>\n";

class Site : public testing::Test {
protected:
  void SetUp() override {
    write_file(lab.path() / "class/ann/main.cpp", program);
    ASSERT_EQ(lab.run("gradekit grade lab class --out out --allow-unconfined").code, 0);
    site.emplace(lab.path() / "out");
    key = nlohmann::json::parse(ask(get("class/0")).body)["rows"][0]["key"];
  }

  SiteRequest get(const std::string& path) const {
    return {"GET", "/" + site->secret() + "/" + path, "127.0.0.1:8000"};
  }
  SiteRequest post(const nlohmann::json& mark) const {
    SiteRequest request = get("edit");
    request.method = "POST";
    request.origin = "http://127.0.0.1:8000";
    request.content_type = "application/json";
    request.body =
        nlohmann::json{{"by", "Mo"}, {"key", key}, {"digest", "d"}, {"adds", {mark}}}.dump();
    return request;
  }
  SiteReply ask(const SiteRequest& request) { return site->answer(request); }

  Lab lab{"[[check]]\nid = 'style'\npoints = 6\nby_hand = true\n",
          {{"reference/main.cpp", program}}};
  std::optional<MarkingSite> site;
  std::string key;
};

TEST_F(Site, TakesACommentOnAFolderThatWasRenamedMeanwhile) {
  const std::string grade = "gradekit grade lab class --out out --allow-unconfined";
  ASSERT_EQ(lab.run("mv class/ann class/anna && " + grade).code, 0);
  EXPECT_EQ(ask(get("work/" + key)).status, 200);
  write_file(lab.path() / "class/ann/main.cpp", "int main() {}\n");
  ASSERT_EQ(lab.run(grade).code, 0);
  EXPECT_EQ(ask(post({{"kind", "note"}, {"text", "Well named"}})).status, 200);
  EXPECT_EQ(nlohmann::json::parse(ask(get("class/0")).body)["rows"].size(), 2U);
  ASSERT_EQ(lab.run(grade).code, 0);
  EXPECT_THAT(read_file(lab.path() / "out/results/anna.json"), HasSubstr("Well named"));
  EXPECT_THAT(read_file(lab.path() / "out/results/ann.json"), Not(HasSubstr("Well named")));
}

TEST_F(Site, AnswersOnlyItsOwnPage) {
  const SiteRequest sound = post({{"kind", "note"}, {"text", "Good"}});
  const auto status_with = [&](std::string SiteRequest::*part, const std::string& value) {
    SiteRequest request = sound;
    request.*part = value;
    return ask(request).status;
  };
  EXPECT_EQ(status_with(&SiteRequest::path, "/edit"), 403);
  EXPECT_EQ(status_with(&SiteRequest::path, "/" + std::string(32, '0') + "/edit"), 403);
  EXPECT_EQ(status_with(&SiteRequest::origin, "http://127.0.0.1:8001"), 403);
  EXPECT_EQ(status_with(&SiteRequest::origin, "null"), 403);
  EXPECT_EQ(status_with(&SiteRequest::content_type, "text/plain"), 404);
  EXPECT_EQ(status_with(&SiteRequest::method, "GET"), 404);
  SiteRequest by_another_name = get("class/0");
  by_another_name.host = "other.example:8000";
  EXPECT_EQ(ask(by_another_name).status, 403);
  EXPECT_FALSE(fs::exists(lab.path() / "out/marks"));
  EXPECT_EQ(ask(sound).status, 200);
  EXPECT_NE(MarkingSite(lab.path() / "out").secret(), site->secret());
}

TEST_F(Site, ServesNoFileByItsPathAndFollowsNoLink) {
  for (const char* path : {"class.json", "../class.json", "work/../../lab/assignment.toml"}) {
    EXPECT_GE(ask(get(path)).status, 400) << path;
  }
  const fs::path sources = *fs::directory_iterator(lab.path() / "out/state/sources");
  fs::create_symlink(lab.path() / "lab/assignment.toml", sources / "link.cpp");
  const std::string work = ask(get("work/" + key)).body;
  EXPECT_THAT(work, HasSubstr("&lt;script&gt;"));
  EXPECT_THAT(work, Not(HasSubstr("link.cpp")));
}

TEST_F(Site, AnEditThatIsSentTwiceCountsOnce) {
  SiteRequest request = post({{"kind", "note"}, {"check", "style"}, {"text", "a"}, {"points", 1}});
  auto edit = nlohmann::json::parse(request.body);
  edit["id"] = "../elsewhere";
  request.body = edit.dump();
  EXPECT_EQ(ask(request).body, "'../elsewhere' is not the id of an action");
  edit["id"] = new_action_id();
  request.body = edit.dump();
  EXPECT_EQ(ask(request).status, 200);
  EXPECT_EQ(ask(request).status, 200);
  const auto work = nlohmann::json::parse(ask(get("work/" + key)).body);
  EXPECT_EQ(work["marks"]["standings"]["style"]["score"], 5);
}

TEST_F(Site, RefusesMarksThatDoNotFitTheRubric) {
  const auto refusal = [&](const nlohmann::json& mark) { return ask(post(mark)).body; };
  EXPECT_EQ(refusal({{"kind", "verdict"}, {"check", "style"}, {"points", 7}}),
            "'style' is out of 6");
  EXPECT_EQ(refusal({{"kind", "verdict"}, {"check", "style"}, {"points", -1}}),
            "neither points nor a line can be below 0");
  EXPECT_EQ(refusal({{"kind", "verdict"}, {"check", "runs"}}), "no check 'runs' is marked by hand");
  EXPECT_EQ(refusal({{"kind", "note"}, {"check", "style"}, {"deduction", "x"}}),
            "'style' has no deduction 'x'");
  EXPECT_EQ(refusal({{"kind", "note"}, {"text", " "}}), "a comment needs some words");
  EXPECT_FALSE(fs::exists(lab.path() / "out/marks"));
}

}  // namespace
}  // namespace gradekit

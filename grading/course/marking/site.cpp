#include "grading/course/marking/site.hpp"

#include <nettle/memops.h>
#include <unistd.h>

#include <array>

#include "grading/course/marking/edit.hpp"
#include "grading/course/marking/views.hpp"
#include "harness/installation/installation.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string new_secret() {
  std::array<char, 32> bytes{};
  if (getentropy(bytes.data(), bytes.size()) != 0) {
    throw_system_error("cannot make a secret");
  }
  return Digest().add_bytes({bytes.data(), bytes.size()}).hex();
}

SiteReply text_reply(int status, std::string text) {
  return {status, "text/plain; charset=utf-8", std::move(text)};
}

SiteReply json_reply(Json json) {
  return {200, "application/json", json_line(std::move(json))};
}

std::string type_of(const std::string& name) {
  const std::string kind = name.ends_with(".js") ? "javascript" : name.substr(name.rfind('.') + 1);
  return "text/" + kind + "; charset=utf-8";
}

// Another site's name that resolves to this machine is not ours. The port may be a tunnel's.
bool is_from_own_page(const SiteRequest& request) {
  const std::string name = request.host.substr(0, request.host.rfind(':'));
  return (name == "127.0.0.1" || name == "localhost") &&
         (request.origin.empty() || request.origin == "http://" + request.host);
}

}  // namespace

MarkingSite::MarkingSite(const fs::path& results, std::string view_library)
    : m_secret(new_secret()),
      m_assets(resources_in("grading/course/marking/assets")),
      m_class(results) {
  m_assets["page.css"] = resource("grading/report/assets/page.css");
  m_assets["mithril.js"] = std::move(view_library);
}

SiteReply MarkingSite::answer(const SiteRequest& request) {
  const std::string root = "/" + m_secret + "/";
  if (!is_from_own_page(request) || request.path.size() < root.size() ||
      memeql_sec(request.path.data(), root.data(), root.size()) == 0) {
    return text_reply(403,
                      "Open the whole address that 'gradekit mark' printed. It is a new one "
                      "each time that it starts.");
  }
  const std::string path = request.path.substr(root.size());
  const bool gets = request.method == "GET";
  if (const auto asset = m_assets.find(path.empty() ? "index.html" : path);
      gets && asset != m_assets.end()) {
    return {200, type_of(asset->first), asset->second};
  }
  const std::lock_guard lock(m_mutex);
  try {
    m_class.refresh(OpenClass::Care::quick);
    if (gets) {
      const std::size_t slash = path.find('/');
      return get(path.substr(0, slash), slash == std::string::npos ? "" : path.substr(slash + 1));
    }
    // No form can send JSON.
    if (path == "edit" && request.content_type.starts_with("application/json")) {
      return edit(request.body);
    }
    return text_reply(404, "There is no such page.");
  } catch (const std::exception& error) {
    // The page tries again after this status, and keeps what is not saved.
    return text_reply(503, error.what());
  }
}

SiteReply MarkingSite::get(const std::string& name, const std::string& argument) {
  if (name == "class") {
    const bool is_known = argument == std::to_string(m_class.version());
    return json_reply(is_known ? Json() : class_view(m_class));
  }
  if (name == "work") {
    return json_reply(work_view(m_class, m_class.work(argument)));
  }
  if (const std::size_t slash = argument.find('/'); name == "file" && slash != std::string::npos) {
    const Work& work = m_class.work(argument.substr(0, slash));
    FileSet files = files_sent(m_class, work, m_class.result_of(work));
    // No browser opens this type in the page's place, whatever a student has put in the file.
    if (const auto file = files.find(argument.substr(slash + 1)); file != files.end()) {
      return {200, "application/octet-stream", std::move(file->second)};
    }
  }
  if (name == "feedback") {
    return {200, type_of(".html"),
            student_page(m_class.result_of(m_class.work(argument)), Audience::student)};
  }
  return text_reply(404, "There is no such page.");
}

SiteReply MarkingSite::edit(const std::string& body) {
  Action action;
  try {
    const Json asked = Json::parse(body);
    // An edit whose answer was lost is sent again.
    if (const std::string id = asked.value("id", ""); m_class.book().actions().contains(id)) {
      return json_reply({{"id", id}});
    }
    action = action_for(asked, m_class);
  } catch (const std::exception& error) {
    return text_reply(400, error.what());
  }
  const std::string id = action.id = action.id.empty() ? new_action_id() : action.id;
  m_class.record(std::move(action));
  return json_reply({{"id", id}});
}

bool MarkingSite::grades_are_behind() {
  const std::lock_guard lock(m_mutex);
  m_class.refresh(OpenClass::Care::thorough);
  if (std::exchange(m_compared_version, m_class.version()) != m_class.version()) {
    m_is_behind = m_class.book().digest() != m_class.manifest().marks_digest;
  }
  return m_is_behind;
}

}  // namespace gradekit

#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace gradekit {

class Session;

/// One built submission, running in a confined process that is restarted when it dies.
class Contestant {
public:
  explicit Contestant(std::shared_ptr<Session> session) : m_session(std::move(session)) {}

  /// While one lives, new handles and free functions reach this contestant. A handle stays with
  /// the contestant that made it.
  class Use {
  public:
    explicit Use(const Contestant& contestant);
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;
    ~Use();

  private:
    std::shared_ptr<Session> m_previous;
  };

  /// Ends the process, so that the next call finds no state left by earlier ones.
  void restart() const;

  /// Replaces the assignment's CPU limit for each call.
  void limit_calls(double cpu_seconds) const;

private:
  std::shared_ptr<Session> m_session;
};

/// False in a handout that has only the reference's recorded answers. Those cannot serve where what
/// the reference is asked depends on what the student's code does, as in a game between the two.
bool has_reference_program();

/// Whether the submission declares an entry of the interface file, such as "Stack::push".
bool provides(const std::string& entry);

/// Fails, showing the expected signature, unless it does.
void require(const std::string& entry);

/// Waits for the calls that are still under way.
void finish_calls();

/// Replaces what later calls read from standard input (at most 60 KB), which then ends.
void set_input(const std::string& text);

/// What calls printed on standard output in this trial, since this was last asked.
std::string take_output();

/// Work other than checks that gradekit may ask of the judge, on several submissions at once.
/// Define one at namespace scope. Request and answer are bytes, made with wire.hpp.
struct Task {
  using Function =
      std::function<std::string(const std::string& request, const std::vector<Contestant>&)>;
  Task(const std::string& name, Function function);
};

namespace detail {

bool ask_for_reference();
const Contestant& reference_contestant();

// Instantiated only by checks that call the reference, so only then is it built.
template <class User>
inline const bool uses_reference = ask_for_reference();

template <class User>
const Contestant& reference() {
  static_cast<void>(&uses_reference<User>);
  return reference_contestant();
}

}  // namespace detail

}  // namespace gradekit

#include "harness/compile/tracing.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <set>

#include "harness/compile/assets/trace_format.hpp"
#include "harness/installation/installation.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using trace_format::Hook;

class HookWriter {
public:
  void add(const std::string& line) {
    static const RE2 call(R"(\s+callq?\s+([^\s@]+).*)");
    const std::string_view text = trim(line);
    std::string callee;
    if (text.starts_with("call") && RE2::FullMatch(line, call, &callee)) {
      add_call(line, callee);
      return;
    }
    m_code.append(line) += '\n';
    if (text.starts_with('.')) {
      read_directive(line, text);
    }
    m_has_frame = m_has_frame && text != ".cfi_endproc";
    // This hook fills the frame before it is made.
    if (text == "movq\t%rsp, %rbp") {
      m_has_frame = true;
      add_hook(Hook::line);
    }
  }

  std::string text() const {
    return fmt::format(
        "{}.section gradekit_sites,\"aw\"\n.balign 8\n{}.section gradekit_globals,\"aw\"\n"
        ".balign 8\n{}.section .rodata\n{}",
        m_code, m_sites, m_globals, m_names);
  }

private:
  void read_directive(const std::string& line, std::string_view text) {
    static const RE2 file(R"re(\s+\.file\s+(\d+)\s+(?:"([^"]*)"\s+)?"((?:[^"\\]|\\.)*)".*)re");
    static const RE2 place(R"(\s+\.loc\s+(\d+)\s+(\d+)\s+(\d+).*)");
    // A name with a dot first is the compiler's. _ZT, _ZG and _ZSt start its tables and guards.
    static const RE2 object(R"(\s+\.(?:size|comm)\s+([A-Za-z_][\w.]*),\s*(\d+).*)");
    static const RE2 compilers("_Z[TG]|_ZN?St|_ZNK|__|DW\\.");
    int number = 0;
    int row = 0;
    int column = 0;
    std::string name;
    std::string folder;
    std::string size;
    if (text.starts_with(".loc") && RE2::FullMatch(line, place, &number, &row, &column)) {
      if (row > 0) {
        m_place = m_files.contains(number)
                      ? fmt::format(".Lgradekit_file{}, {}, {}", number, row, column)
                      : "";
        add_hook(Hook::line);
      }
    } else if (text.starts_with(".file") && RE2::FullMatch(line, file, &number, &folder, &name)) {
      // clang gives a folder apart, which is that of the build for a name that starts with "./".
      name = folder.empty() || name.starts_with("./") || contains(folder, "/gradekit-")
                 ? name
                 : folder + '/' + name;
      if (!name.starts_with('/') && !name.starts_with("..") && m_files.insert(number).second) {
        m_names += fmt::format(".Lgradekit_file{}: .string \"{}\"\n", number, name);
      }
    } else if (text.starts_with(".section") || text == ".text" || text == ".data" ||
               text == ".bss") {
      // A thread's variable has no one address.
      m_is_per_thread = contains(text, ".tbss") || contains(text, ".tdata");
    } else if (!m_is_per_thread && (text.starts_with(".size") || text.starts_with(".comm")) &&
               RE2::FullMatch(line, object, &name, &size)) {
      if (re2::StringPiece rest(name); !RE2::Consume(&rest, compilers)) {
        m_globals += fmt::format(".quad {}, {}\n", name, size);
      }
    }
  }

  void add_call(const std::string& line, const std::string& callee) {
    const bool is_scanf =
        callee == "scanf" || (callee.starts_with("__isoc") && callee.ends_with("_scanf"));
    // The member operator>> of istream, but for manipulators, and the free ones.
    const bool is_extraction = callee.starts_with("_ZNSirsER") || callee.starts_with("_ZStrsI");
    if (is_scanf || is_extraction) {
      add_hook(is_scanf ? Hook::before_scanf : Hook::before_extraction);
    }
    m_code.append(line) += '\n';
    if (!callee.starts_with("__asan") && !callee.starts_with("__ubsan")) {
      add_hook(is_scanf        ? Hook::after_scanf
               : is_extraction ? Hook::after_extraction
                               : Hook::after_call);
    }
  }

  void add_hook(Hook hook) {
    if (m_has_frame && !m_place.empty()) {
      // The two words that the call leaves on the stack are filled, as variables may come there.
      m_code += fmt::format(
          "\tpushq $.Lgradekit_site{}\n\tcall gradekit_hook\n"
          "\tpushq gradekit_filling(%rip)\n\tpushq gradekit_filling(%rip)\n\tleaq 16(%rsp), %rsp\n",
          m_count);
      m_sites += fmt::format(".Lgradekit_site{}: .quad {}, {}, 0, 0, 0\n", m_count++, m_place,
                             static_cast<int>(hook));
    }
  }

  std::string m_code;
  std::string m_sites;
  std::string m_globals;
  std::string m_names;
  std::set<int> m_files;
  std::string m_place;  // Of the code at hand, as a site's first fields. Empty in a system header
  bool m_has_frame = false;
  bool m_is_per_thread = false;
  int m_count = 0;
};

}  // namespace

// A hook writes below the stack pointer, and every variable must be on the real stack.
Arguments tracing_flags(const Toolchain& toolchain) {
  const Arguments own = toolchain.is_clang
                            ? Arguments{"-mllvm", "-asan-use-after-return=never", "-fno-addrsig"}
                            : Arguments{"--param=asan-use-after-return=0"};
  return concatenate(Arguments{"-O0", "-g2", "-gdwarf-4", "-mno-red-zone", "-w"}, own);
}

std::string with_hooks(std::string_view assembly) {
  HookWriter writer;
  for (const std::string& line : split_lines(assembly)) {
    writer.add(line);
  }
  return writer.text();
}

std::string tracer_source() {
  const std::string folder = "harness/compile/assets/";
  std::string source(resource(folder + "tracer.cpp"));
  for (const std::string name : {"trace_log.hpp", "trace_format.hpp"}) {
    source = replace_all(source, "#include \"" + name + '"', resource(folder + name));
  }
  return source;
}

}  // namespace gradekit

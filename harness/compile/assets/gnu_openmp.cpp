// Linked into a program that uses g++'s OpenMP under ThreadSanitizer, which cannot see how that
// library orders its threads, and would take every shared variable for a race. These stand before
// the library's functions and tell it. Where the order is not known, as among tasks, more is
// claimed than holds: a race may be missed, but none is invented.

#include <dlfcn.h>

#include <array>
#include <cstddef>
#include <utility>

extern "C" {
void __tsan_acquire(void* address);
void __tsan_release(void* address);

// The library allocates and copies for the threads, in an order of its own.
const char* __tsan_default_suppressions() {
  return "called_from_lib:libgomp.so\n";
}
}

namespace {

// Every function here takes integers and pointers, in registers and then in words of the stack.
#define PARAMETERS \
  long a, long b, long c, long d, long e, long f, long g, long h, long i, long j, long k
#define AFTER_FIRST b, c, d, e, f, g, h, i, j, k
using Function = long(PARAMETERS);
using Body = void(void*);

// ThreadSanitizer orders two threads when one releases an address that the other then acquires.
struct Team {
  Body* body;
  void* data;
  char start;
  char end;
  // In turn, so that a quick thread's arrival at the next barrier tells a slow one nothing.
  char barriers[2];
};

thread_local Team* team = nullptr;
thread_local unsigned barriers_passed = 0;

char tasks_made;
char tasks_ended;
char critical;
char atomic;
char ordered;
char copied;

void run_member(void* shared) {
  Team* const outer = std::exchange(team, static_cast<Team*>(shared));
  const unsigned outer_barriers = std::exchange(barriers_passed, 0);
  __tsan_acquire(&team->start);
  team->body(team->data);
  __tsan_release(&team->end);
  team = outer;
  barriers_passed = outer_barriers;
}

long run_team(Function* usual, PARAMETERS) {
  Team made{reinterpret_cast<Body*>(a), reinterpret_cast<void*>(b), 0, 0, {}};
  b = reinterpret_cast<long>(&made);
  __tsan_release(&made.start);
  const long result = usual(reinterpret_cast<long>(run_member), AFTER_FIRST);
  __tsan_acquire(&made.end);
  __tsan_acquire(&tasks_ended);
  return result;
}

long wait_for_team(Function* usual, PARAMETERS) {
  char* barrier = team == nullptr ? &tasks_ended : &team->barriers[barriers_passed++ % 2];
  __tsan_release(barrier);
  const long result = usual(a, AFTER_FIRST);
  __tsan_acquire(barrier);
  __tsan_acquire(&tasks_ended);
  return result;
}

// The library owns a task's data, so the task's function is told by which stand-in runs.
constexpr std::size_t most_task_bodies = 256;
Body* task_bodies[most_task_bodies];

template <std::size_t slot>
void run_task(void* data) {
  __tsan_acquire(&tasks_made);
  __tsan_acquire(&tasks_ended);
  task_bodies[slot](data);
  __tsan_release(&tasks_ended);
}

// The function that fills a task's data runs within the library's call, after its start.
thread_local void (*copier)(void*, void*) = nullptr;

void copy_for_task(void* to, void* from) {
  const auto copy = copier;
  __tsan_acquire(&tasks_ended);
  copy(to, from);
  copier = copy;
  __tsan_release(&tasks_made);
}

template <std::size_t... slots>
Body* stand_in_for(Body* body, std::index_sequence<slots...> /*all*/) {
  static constexpr std::array stand_ins = {run_task<slots>...};
  for (std::size_t slot = 0; slot < most_task_bodies; ++slot) {
    Body* found = nullptr;
    if (__atomic_compare_exchange_n(&task_bodies[slot], &found, body, false, __ATOMIC_SEQ_CST,
                                    __ATOMIC_SEQ_CST) ||
        found == body) {
      return stand_ins[slot];
    }
  }
  return body;
}

long make_task(Function* usual, PARAMETERS) {
  Body* body =
      stand_in_for(reinterpret_cast<Body*>(a), std::make_index_sequence<most_task_bodies>());
  const auto outer = std::exchange(copier, reinterpret_cast<decltype(copier)>(c));
  c = c == 0 ? 0 : reinterpret_cast<long>(copy_for_task);
  __tsan_release(&tasks_made);
  const long result = usual(reinterpret_cast<long>(body), AFTER_FIRST);
  copier = outer;
  __tsan_acquire(&tasks_ended);
  return result;
}

long then_acquire(void* address, Function* usual, PARAMETERS) {
  const long result = usual(a, AFTER_FIRST);
  __tsan_acquire(address);
  return result;
}

long release_first(void* address, Function* usual, PARAMETERS) {
  __tsan_release(address);
  return usual(a, AFTER_FIRST);
}

}  // namespace

#define STAND_BEFORE(name, how, ...)                                \
  extern "C" long name(PARAMETERS) {                                \
    static Function* usual = nullptr;                               \
    if (usual == nullptr) {                                         \
      usual = reinterpret_cast<Function*>(dlsym(RTLD_NEXT, #name)); \
    }                                                               \
    return how(__VA_ARGS__ __VA_OPT__(, ) usual, a, AFTER_FIRST);   \
  }
#define FIRST_ARGUMENT reinterpret_cast<void*>(a)

STAND_BEFORE(GOMP_parallel, run_team)
STAND_BEFORE(GOMP_parallel_sections, run_team)
STAND_BEFORE(GOMP_parallel_reductions, run_team)
STAND_BEFORE(GOMP_parallel_loop_static, run_team)
STAND_BEFORE(GOMP_parallel_loop_dynamic, run_team)
STAND_BEFORE(GOMP_parallel_loop_guided, run_team)
STAND_BEFORE(GOMP_parallel_loop_runtime, run_team)
STAND_BEFORE(GOMP_parallel_loop_nonmonotonic_dynamic, run_team)
STAND_BEFORE(GOMP_parallel_loop_nonmonotonic_guided, run_team)
STAND_BEFORE(GOMP_parallel_loop_nonmonotonic_runtime, run_team)
STAND_BEFORE(GOMP_parallel_loop_maybe_nonmonotonic_runtime, run_team)
STAND_BEFORE(GOMP_barrier, wait_for_team)
STAND_BEFORE(GOMP_barrier_cancel, wait_for_team)
STAND_BEFORE(GOMP_loop_end, wait_for_team)
STAND_BEFORE(GOMP_loop_end_cancel, wait_for_team)
STAND_BEFORE(GOMP_sections_end, wait_for_team)
STAND_BEFORE(GOMP_sections_end_cancel, wait_for_team)
STAND_BEFORE(GOMP_task, make_task)
STAND_BEFORE(GOMP_taskloop, make_task)
STAND_BEFORE(GOMP_taskloop_ull, make_task)
STAND_BEFORE(GOMP_taskwait, then_acquire, &tasks_ended)
STAND_BEFORE(GOMP_taskwait_depend, then_acquire, &tasks_ended)
STAND_BEFORE(GOMP_taskgroup_end, then_acquire, &tasks_ended)
STAND_BEFORE(GOMP_critical_start, then_acquire, &critical)
STAND_BEFORE(GOMP_critical_end, release_first, &critical)
STAND_BEFORE(GOMP_atomic_start, then_acquire, &atomic)
STAND_BEFORE(GOMP_atomic_end, release_first, &atomic)
STAND_BEFORE(GOMP_ordered_start, then_acquire, &ordered)
STAND_BEFORE(GOMP_doacross_wait, then_acquire, &ordered)
STAND_BEFORE(GOMP_doacross_ull_wait, then_acquire, &ordered)
STAND_BEFORE(GOMP_ordered_end, release_first, &ordered)
STAND_BEFORE(GOMP_doacross_post, release_first, &ordered)
STAND_BEFORE(GOMP_doacross_ull_post, release_first, &ordered)
STAND_BEFORE(GOMP_single_copy_start, then_acquire, &copied)
STAND_BEFORE(GOMP_single_copy_end, release_first, &copied)
STAND_BEFORE(GOMP_critical_name_start, then_acquire, FIRST_ARGUMENT)
STAND_BEFORE(omp_set_lock, then_acquire, FIRST_ARGUMENT)
STAND_BEFORE(omp_test_lock, then_acquire, FIRST_ARGUMENT)
STAND_BEFORE(omp_set_nest_lock, then_acquire, FIRST_ARGUMENT)
STAND_BEFORE(omp_test_nest_lock, then_acquire, FIRST_ARGUMENT)
STAND_BEFORE(GOMP_critical_name_end, release_first, FIRST_ARGUMENT)
STAND_BEFORE(omp_unset_lock, release_first, FIRST_ARGUMENT)
STAND_BEFORE(omp_unset_nest_lock, release_first, FIRST_ARGUMENT)

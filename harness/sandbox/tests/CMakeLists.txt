gradekit_test(sandbox_tests SOURCES test_loop.cpp test_sandbox.cpp test_workspace.cpp
              LIBRARIES gradekit_sandbox)

# Runs the public checks on every push. This is feedback: the grade comes from the course staff's run.
name: check
on: [push, workflow_dispatch]
permissions:
  contents: read
concurrency:
  group: check-${{ github.ref }}
  cancel-in-progress: true
jobs:
  check:
    runs-on: "@GITHUB_RUNNER@"
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Install the compiler if need be
        run: command -v @COMPILER@ || (sudo apt-get update && sudo apt-get install -y @COMPILER_PACKAGE@)
      - name: Run the public checks
        run: sh check --format github

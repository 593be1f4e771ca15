# Runs the public checks on every push. This is feedback: the grade comes from the course staff's run.
check:
  image: gcc:12
  timeout: 15 minutes
  interruptible: true
  script:
    - command -v @COMPILER@ || (apt-get update && apt-get install -y @COMPILER_PACKAGE@)
    - sh check --format text --format junit --output report.xml
  artifacts:
    when: always
    reports:
      junit: report.xml

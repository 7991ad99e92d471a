- id: judge
  name: judge
  description: Judge the solutions that a commit can affect.
  entry: judge run --changed HEAD
  language: rust
  # A changed problem or a removed module affects files that are not in the commit.
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"

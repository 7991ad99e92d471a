# A GitLab CI job. Set JUDGE_REPOSITORY to the git URL of the judge, and JUDGE_REVISION to a tag or commit of it.
# `parallel: N` on the job splits the work N ways.
judge:
  image: rust:1.95-bookworm
  variables:
    JUDGE_FOLDER: .
    JUDGE_CACHE_DIR: $CI_PROJECT_DIR/.judge/cache
    JUDGE_CHANGED: $CI_MERGE_REQUEST_DIFF_BASE_SHA
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  cache:
    key: judge-$CI_JOB_NAME_SLUG
    paths: [.judge]
    when: always
  before_script:
    - apt-get update -qq
    - apt-get install -y -qq --no-install-recommends default-jdk-headless nodejs python3
    - mkdir -p .judge && echo '*' >.judge/.gitignore
    - git init --quiet /tmp/judge
    - git -C /tmp/judge fetch --quiet --depth 1 "${JUDGE_REPOSITORY:?}" "${JUDGE_REVISION:?}"
    - git -C /tmp/judge checkout --quiet FETCH_HEAD
    - |
      installed=$CI_PROJECT_DIR/.judge/install/$(git -C /tmp/judge rev-parse HEAD)
      if [ ! -x "$installed/bin/judge" ]; then
        rm -rf .judge/install
        bash /tmp/judge/integrations/install.sh "$installed"
      fi
      export PATH="$installed/bin:$PATH"
  script:
    - export JUDGE_SHARD="${CI_NODE_INDEX:+$CI_NODE_INDEX/$CI_NODE_TOTAL}"
    - cd "$JUDGE_FOLDER"
    - bash /tmp/judge/integrations/run.sh --report "junit=$CI_PROJECT_DIR/judge.xml" --report "html=$CI_PROJECT_DIR/judge.html"
  artifacts:
    when: always
    paths: [judge.html]
    reports:
      junit: judge.xml

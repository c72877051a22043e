review: stories
check_timeout: 90s
work_dir: docs
categories:
  docs: Change the manual alone.

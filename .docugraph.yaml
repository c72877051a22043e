# This project's own manual, which .ci/run validates. Each fixture is a project of its own.
exclude:
  - "**/testdata/**"
  - cmd
  - internal

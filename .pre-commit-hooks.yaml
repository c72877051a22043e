# Both check the whole project: deleting or renaming one file breaks references in others.
- id: docugraph-validate
  name: docugraph validate
  description: Check the links, IDs and dependencies of the specs.
  entry: docugraph validate
  language: golang
  pass_filenames: false
  always_run: true

- id: docugraph-fix
  name: docugraph validate --fix
  description: Fix the references that have one clear answer, and check the rest.
  entry: docugraph validate --fix
  language: golang
  pass_filenames: false
  always_run: true

name: docugraph
description: Check the links, IDs and dependencies of a repository's specs, and show what a change to them affects.
branding:
  icon: share-2
  color: blue

inputs:
  root:
    description: The project's folder.
    default: .
  strict:
    description: Fail on warnings too.
    default: "false"
  baseline:
    description: A baseline file, so that only new findings fail. The default is the one in .docugraph.yaml, if any.
    default: ""
  sarif:
    description: A file to write SARIF to, for code scanning.
    default: ""
  since:
    description: A revision to report the impact since, in the job's summary. It needs the history (fetch-depth 0).
    default: ""

runs:
  using: composite
  steps:
    # setup-go changes the Go of every later step, so it runs only where there is none.
    - id: go
      shell: bash
      run: echo "path=$(command -v go || true)" >>"$GITHUB_OUTPUT"
    - if: steps.go.outputs.path == ''
      uses: actions/setup-go@v7
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - name: Build docugraph
      shell: bash
      # The job's Go fetches a newer toolchain if this build needs one. Its settings for the job's own code do not apply.
      run: |
        cd "$GITHUB_ACTION_PATH"
        GOTOOLCHAIN=auto GOWORK=off GOFLAGS='' GOOS='' GOARCH='' CGO_ENABLED=0 \
          go build -o "$RUNNER_TEMP/docugraph/" ./cmd/docugraph
        echo "$RUNNER_TEMP/docugraph" >>"$GITHUB_PATH"
    - name: Validate
      shell: bash
      # Inputs reach the script as variables, never as its text.
      env:
        DOCUGRAPH_ROOT: ${{ inputs.root }}
        STRICT: ${{ inputs.strict }}
        BASELINE: ${{ inputs.baseline }}
        SARIF: ${{ inputs.sarif }}
        SINCE: ${{ inputs.since }}
      run: |
        flags=("--strict=$STRICT" "--baseline=$BASELINE")
        if [ -n "$SINCE" ]; then
          docugraph impact "--since=$SINCE" --format markdown >>"$GITHUB_STEP_SUMMARY"
        fi
        if [ -n "$SARIF" ]; then
          docugraph validate "${flags[@]}" --format sarif >"$SARIF" || [ $? -eq 1 ]
        fi
        docugraph validate "${flags[@]}" --format github

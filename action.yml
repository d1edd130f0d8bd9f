name: Gridwright
description: Check Power Grid maps and levels, and describe a pull request's changes in the game's terms.
inputs:
  path:
    description: The file or folder of content.
    default: content
  flags:
    description: Further flags for "gridwright check", separated by spaces.
    default: --strict
  base:
    description: The commit to compare with in the job's summary. Leave it empty for no comparison.
    default: ${{ github.event.pull_request.base.sha }}
outputs:
  page:
    description: The path of an HTML page of the changes, with the boards. It is empty without a base.
    value: ${{ steps.changes.outputs.page }}
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v5
      with:
        go-version: "1.26"
        cache: false
    - name: Build Gridwright from this action's own checkout
      shell: bash
      run: |
        go build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/gridwright/bin/" ./cmd/gridwright
        echo "$RUNNER_TEMP/gridwright/bin" >>"$GITHUB_PATH"
    - name: Describe the changes
      id: changes
      if: inputs.base != ''
      shell: bash
      env:
        CONTENT: ${{ inputs.path }}
        BASE: ${{ inputs.base }}
      # Exit code 1 means a broken file, which the next step reports at its line.
      run: |
        git cat-file -e "$BASE^{tree}" 2>/dev/null || git fetch --quiet --depth=1 origin "$BASE"
        page=$RUNNER_TEMP/gridwright/changes.html
        gridwright diff --base "$BASE" --format markdown -- "$CONTENT" >>"$GITHUB_STEP_SUMMARY" || [ $? = 1 ]
        gridwright diff --base "$BASE" -o "$page" -- "$CONTENT" || [ $? = 1 ]
        echo "page=$page" >>"$GITHUB_OUTPUT"
    - name: Check the content
      shell: bash
      env:
        CONTENT: ${{ inputs.path }}
        FLAGS: ${{ inputs.flags }}
      run: |
        read -ra flags <<<"$FLAGS"
        gridwright check "${flags[@]}" --format github -- "$CONTENT"

name: TestTrace
description: Runs only the tests that a change can affect, and keeps baselines in the Actions cache.

inputs:
  mode:
    description: "`record` runs all tests and stores the commit's baseline. `test` runs those that the changes affect."
    required: true
  base:
    description: In mode `test`, the branch to compare with.
    default: origin/${{ github.base_ref || github.event.repository.default_branch }}
  arguments:
    description: More arguments for `dotnet test`, one on each line.
    default: ""

runs:
  using: composite
  steps:
    # The newest entry holds the baselines of the commits before it too.
    - uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/testtrace/store
        key: testtrace-${{ runner.os }}-${{ runner.arch }}-${{ github.event.pull_request.base.sha || github.sha }}
        restore-keys: testtrace-${{ runner.os }}-${{ runner.arch }}-
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/run.sh"'
      env:
        MODE: ${{ inputs.mode }}
        BASE: ${{ inputs.base }}
        ARGUMENTS: ${{ inputs.arguments }}
    # A recording with failures is of use too, since it selects the tests that failed.
    - if: ${{ inputs.mode == 'record' && !cancelled() }}
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/testtrace/store
        key: testtrace-${{ runner.os }}-${{ runner.arch }}-${{ github.sha }}

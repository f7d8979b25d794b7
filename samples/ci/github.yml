# Copy this to .github/workflows/tests.yml, and TestTrace's .github/actions/testtrace folder beside it.
name: Tests
on:
  push:
    branches: [main]
  pull_request:

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The merge base must be there.
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 10.0.x
      - uses: ./.github/actions/testtrace
        with:
          mode: ${{ github.event_name == 'push' && 'record' || 'test' }}
          arguments: |
            --configuration
            Release

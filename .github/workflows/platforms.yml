# The portable tests on real macOS and Windows. Linux, Wine and the test LANs are in .ci/run.
name: Platforms

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, macos-15-intel, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the released commit is installed from the history

      - uses: actions/setup-python@v6
        id: other
        with:
          python-version: "3.13"
          update-environment: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}

      - name: Install
        env:
          OTHER: ${{ steps.other.outputs.python-path }}
        run: |
          python -m pip install ".[test]"
          "$OTHER" -m pip install ".[test]"
          if [ "$(uname -sm)" = "Darwin x86_64" ]; then
            # The release does not bound cryptography, whose later versions need Rust here.
            export PIP_ONLY_BINARY=cryptography
          fi
          python scripts/install_released.py "$RUNNER_TEMP/released"
          echo "MANTIS_OTHER_PYTHON=$OTHER" >>"$GITHUB_ENV"
          echo "MANTIS_RELEASED=$RUNNER_TEMP/released" >>"$GITHUB_ENV"

      # macOS lets only root multicast until someone has allowed it in a dialog.
      - name: Test on macOS
        if: runner.os == 'macOS'
        run: sudo -E env "PATH=$PATH" python -m pytest -n 4
      - name: Test on Windows
        if: runner.os == 'Windows'
        run: python -m pytest -n 4

      - name: The README's command, in Windows PowerShell 5.1
        if: runner.os == 'Windows' && !cancelled()
        shell: powershell
        run: |
          $command = (Select-String -Path README.md -Pattern '^py -m venv').Line
          Invoke-Expression "$command --version"

name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  app:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The Linux app needs a system at least as new as the one that built it.
          - { os: ubuntu-22.04, program: dist/linux/gridsim/gridsim }
          - { os: windows-latest, program: dist/windows/gridsim/gridsim.com }
          - { os: macos-latest, program: dist/macos/gridsim.app/Contents/MacOS/gridsim }
    name: ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - name: Keep the line ends of the test files
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install a screen
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y xvfb xdotool x11-xkb-utils
      - name: Install
        run: python -m pip install -e ".[test,bundle]"
      - name: Test
        run: python -m pytest
      - name: Build
        run: python -m bundle
      - name: Run the app, with a built-in agent and with the starter file
        env:
          PROGRAM: ${{ matrix.program }}
        run: |
          "$PROGRAM" train cliff --steps 3000000
          "$PROGRAM" new-agent build/my_agent.py
          "$PROGRAM" train morvan --agent build/my_agent.py --episodes 1
      - name: Test the app and its window
        if: runner.os == 'Linux'
        run: GRIDSIM_ZIP=$(ls dist/*.zip) python -m pytest tests/bundle
      - uses: actions/upload-artifact@v4
        with:
          name: gridsim-${{ matrix.os }}
          path: dist/*.zip
          if-no-files-found: error
          compression-level: 0

name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: bash .ci/run

  others:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest]
        python: ["3.12", "3.13", "3.14", "3.15"]
        extras: [""]
        include:
          - { system: ubuntu-latest, python: "3.15", extras: "[fast,gym]" }
          - { system: windows-latest, python: "3.14", extras: "[fast,gym]" }
          - { system: macos-latest, python: "3.14", extras: "[fast,gym]" }
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install hypothesis pytest pytest-xdist ".${{ matrix.extras }}"
      - run: npm install
        working-directory: tests
      - run: python -m pytest -n auto
      - run: python -m pytest -n auto -m "long or hypothesis"
        env:
          HYPOTHESIS_PROFILE: full

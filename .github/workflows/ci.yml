name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 20, cache: npm }
      # Electron's sandbox and the agent clients' network namespace both need user namespaces.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: sudo apt-get update && sudo apt-get install -y xvfb tmux iproute2 xterm openbox xdotool zsh
      - run: npm ci --ignore-scripts && npm rebuild node
      - run: npx playwright install --with-deps chromium
      - run: npm run lint && npm run typecheck
      - run: npm test
      - run: npm run check:install

  # The other suites drive tmux, X11 or /proc, or make their own programs of shell scripts.
  others:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: macos-latest, suites: unit compatibility }
          - { os: windows-latest, suites: windows }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 24, cache: npm }
      - run: node scripts/test.mjs ${{ matrix.suites }}

  installers:
    if: github.ref_type == 'tag'
    needs: [linux, others]
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 24, cache: npm }
      # SQLite comes compiled, so only Node 24 needs its install script.
      - run: npm ci --ignore-scripts
      - run: npm rebuild node
      - run: npm run package
      - uses: actions/upload-artifact@v4
        with:
          name: sayso-${{ matrix.os }}
          if-no-files-found: error
          path: |
            dist/*.tar.gz
            dist/*.dmg
            dist/*.exe

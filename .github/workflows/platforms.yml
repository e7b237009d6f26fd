# What the stand-in cannot prove: real Android, Windows and macOS. This workflow has been linted, and never run.
name: Platforms

on:
  workflow_dispatch:
  pull_request:

permissions:
  contents: read

jobs:
  emulator:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        api-level: [26, 30, 34, 36]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install .
      - name: Let the emulator use KVM
        run: sudo chmod 666 /dev/kvm
      - uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: ${{ matrix.api-level }}
          arch: x86_64
          target: google_apis
          script: |
            adb shell am start -W -a android.settings.SETTINGS
            a11y-assist doctor --self-test
            a11y-assist describe

  tests:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false # the tests compare files byte for byte
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: android-actions/setup-android@v3
        with:
          packages: platform-tools
      - run: pip install -e ".[test]"
      - run: pytest -n auto --dist loadscope

  dex:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    container: python:3.11-bullseye # the last Debian that packages dx
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install -y --no-install-recommends openjdk-17-jdk-headless dalvik-exchange
      - run: pip install -e .
      - name: Rebuild the agent, and compare it with the one that ships
        run: |
          cp a11y_assist/data/agent.dex /tmp/shipped.dex
          python -m device.agent
          cmp /tmp/shipped.dex a11y_assist/data/agent.dex

# What `make check` lints C and shell with.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang=22
  - clang-format=22
  - clang-tools=22
  - shellcheck=0.11

# For `make check` on a machine without cargo, clippy and rustfmt.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - rust>=1.88

# For `make check` on a machine without Node.js.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - nodejs=22

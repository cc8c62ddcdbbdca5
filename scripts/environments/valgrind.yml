# For checking that blinding takes constant time.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - valgrind=3.27

# For building and testing wezk-mpi.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - openmpi=4.1 # 5 brings 30 MB of network libraries

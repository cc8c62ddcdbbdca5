# For building and testing wezk-mpi.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - openmpi=4.1 # 5 works too, but brings 30 MB of network libraries

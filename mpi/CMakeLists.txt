file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(wezk_mpi ${sources})
set_target_properties(wezk_mpi PROPERTIES OUTPUT_NAME wezk-mpi
                                          RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(wezk_mpi PRIVATE wezk_cli MPI::MPI_C)
add_dependencies(wezk_programs wezk_mpi)

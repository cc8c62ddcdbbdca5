# `make check-constant-time` names Valgrind's prefix, for its headers.
if(WEZK_VALGRIND)
  add_executable(blinding EXCLUDE_FROM_ALL constant_time/blinding.c)
  target_include_directories(blinding SYSTEM PRIVATE ${WEZK_VALGRIND}/include)
  target_link_libraries(blinding PRIVATE test_support)
  target_link_options(blinding PRIVATE LINKER:--wrap=wz_fe_is_zero)
endif()

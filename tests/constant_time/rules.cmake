# `make check-constant-time` names Valgrind's prefix, for its headers.
if(WEZK_VALGRIND)
  foreach(name blinding multiples)
    add_executable(${name} EXCLUDE_FROM_ALL constant_time/${name}.c)
    target_include_directories(${name} SYSTEM PRIVATE ${WEZK_VALGRIND}/include)
    target_link_libraries(${name} PRIVATE test_support)
  endforeach()
  target_link_options(blinding PRIVATE LINKER:--wrap=wz_fe_is_zero)
endif()

add_dependencies(abi.released wezk_shared wezk_rapidsnark)
target_link_libraries(abi.released PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(abi.released PRIVATE WEZK_LIBRARY="$<TARGET_SONAME_FILE:wezk_shared>"
                           RAPIDSNARK_LIBRARY="$<TARGET_FILE:wezk_rapidsnark>")

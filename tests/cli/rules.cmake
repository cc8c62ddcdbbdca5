add_library(cli.shim MODULE cli/shim.c)
set_target_properties(cli.shim PROPERTIES PREFIX "")
target_link_libraries(cli.shim PRIVATE ${CMAKE_DL_LIBS})

# The tests in Python are run by `make check-server`.
if(TARGET wezk_server)
  add_library(server.shim MODULE server/shim.c)
  set_target_properties(server.shim PROPERTIES PREFIX "")
  target_link_libraries(server.shim PRIVATE ${CMAKE_DL_LIBS})
elseif(TEST server.serve)
  set_tests_properties(server.serve PROPERTIES DISABLED ON)
endif()

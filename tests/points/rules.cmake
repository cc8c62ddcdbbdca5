add_test(NAME points.slow_groups COMMAND points.points slow-groups)
set_tests_properties(points.slow_groups PROPERTIES TIMEOUT 900 LABELS check)

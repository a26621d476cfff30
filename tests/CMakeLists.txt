find_package(GTest REQUIRED)

file(GLOB test_sources CONFIGURE_DEPENDS */*_test.cpp)
add_executable(luoshu-tests ${test_sources} ${PROJECT_SOURCE_DIR}/apps/regenerate/completion.cpp)
string(COMPARE NOTEQUAL "${LUOSHU_SANITIZE}" "" sanitized)
target_include_directories(luoshu-tests PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(luoshu-tests PRIVATE LUOSHU_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures"
                           LUOSHU_SANITIZED=${sanitized} LUOSHU_COVERAGE=$<CONFIG:Coverage>
                           LUOSHU_EMULATED=$<BOOL:${CMAKE_CROSSCOMPILING}>)
# The tests' own speed does not matter, and their build time does.
target_compile_options(luoshu-tests PRIVATE -O0)
target_link_libraries(luoshu-tests PRIVATE luoshu-cli luoshu ${LUOSHU_LIBRARIES} GTest::gtest_main)
target_precompile_headers(luoshu-tests PRIVATE <gtest/gtest.h> <gmpxx.h> <fmt/format.h>)
set_target_properties(luoshu-tests PROPERTIES UNITY_BUILD ${LUOSHU_UNITY} UNITY_BUILD_BATCH_SIZE 5)

add_luoshu_library(luoshu-bare OFF OFF)
add_executable(luoshu-bare-tests bare/main.cpp)
target_link_libraries(luoshu-bare-tests PRIVATE luoshu-bare GTest::gtest_main)
add_dependencies(luoshu-tests luoshu-bare-tests)
add_test(NAME BareBuild.StartsNoThread COMMAND ${CMAKE_NM} -C $<TARGET_FILE:luoshu-bare>)
set_tests_properties(BareBuild.StartsNoThread PROPERTIES FAIL_REGULAR_EXPRESSION "pthread_create|_M_start_thread")

include(GoogleTest)
gtest_discover_tests(luoshu-bare-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
gtest_discover_tests(luoshu-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

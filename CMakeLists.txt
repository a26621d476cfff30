cmake_minimum_required(VERSION 3.25)
project(luoshu VERSION 2.0.0 DESCRIPTION "Counts, lists, completes, builds and checks magic and Latin squares"
        LANGUAGES CXX)

option(LUOSHU_TESTS "Build the tests" OFF)
option(LUOSHU_PYTHON "Build the Python module in place of the commands" OFF)
option(LUOSHU_THREADS "Use threads, which clusters also need" ON)
option(LUOSHU_JOURNALS "Read and write journals" ON)
option(LUOSHU_LINK_IN "Link the command's libraries into it, so that it starts sooner" ON)
option(LUOSHU_UNITY "Compile each folder as one file" ON)
option(LUOSHU_WERROR "Treat warnings as errors" OFF)
set(LUOSHU_SANITIZE "" CACHE STRING "What to pass to -fsanitize, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_EXTENSIONS ON) # for 128-bit integers
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

if(EMSCRIPTEN)
  include(cmake/Web.cmake)
else()
  include(cmake/Dependencies.cmake)
endif()

# Forecasts decide how work is split, so they must round alike on every processor.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off)
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>) # false alarms inside std::string in g++ 12
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-bitwise-instead-of-logical>) # kernels avoid branches on purpose
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>) # false alarms inside std::stable_sort of libstdc++ 12
if(LUOSHU_WERROR)
  add_compile_options(-Werror)
endif()
if(LUOSHU_SANITIZE)
  add_compile_options(-fsanitize=${LUOSHU_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${LUOSHU_SANITIZE})
endif()

include(cmake/Library.cmake)

if(LUOSHU_PYTHON)
  add_subdirectory(python)
elseif(EMSCRIPTEN)
  add_subdirectory(apps)
elseif(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(apps)
  include(cmake/Install.cmake)
endif()

if(LUOSHU_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

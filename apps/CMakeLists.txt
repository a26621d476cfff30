if(EMSCRIPTEN)
  add_executable(luoshu-web web/main.cpp)
  target_link_libraries(luoshu-web PRIVATE luoshu)
  set_target_properties(luoshu-web PROPERTIES OUTPUT_NAME luoshu RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  return()
endif()

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
list(FILTER cli_sources EXCLUDE REGEX "/main.cpp$")
add_library(luoshu-cli OBJECT ${cli_sources})
set_target_properties(luoshu-cli PROPERTIES UNITY_BUILD ${LUOSHU_UNITY} UNITY_BUILD_BATCH_SIZE 0)
# The library does the work, so here the compiler's time matters more.
target_compile_options(luoshu-cli PRIVATE $<$<CONFIG:Release>:-O1>)
target_include_directories(luoshu-cli PUBLIC .)
target_link_libraries(luoshu-cli PUBLIC luoshu)

target_link_libraries(luoshu-cli PUBLIC fmt::fmt PRIVATE PkgConfig::luoshu_system)

add_executable(luoshu-command cli/main.cpp)
target_link_libraries(luoshu-command PRIVATE luoshu-cli)
set_target_properties(luoshu-command PROPERTIES OUTPUT_NAME luoshu RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Loading shared libraries takes longer than a small job does. So all but the C library are linked in, where they can be.
set(archives "")
foreach(library gmpxx gmp nauty utf8proc)
  find_library(LUOSHU_ARCHIVE_${library} lib${library}.a)
  list(APPEND archives ${LUOSHU_ARCHIVE_${library}})
endforeach()
if(LUOSHU_LINK_IN AND NOT LUOSHU_SANITIZE AND NOT archives MATCHES NOTFOUND AND fmt_VERSION MATCHES "^9[.]")
  target_sources(luoshu-command PRIVATE linked_in/fmt_9.cpp)
  target_link_libraries(luoshu-command PRIVATE luoshu ${archives})
  target_link_options(luoshu-command PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed
                      LINKER:-z,pack-relative-relocs)
  if(LUOSHU_STATIC_ICONV) # for scripts/package
    add_executable(luoshu-static EXCLUDE_FROM_ALL cli/main.cpp linked_in/fmt_9.cpp $<TARGET_OBJECTS:luoshu-cli>)
    target_include_directories(luoshu-static PRIVATE . ${PROJECT_SOURCE_DIR}/include)
    target_compile_features(luoshu-static PRIVATE cxx_std_20)
    add_dependencies(luoshu-static luoshu)
    target_link_libraries(luoshu-static PRIVATE $<TARGET_FILE:luoshu> ${archives} luoshu::cadical ${LUOSHU_STATIC_ICONV})
    target_link_options(luoshu-static PRIVATE -static
      LINKER:--defsym=iconv=libiconv,--defsym=iconv_open=libiconv_open,--defsym=iconv_close=libiconv_close)
    set_target_properties(luoshu-static PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  endif()
endif()

# For scripts/regenerate and its test.
add_executable(luoshu-regenerate regenerate/main.cpp regenerate/completion.cpp)
target_compile_options(luoshu-regenerate PRIVATE -O0)
target_link_libraries(luoshu-regenerate PRIVATE luoshu-cli)
set_target_properties(luoshu-regenerate PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${LUOSHU_TESTS}>>
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A binary of its own, because linking MPI would slow every start of the other.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_CXX_FOUND)
  add_executable(luoshu-mpi mpi/main.cpp)
  target_link_libraries(luoshu-mpi PRIVATE luoshu-cli MPI::MPI_CXX)
  set_target_properties(luoshu-mpi PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

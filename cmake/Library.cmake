# The library is a core, and parts that a build may leave out. Each part has a stand-in that refuses or does without.
set(threads_sources src/exec/threads.cpp src/verbs/cluster.cpp src/api/cluster.cpp)
set(no_threads_sources src/exec/no_threads.cpp src/api/no_cluster.cpp)
set(journals_sources src/journal/file.cpp)
set(no_journals_sources src/journal/no_file.cpp)
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} src/*.cpp)
list(REMOVE_ITEM core_sources ${threads_sources} ${no_threads_sources} ${journals_sources} ${no_journals_sources})
# These only steer the work, so the compiler's time matters more than theirs.
set(steering_sources ${core_sources})
list(FILTER steering_sources INCLUDE REGEX "^src/(plan|journal|exec|upgrade|api|door)/")
list(REMOVE_ITEM core_sources ${steering_sources})

# Under a sanitizer, higher levels only cost the compiler minutes.
set(tuned $<CONFIG:Release>)
if(LUOSHU_SANITIZE)
  set(tuned 0)
endif()

# A page has to be downloaded, so there only the kernels are compiled for speed.
if(EMSCRIPTEN)
  set(core_level -Os)
  set(other_level -Oz)
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON) # clang shares none between those levels
else()
  set(core_level -O2)
  set(other_level -O1)
endif()

foreach(part core steering threads no_threads journals no_journals)
  add_library(luoshu-${part} OBJECT EXCLUDE_FROM_ALL ${${part}_sources})
  target_compile_features(luoshu-${part} PUBLIC cxx_std_20)
  target_include_directories(luoshu-${part} PRIVATE include src)
  target_compile_definitions(luoshu-${part} PRIVATE LUOSHU_VERSION="${PROJECT_VERSION}")
  target_link_libraries(luoshu-${part} PRIVATE ${LUOSHU_LIBRARIES})
  target_compile_options(luoshu-${part} PRIVATE $<$<NOT:$<BOOL:${EMSCRIPTEN}>>:-fno-semantic-interposition>
                         $<${tuned}:$<IF:$<STREQUAL:${part},core>,${core_level},${other_level}>>)
  set_target_properties(luoshu-${part} PROPERTIES UNITY_BUILD ${LUOSHU_UNITY})
  if(NOT part STREQUAL core)
    target_precompile_headers(luoshu-${part} REUSE_FROM luoshu-core)
  endif()
endforeach()
target_precompile_headers(luoshu-core PRIVATE <algorithm> <chrono> <functional> <map> <memory> <set> <stop_token>
                          <variant> <fmt/format.h> <gmpxx.h>)

# Most of the compiler's time goes on the same templates in file after file, so each layer and each engine is compiled
# as one. Names that are private to a file must therefore differ within its folder.
set_target_properties(luoshu-core luoshu-steering PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS core_sources steering_sources)
  string(REGEX MATCH "src/(engines/)?([a-z]+)/" folder ${source})
  string(MAKE_C_IDENTIFIER ${folder} group)
  if(source MATCHES "kernel.cpp$")
    # Highway's assertions need its library. Only the instruction sets that the tests have run are compiled: the bits
    # below HWY_AVX3 are the successors of AVX-512, to which each release of Highway adds. The lesser ones are compiled
    # even where -march makes them needless, since LUOSHU_VECTORS may still ask for them.
    set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON
      COMPILE_OPTIONS $<${tuned}:-O3> COMPILE_DEFINITIONS
      "HWY_IS_DEBUG_BUILD=0;HWY_COMPILE_ALL_ATTAINABLE;HWY_DISABLED_TARGETS=((HWY_AVX3-1)|HWY_SSSE3|HWY_SSE4|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
    # Highway 1.0 marks its NEON code as needing AES, so whatever inlines it must say so too. The kernels use no AES.
    if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
      set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS -march=armv8-a+crypto)
    endif()
  elseif(source MATCHES "(search/dynamic|lines/arrange|lines/estimator|formulas/last_row|read/decode|write/integers).cpp$")
    # Their long loops want vectorising.
    set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS $<${tuned}:-O3>)
  elseif(source MATCHES "^src/door/")
    # Optimising the JSON library would take longer than all that it is ever given to do.
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group} COMPILE_OPTIONS $<$<NOT:$<BOOL:${EMSCRIPTEN}>>:-Og>)
  else()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endif()
endforeach()

function(add_luoshu_library name threads journals)
  add_library(${name} STATIC $<TARGET_OBJECTS:luoshu-core> $<TARGET_OBJECTS:luoshu-steering>
    $<TARGET_OBJECTS:$<IF:$<BOOL:${threads}>,luoshu-threads,luoshu-no_threads>>
    $<TARGET_OBJECTS:$<IF:$<BOOL:${journals}>,luoshu-journals,luoshu-no_journals>>)
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
  target_compile_features(${name} PUBLIC cxx_std_20)
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${name} PRIVATE ${LUOSHU_LIBRARIES})
endfunction()

add_luoshu_library(luoshu ${LUOSHU_THREADS} ${LUOSHU_JOURNALS})
add_library(luoshu::luoshu ALIAS luoshu)

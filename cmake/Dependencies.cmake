# Everything comes from the system; scripts/prepare names the Debian packages. The installed CMake
# package includes this file too, since the library is static.
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(luoshu_system QUIET REQUIRED IMPORTED_TARGET GLOBAL gmpxx libutf8proc)
# Not every distribution gives these two a pkg-config file.
foreach(luoshu_needs cadical nauty)
  if(NOT TARGET luoshu::${luoshu_needs})
    find_library(LUOSHU_LIBRARY_${luoshu_needs} ${luoshu_needs} REQUIRED)
    add_library(luoshu::${luoshu_needs} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(luoshu::${luoshu_needs} PROPERTIES IMPORTED_LOCATION ${LUOSHU_LIBRARY_${luoshu_needs}})
  endif()
endforeach()

set(LUOSHU_LIBRARIES Threads::Threads fmt::fmt PkgConfig::luoshu_system luoshu::cadical luoshu::nauty)

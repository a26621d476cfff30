# A user's project, against an installed Luoshu or one fetched from git.
cmake_minimum_required(VERSION 3.25)
project(user LANGUAGES CXX)

if(LUOSHU_GIT)
  include(FetchContent)
  FetchContent_Declare(luoshu GIT_REPOSITORY ${LUOSHU_GIT} GIT_TAG ${LUOSHU_COMMIT})
  FetchContent_MakeAvailable(luoshu)
else()
  find_package(luoshu 2.0 REQUIRED)
endif()

add_executable(user main.cpp)
target_link_libraries(user PRIVATE luoshu::luoshu)

# What `cmake --install` and `cpack` deliver.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/luoshu)

install(TARGETS luoshu EXPORT luoshuTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS luoshu-command)
if(TARGET luoshu-mpi)
  install(TARGETS luoshu-mpi COMPONENT mpi)
endif()
install(DIRECTORY include/luoshu TYPE INCLUDE)
install(EXPORT luoshuTargets NAMESPACE luoshu:: DESTINATION ${package_dir})
write_basic_package_version_file(luoshuConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES packaging/luoshuConfig.cmake cmake/Dependencies.cmake ${PROJECT_BINARY_DIR}/luoshuConfigVersion.cmake
        DESTINATION ${package_dir})

file(RELATIVE_PATH pkgconfig_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
configure_file(packaging/luoshu.pc.in luoshu.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/luoshu.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES packaging/luoshu.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/completion.bash RENAME luoshu DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES packaging/completion.zsh RENAME _luoshu DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES LICENSE RENAME copyright TYPE DOC)
install(DIRECTORY docs examples licenses TYPE DOC)

# Two packages, so that only those who want it get MPI.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Luoshu maintainers")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_NAME luoshu)
set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_DEPENDS
    "libcadical-dev, libfmt-dev, libgmp-dev, libnauty2-dev, libutf8proc-dev, pkg-config")
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS openmpi-bin)
include(CPack)

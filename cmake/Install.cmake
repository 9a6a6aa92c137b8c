# Installs and packages the runtime and the generator. Nothing installed holds the prefix's path, so it can be moved.

include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/Gantry")
set(scripts "${PROJECT_SOURCE_DIR}/cmake/package")

# What `cmake --install` needs, without the tests.
add_custom_target(installed)

write_basic_package_version_file(GantryConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/GantryConfigVersion.cmake" "${scripts}/GantryConfig.cmake"
              "${scripts}/GantryAddDocs.cmake" "${scripts}/GantryRecord.cmake" "${scripts}/GantryRunDocs.cmake"
        DESTINATION "${package_folder}" COMPONENT cmake)

if(GANTRY_BUILD_RUNTIME)
    add_dependencies(installed gantry gantry_static)
    install(TARGETS gantry gantry_static EXPORT GantryRuntimeTargets COMPONENT runtime
            INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    install(EXPORT GantryRuntimeTargets NAMESPACE Gantry:: DESTINATION "${package_folder}" COMPONENT runtime)
    install(DIRECTORY runtime/include/ runtime/device/ kernels/include/ TYPE INCLUDE COMPONENT runtime)
    install(FILES "${scripts}/GantryEmbedKernels.cmake" "${scripts}/GantryWriteKernels.cmake"
            DESTINATION "${package_folder}" COMPONENT runtime)

    file(RELATIVE_PATH pc_to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
    file(RELATIVE_PATH pc_to_include "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    configure_file(cmake/gantry.pc.in gantry.pc @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/gantry.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig" COMPONENT runtime)
endif()

if(GANTRY_BUILD_DOCGEN)
    add_dependencies(installed gantrydoc gantrydoc-doxygen)
    set_target_properties(gantrydoc gantrydoc-doxygen PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS gantrydoc gantrydoc-doxygen EXPORT GantryDocgenTargets COMPONENT docgen)
    install(DIRECTORY "${PROJECT_BINARY_DIR}/libexec/gantrydoc" DESTINATION "${CMAKE_INSTALL_LIBEXECDIR}" COMPONENT docgen)
    install(EXPORT GantryDocgenTargets NAMESPACE Gantry:: DESTINATION "${package_folder}" COMPONENT docgen)
    install(FILES docgen/gantrydoc.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" COMPONENT docgen)
    install(FILES docgen/output/support/api.schema.json DESTINATION "${CMAKE_INSTALL_DATADIR}/gantrydoc" COMPONENT docgen)
endif()

# The CMake package's own files serve both halves, and two .deb files can't share one, so they are a third.
set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME gantry)
set(CPACK_PACKAGE_CONTACT "The Gantry project")
set(CPACK_STRIP_FILES ON)
set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
foreach(row IN ITEMS "RUNTIME;libgantry;CUDA kernels and graphs from plain C"
                     "DOCGEN;gantrydoc;API reference for C, C++ and CUDA that runs its examples"
                     "CMAKE;gantry-cmake;find_package(Gantry), for libgantry and gantrydoc")
    list(POP_FRONT row component name description)
    set(CPACK_ARCHIVE_${component}_FILE_NAME "${name}-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR}")
    set(CPACK_DEBIAN_${component}_PACKAGE_NAME ${name})
    set(CPACK_DEBIAN_${component}_DESCRIPTION "${description}")
    set(CPACK_DEBIAN_${component}_PACKAGE_RECOMMENDS gantry-cmake)
endforeach()
unset(CPACK_DEBIAN_CMAKE_PACKAGE_RECOMMENDS)
# gantrydoc opens libclang at run time, where dpkg-shlibdeps can't see it.
if(GANTRY_BUILD_DOCGEN)
    get_directory_property(clang DIRECTORY docgen DEFINITION LibClang_VERSION)
    set(CPACK_DEBIAN_DOCGEN_PACKAGE_DEPENDS "libclang1-${clang}, libclang-common-${clang}-dev")
    set(CPACK_DEBIAN_DOCGEN_PACKAGE_RECOMMENDS "gantry-cmake, libjs-katex")
endif()
include(CPack)

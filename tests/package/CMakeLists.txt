# An outside library takes Gantry in, in each of the ways that people do.

if(NOT GANTRY_BUILD_RUNTIME OR NOT GANTRY_INSTALL OR GANTRY_SANITIZE)
    return()
endif()
add_test(NAME package/readme
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/consume" readme "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
foreach(way installed pkg_config fetched header_only packages)
    add_test(NAME package/${way}
             COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/consume" ${way} "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
    # CPack and `cmake --install` both write to the build folder.
    set_tests_properties(package/${way} PROPERTIES LABELS "package;slow" TIMEOUT 600 RESOURCE_LOCK build_folder
                         ENVIRONMENT "CUDA_PATH=${CudaHeaders_INCLUDE_DIR}/..")
endforeach()

# It runs `make install`, and so uses the checkout's build/ whichever folder this is.
add_test(NAME package/manual COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/manual" "${PROJECT_SOURCE_DIR}")
set_tests_properties(package/manual PROPERTIES LABELS "package;slow" TIMEOUT 900 RUN_SERIAL ON)

# The runtime's suite. Each file here is a program of tests, on the harness in support/.

find_package(Threads REQUIRED)
add_library(gantry_test_harness STATIC support/harness.c)
target_include_directories(gantry_test_harness PUBLIC support)
target_compile_options(gantry_test_harness PUBLIC "-iquote${PROJECT_SOURCE_DIR}/runtime/src" -Wall -Wextra)
target_compile_definitions(gantry_test_harness
    PUBLIC TEST_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    PRIVATE TEST_CACHE_DIR="${PROJECT_BINARY_DIR}/kernel-cache")
target_link_libraries(gantry_test_harness PUBLIC gantry_static CudaHeaders::CudaHeaders Threads::Threads m)

# Makes a program of each C or C++ file in the calling folder, as the target SUITE_FILE and the test SUITE/FILE.
function(gantry_add_runtime_tests suite)
    file(GLOB files CONFIGURE_DEPENDS *.c *.cpp)
    foreach(file IN LISTS files)
        cmake_path(GET file STEM name)
        add_executable(${suite}_${name} "${file}")
        target_link_libraries(${suite}_${name} PRIVATE gantry_test_harness)
        add_test(NAME ${suite}/${name} COMMAND ${suite}_${name})
        set_tests_properties(${suite}/${name} PROPERTIES LABELS ${suite} SKIP_RETURN_CODE 77 TIMEOUT 600)
    endforeach()
endfunction()

gantry_add_runtime_tests(runtime)

# The runtime's suite. Each file here is a program of tests, on the harness in support/.

enable_language(CXX)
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

add_dependencies(runtime_binding gantry)
target_compile_definitions(runtime_binding PRIVATE TEST_SHARED_LIBRARY="$<TARGET_FILE:gantry>")
add_dependencies(runtime_dlpack gantry)
target_compile_definitions(runtime_dlpack PRIVATE TEST_SHARED_LIBRARY="$<TARGET_FILE:gantry>")
target_compile_definitions(runtime_guest PRIVATE TEST_TOOLKIT_LIBRARIES="${CudaHeaders_LIBRARY_DIR}")
target_compile_definitions(runtime_graph_foreign PRIVATE TEST_TOOLKIT_LIBRARIES="${CudaHeaders_LIBRARY_DIR}")
target_compile_definitions(runtime_messages PRIVATE TEST_TOOLKIT_HEADERS="${CudaHeaders_INCLUDE_DIR}")
target_compile_options(runtime_arguments PRIVATE -Wpedantic)
target_compile_options(runtime_cplusplus PRIVATE -Wpedantic)

# What must not compile: each case is built as C and as C++, and must fail only when its fault is switched on.
foreach(language C CXX)
    foreach(fault NOTHING HOST_POINTER BARE_STRUCT WRONG_VALUE)
        set(name runtime/refused/${language}/${fault})
        string(REPLACE "XX" "++" dialect ${language})
        string(TOLOWER ${dialect} dialect)
        add_test(NAME ${name} COMMAND ${CMAKE_${language}_COMPILER} -x ${dialect} -std=${dialect}${CMAKE_${language}_STANDARD}
                 -Wall -Wextra -Wpedantic $<$<STREQUAL:${fault},NOTHING>:-Werror> -fsyntax-only -D${fault}
                 "-I$<JOIN:$<TARGET_PROPERTY:gantry,INTERFACE_INCLUDE_DIRECTORIES>,;-I>"
                 "${CMAKE_CURRENT_SOURCE_DIR}/inputs/refused.c" COMMAND_EXPAND_LISTS)
        set_tests_properties(${name} PROPERTIES LABELS runtime)
        if(NOT fault STREQUAL NOTHING)
            set_tests_properties(${name} PROPERTIES WILL_FAIL ON)
        endif()
    endforeach()
endforeach()

# A program that was built against a release's headers runs with today's shared library, and the two interfaces agree.
foreach(release 0.1.0)
    add_executable(runtime_built_for_${release} abi/inputs/program.c)
    target_include_directories(runtime_built_for_${release} BEFORE PRIVATE abi/inputs/${release})
    target_link_libraries(runtime_built_for_${release} PRIVATE gantry)
    add_test(NAME runtime/built_for_${release} COMMAND runtime_built_for_${release})
    set_tests_properties(runtime/built_for_${release} PROPERTIES LABELS runtime
                         ENVIRONMENT "GANTRY_DEVICE=emulator;GANTRY_CACHE_DIR=${PROJECT_BINARY_DIR}/kernel-cache")
    add_test(NAME runtime/abi_of_${release} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/abi/compare" ${release} $<TARGET_FILE:gantry>
             "${PROJECT_SOURCE_DIR}/runtime/include" "${PROJECT_SOURCE_DIR}/kernels/include")
    set_tests_properties(runtime/abi_of_${release} PROPERTIES LABELS slow SKIP_RETURN_CODE 77)
endforeach()

# Runs tests again with the emulator posing as another GPU, as SUITE/FILE/POSE.
function(gantry_add_posed_tests suite pose setting)
    foreach(name IN LISTS ARGN)
        add_test(NAME ${suite}/${name}/${pose} COMMAND ${suite}_${name})
        set_tests_properties(${suite}/${name}/${pose} PROPERTIES LABELS slow SKIP_RETURN_CODE 77 TIMEOUT 600
                             ENVIRONMENT "GANTRY_DEVICE=emulator;${setting}")
    endforeach()
endfunction()

# A lesser GPU uses the kernels that `make test` has compiled. An older one compiles its own, so it gets fewer tests.
gantry_add_posed_tests(runtime lesser GANTRY_EMULATOR_WITHOUT=all
    buffers counted_launches devices graph_conditionals graph_edges graph_foreign graph_nodes graph_optimisations
    graph_random graph_recording graph_variables loops maps shapes streams threads)
gantry_add_posed_tests(runtime older GANTRY_EMULATOR_ARCHITECTURE=70 counted_launches shapes)

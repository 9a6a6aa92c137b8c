# A library's documented examples, written by `gantrydoc test --export`. Each is a CTest test.
#
#     cmake -S . -B build && cmake --build build && ctest --test-dir build -j 8
#
# CTest then leaves the report in build/report.json. An example that doesn't compile fails its test, not the build.

cmake_minimum_required(VERSION 3.21)
project(DocumentedExamples LANGUAGES C)
include(tests.cmake)

set(GANTRYDOC_ROOT "" CACHE PATH "The library's checkout, if it is not where it was, seen from this folder")
option(GANTRYDOC_REQUIRE_GPU "Fail where there is no GPU, instead of falling back" OFF)
option(GANTRYDOC_PREBUILD "Compile the examples in the build, together; otherwise each test compiles its own" ON)
set(GANTRYDOC_JOBS 0 CACHE STRING "How many examples to compile at once; 0 means one for each core")
set(GANTRYDOC_C_COMPILER "" CACHE STRING "The C compiler for the examples, in place of the exported one")
set(GANTRYDOC_CXX_COMPILER "" CACHE STRING "The C++ compiler for the examples, in place of the exported one")
set(GANTRYDOC_CUDA_COMPILER "" CACHE STRING "The CUDA compiler for the examples, in place of the exported one")
set(GANTRYDOC_COMPILE_FLAGS "" CACHE STRING "A list of flags to put before the exported ones")
set(GANTRYDOC_LINK_FLAGS "" CACHE STRING "A list of linker flags to put before the exported ones")

if(GANTRYDOC_ROOT)
    set(root "${GANTRYDOC_ROOT}")
elseif(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${relative_root}${landmark}")
    get_filename_component(root "${CMAKE_CURRENT_SOURCE_DIR}/${relative_root}" ABSOLUTE)
else()
    set(root "${absolute_root}")
endif()
if(NOT EXISTS "${root}${landmark}")
    message(FATAL_ERROR "The library is not in ${root}. Set GANTRYDOC_ROOT to its checkout.")
endif()

file(GLOB runner_sources RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" runner/*.c)
add_executable(gantrydoc_runner main.c plan.c ${runner_sources})
target_compile_features(gantrydoc_runner PRIVATE c_std_11)
target_compile_definitions(gantrydoc_runner PRIVATE _GNU_SOURCE)
target_compile_options(gantrydoc_runner PRIVATE -O1)
target_link_libraries(gantrydoc_runner PRIVATE ${CMAKE_DL_LIBS})
# The expression keeps a generator with several configurations from adding a folder.
set_target_properties(gantrydoc_runner PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${CMAKE_CURRENT_BINARY_DIR}>")

set(options "--root=${root}" "--work=${CMAKE_CURRENT_BINARY_DIR}" "--jobs=${GANTRYDOC_JOBS}"
            "--c-compiler=${GANTRYDOC_C_COMPILER}" "--cxx-compiler=${GANTRYDOC_CXX_COMPILER}"
            "--cuda-compiler=${GANTRYDOC_CUDA_COMPILER}")
list(TRANSFORM GANTRYDOC_COMPILE_FLAGS PREPEND --compile-flag= OUTPUT_VARIABLE compile_flags)
list(TRANSFORM GANTRYDOC_LINK_FLAGS PREPEND --link-flag= OUTPUT_VARIABLE link_flags)
list(APPEND options ${compile_flags} ${link_flags})
# The toolkit is that of the machine which runs the examples.
find_package(CUDAToolkit QUIET)
if(CUDAToolkit_FOUND)
    list(TRANSFORM CUDAToolkit_INCLUDE_DIRS PREPEND --toolkit-folder= OUTPUT_VARIABLE toolkit_folders)
    list(TRANSFORM toolkit_folders APPEND /cccl OUTPUT_VARIABLE library_folders)
    list(APPEND options "--nvcc=${CUDAToolkit_NVCC_EXECUTABLE}" ${toolkit_folders} ${library_folders})
endif()
if(GANTRYDOC_REQUIRE_GPU)
    list(APPEND options --require-gpu)
endif()

if(GANTRYDOC_PREBUILD)
    add_custom_target(gantrydoc_examples ALL COMMAND gantrydoc_runner ${options} build USES_TERMINAL VERBATIM)
endif()
# Does what CTest would in one go, which starts the GPU's driver half as often.
add_custom_target(gantrydoc_run COMMAND gantrydoc_runner ${options} run USES_TERMINAL VERBATIM)

enable_testing()
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/CTestCustom.cmake"
     "set(CTEST_CUSTOM_POST_TEST \"./gantrydoc_runner --work=. report\")\n")

function(gantrydoc_add_example id place)
    add_test(NAME "${id}" COMMAND gantrydoc_runner ${options} run "${id}")
    set_tests_properties("${id}" PROPERTIES SKIP_RETURN_CODE 77 LABELS "example;${place}")
    if(place STREQUAL gpu)
        set_tests_properties("${id}" PROPERTIES RESOURCE_GROUPS gpus:1)
    endif()
endfunction()
gantrydoc_add_all_examples()

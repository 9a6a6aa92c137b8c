# The runtime's benchmarks. Each NAME.c or NAME.cu here is the program bench_NAME, which tools/bench runs on a GPU. The
# folder NAME, if there is one, has more of its sources.

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
    set(CMAKE_CUDA_ARCHITECTURES native)
endif()
enable_language(CUDA)
find_package(CUDAToolkit REQUIRED)

add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS *.c *.cu)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    file(GLOB parts CONFIGURE_DEPENDS "${name}/*.cu")
    add_executable(bench_${name} "${source}" ${parts})
    target_link_libraries(bench_${name} PRIVATE gantry_static CUDA::cuda_driver CUDA::nvrtc m)
    target_compile_definitions(bench_${name} PRIVATE TEST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    set_target_properties(bench_${name} PROPERTIES CUDA_STANDARD 17 RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
    add_dependencies(benchmarks bench_${name})
endforeach()

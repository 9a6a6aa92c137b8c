# Finds the CUDA toolkit's headers, which are all that libgantry needs to build. CMake's own FindCUDAToolkit insists on
# nvcc and the runtime library too.
#
# Defines the target CudaHeaders::CudaHeaders, CudaHeaders_INCLUDE_DIR, and CudaHeaders_LIBRARY_DIR, where NVRTC is.

find_program(CudaHeaders_NVCC nvcc)
if(CudaHeaders_NVCC)
    file(REAL_PATH "${CudaHeaders_NVCC}" nvcc)
    cmake_path(GET nvcc PARENT_PATH nvcc_folder)
    cmake_path(GET nvcc_folder PARENT_PATH nvcc_root)
endif()

find_path(CudaHeaders_INCLUDE_DIR nvrtc.h
    HINTS ${CUDAToolkit_ROOT} ENV CUDAToolkit_ROOT ENV CUDA_PATH ENV CUDA_HOME ${nvcc_root}
    PATHS /usr/local/cuda /opt/cuda
    PATH_SUFFIXES include targets/x86_64-linux/include targets/sbsa-linux/include)

if(EXISTS "${CudaHeaders_INCLUDE_DIR}/cuda.h")
    file(STRINGS "${CudaHeaders_INCLUDE_DIR}/cuda.h" version REGEX "^#define CUDA_VERSION [0-9]+")
    string(REGEX MATCH "[0-9]+" version "${version}")
    math(EXPR major "${version} / 1000")
    math(EXPR minor "${version} % 1000 / 10")
    set(CudaHeaders_VERSION "${major}.${minor}")
    find_library(CudaHeaders_NVRTC nvrtc HINTS "${CudaHeaders_INCLUDE_DIR}/.." PATH_SUFFIXES lib64 lib)
    if(CudaHeaders_NVRTC)
        cmake_path(GET CudaHeaders_NVRTC PARENT_PATH CudaHeaders_LIBRARY_DIR)
    endif()
endif()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(CudaHeaders
    REQUIRED_VARS CudaHeaders_INCLUDE_DIR CudaHeaders_VERSION VERSION_VAR CudaHeaders_VERSION
    REASON_FAILURE_MESSAGE "Set CUDA_PATH to the toolkit, or build gantrydoc alone with -DGANTRY_BUILD_RUNTIME=OFF.")

if(CudaHeaders_FOUND AND NOT CMAKE_SCRIPT_MODE_FILE AND NOT TARGET CudaHeaders::CudaHeaders)
    add_library(CudaHeaders::CudaHeaders INTERFACE IMPORTED)
    target_include_directories(CudaHeaders::CudaHeaders INTERFACE "${CudaHeaders_INCLUDE_DIR}")
endif()

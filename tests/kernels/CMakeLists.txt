# The suite of the algorithms and the device headers, on the runtime's harness.

gantry_add_runtime_tests(kernels)

add_executable(kernels_architectures slow/architectures.c)
target_link_libraries(kernels_architectures PRIVATE gantry_test_harness)
target_include_directories(kernels_architectures PRIVATE "${PROJECT_BINARY_DIR}/runtime/embedded")
add_test(NAME kernels/architectures COMMAND kernels_architectures)
set_tests_properties(kernels/architectures PROPERTIES LABELS slow TIMEOUT 900 COST 100)

gantry_add_posed_tests(kernels lesser GANTRY_EMULATOR_WITHOUT=all failures scan scratch)

# The suite of the algorithms and the device headers, on the runtime's harness.

gantry_add_runtime_tests(kernels)

/* The headers of the C++ library that kernels may include. */

#include "fixtures.h"

static void check_source(const char *define) {
    const char *const defines[] = {"T=1", "N=2", define, NULL};
    gantry_module *module = gantry_module_compile_file(gpu, TEST_SOURCE_DIR "/tests/runtime/inputs/standard_library.cu",
                                                       GANTRY_MODULE_OPTIONS(.defines = defines));
    if (!module)
        test_fail(__FILE__, __LINE__, "%s", gantry_last_error());
    CHECK_EQ(result_of(module, "run"), 321145);
    gantry_module_free(module);
}

TEST(kernels_have_limits_traits_pairs_and_arrays) {
    check_source(NULL);
}

TEST(they_have_them_under_the_names_of_libcudacxx_too) {
    check_source("LIBCUDACXX");
}

TEST(the_limits_of_an_unknown_type_are_refused) {
    const char *source = "#include <limits>\nstruct own {};\nown most = std::numeric_limits<own>::max();";
    CHECK_NULL(gantry_module_compile(gpu, source, NULL), GANTRY_ERROR_COMPILE, "doesn't know this type");
}

/* Installed libraries, documented with no settings. */
#include "support/sandbox.h"

#include <string.h>

static const json_t *document(Sandbox *sandbox, const char *path) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_test_skip(arena_printf(sandbox->arena, "%s is not installed", path));
        return NULL;
    }
    sandbox_run(sandbox, "build '%s' -o site --format json", path);
    assert_status(sandbox, 0);
    /* Thrust ships one file that no header includes and that no compiler accepts: it defines members of an alias. */
    g_autoptr(GRegex) of_dead_file = g_regex_new("^.*/system/cpp/detail/vector\\.inl:.*$", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *warnings = g_regex_replace_literal(of_dead_file, sandbox->err, -1, 0, "", 0, NULL);
    assert_lacks(warnings, "[parse]");
    return sandbox_json(sandbox, "site/api.json");
}

static const char *in_toolkit(Sandbox *sandbox, const char *path) {
    return arena_printf(sandbox->arena, "%s/include/%s",
                        g_getenv("CUDA_PATH") ? g_getenv("CUDA_PATH") : "/usr/local/cuda", path);
}

static void assert_member(const json_t *api, const char *name, const char *parent) {
    const json_t *symbol = api_symbol(api, name);
    g_assert_nonnull(symbol);
    g_assert_cmpstr(api_text(symbol, "parent"), ==, parent);
    g_assert_nonnull(api_text(symbol, "brief"));
}

static void test_cuda_driver(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    const json_t *api = document(sandbox, in_toolkit(sandbox, "cuda.h"));
    if (!api)
        return;
    assert_member(api, "cuGraphAddKernelNode", "CUgraph");
    g_autofree char *uses = json_dumps(json_object_get(api_symbol(api, "CUDA_KERNEL_NODE_PARAMS_v2"), "uses"), 0);
    assert_has(uses, "\"cuGraphAddKernelNode\"");
    assert_has(uses, "\"cuGraphKernelNodeGetParams\"");
    assert_has(uses, "\"cuGraphKernelNodeSetParams\"");
    assert_has(uses, "\"cuGraphExecKernelNodeSetParams\"");
}

static void test_libgit2(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    const json_t *api = document(sandbox, "/usr/include/git2");
    if (!api)
        return;
    assert_member(api, "git_tree_lookup", "git_tree");
    assert_member(api, "git_branch_name", "git_reference");
}

static void test_eigen(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    const json_t *api = document(sandbox, "/usr/include/eigen3/Eigen/Core");
    if (!api)
        return;
    assert_member(api, "Eigen::Matrix", "Eigen");
    assert_member(api, "Eigen::DenseBase::transpose", "Eigen.DenseBase");
    assert_member(api, "Eigen::MatrixBase::cwiseAbs", "Eigen.MatrixBase");
    const json_t *matrix = api_symbol(api, "Eigen::Matrix");
    g_autofree char *ancestors = json_dumps(json_object_get(matrix, "ancestors"), 0);
    assert_has(ancestors, "{\"id\": \"Eigen.MatrixBase\"}, {\"id\": \"Eigen.DenseBase\"}");
    assert_lacks(ancestors, "ArrayBase");
    g_assert_cmpstr(api_text(matrix, "header"), ==, "Eigen/Core");
    assert_has(api_text(matrix, "signature"), "int _MaxRows = _Rows");
}

static void test_cub(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    const json_t *api = document(sandbox, in_toolkit(sandbox, "cccl/cub"));
    if (!api)
        return;
    assert_member(api, "cub::BlockReduce", "cub");
    assert_member(api, "cub::BlockReduce::Sum", "cub.BlockReduce");
    g_assert_cmpstr(
        json_string_value(json_array_get(json_object_get(api_symbol(api, "cub::BlockReduce::Sum"), "spaces"), 0)), ==,
        "device");
}

static void test_thrust(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    const json_t *api = document(sandbox, in_toolkit(sandbox, "cccl/thrust"));
    if (!api)
        return;
    assert_member(api, "thrust::device_vector", "thrust");
    assert_member(api, "thrust::device_vector::push_back", "thrust.device_vector");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/libraries/cuda_driver", test_cuda_driver);
    g_test_add_func("/libraries/libgit2", test_libgit2);
    g_test_add_func("/libraries/eigen", test_eigen);
    g_test_add_func("/libraries/cub", test_cub);
    g_test_add_func("/libraries/thrust", test_thrust);
    return g_test_run();
}

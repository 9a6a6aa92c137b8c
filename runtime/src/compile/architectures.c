/* Reads "all", or a list such as "75,sm_90". */
#include "architectures.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool contains(const int *list, size_t count, long wanted) {
    for (size_t i = 0; i < count; i++)
        if (list[i] == wanted)
            return true;
    return false;
}

static gantry_status fail_as_unknown(const char *setting, const int *known, size_t known_count) {
    gantry_fail(
        GANTRY_ERROR_ARGUMENT,
        "GANTRY_CHECK_ARCHITECTURES is \"%s\", but must be \"all\" or some of those that the installed NVRTC knows: ",
        setting);
    for (size_t i = 0; i < known_count; i++)
        gt_error_append("%s%d", i ? "," : "", known[i]);
    return GANTRY_ERROR_ARGUMENT;
}

gantry_status gt_architectures_to_check(int architectures[GT_MAX_ARCHITECTURES], size_t *count) {
    static const char separators[] = ",; ";
    const char *setting = getenv("GANTRY_CHECK_ARCHITECTURES");
    *count = 0;
    if (!setting || !*setting)
        return GANTRY_OK;
    int known[GT_MAX_ARCHITECTURES];
    size_t known_count = gt_nvrtc_architectures(known);
    if (known_count == 0)
        return gantry_fail(GANTRY_ERROR_UNSUPPORTED,
                           "GANTRY_CHECK_ARCHITECTURES needs NVRTC, which was not found or doesn't load. Set CUDA_PATH "
                           "to the toolkit or GANTRY_NVRTC to libnvrtc.so.");
    if (strcasecmp(setting, "all") == 0) {
        memcpy(architectures, known, known_count * sizeof *known);
        *count = known_count;
        return GANTRY_OK;
    }
    for (const char *word = setting + strspn(setting, separators); *word;) {
        char *end;
        long architecture = strtol(strncasecmp(word, "sm_", 3) == 0 ? word + 3 : word, &end, 10);
        if (!contains(known, known_count, architecture) || (*end && !strchr(separators, *end)))
            return fail_as_unknown(setting, known, known_count);
        if (!contains(architectures, *count, architecture))
            architectures[(*count)++] = (int)architecture;
        word = end + strspn(end, separators);
    }
    return GANTRY_OK;
}

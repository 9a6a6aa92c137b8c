/* The HTML writer keeps text as text, and addresses harmless. */

#include "output/html/writer.h"

#include <string.h>

static void assert_finishes_as(Html *out, const char *expected) {
    g_autoptr(GString) page = html_finish(out);
    g_assert_cmpstr(page->str + strlen("<!doctype html>\n"), ==, expected);
}

static void text_and_attributes_are_escaped(void) {
    Html out = html_start("index.html");
    html_open(&out, TAG_SPAN, "\" onclick=\"x");
    html_text(&out, "<b>&amp;</b>");
    html_close(&out, TAG_SPAN);
    assert_finishes_as(&out, "<span class=\"&quot; onclick=&quot;x\">&lt;b&gt;&amp;amp;&lt;/b&gt;</span>");
}

static void addresses_are_relative_and_harmless(void) {
    static const char *const addresses[][2] = {
        {"geo/shape/Circle.html#area", "#area"},
        {"geo/shape/Circle.html", "Circle.html"},
        {"geo/Grid.html", "../Grid.html"},
        {"geometry/index.html", "../../geometry/index.html"},
        {"#top", "#top"},
        {"/other/index.html", "/other/index.html"},
        {"images/a b.png", "../../images/a%20b.png"},
        {"HTTPS://example.invalid/?a&b=\"", "HTTPS://example.invalid/?a&amp;b=&quot;"},
        {"javascript:x", "../../javascript%3Ax"},
        {"geo/shape/javascript:x", "javascript%3Ax"},
        {"geo/shape///example.invalid", "example.invalid"},
        {"//example.invalid", "/example.invalid"},
        {"/\\example.invalid", "/%5Cexample.invalid"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(addresses); i++) {
        Html out = html_start("geo/shape/Circle.html");
        html_link(&out, addresses[i][0], "x");
        g_autofree char *expected = g_strdup_printf("<a href=\"%s\">x</a>", addresses[i][1]);
        assert_finishes_as(&out, expected);
    }
}

static void links_do_not_nest_and_ids_do_not_repeat(void) {
    Html out = html_start("index.html");
    html_open_link(&out, "outer.html", NULL);
    html_id(&out, "one");
    html_open_link(&out, "inner.html", NULL);
    html_id(&out, "one");
    html_close_link(&out);
    html_close_link(&out);
    assert_finishes_as(&out, "<a href=\"outer.html\" id=\"one\"><span></span></a>");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/html_writer/text_and_attributes_are_escaped", text_and_attributes_are_escaped);
    g_test_add_func("/html_writer/addresses_are_relative_and_harmless", addresses_are_relative_and_harmless);
    g_test_add_func("/html_writer/links_do_not_nest_and_ids_do_not_repeat", links_do_not_nest_and_ids_do_not_repeat);
    return g_test_run();
}

/** @defgroup group <script>window.injected = 'group title'</script>
 *  @{ */

/**
 * A brief </script><script>window.injected = 'brief'</script> <img src=x onerror="window.injected = 'image'">.
 *
 * [link](javascript:window.injected='link') [spaced](<  JaVa&#9;Script:window.injected='spaced'>)
 * <a href="javascript:window.injected='anchor'" onclick="window.injected='click'">anchor</a>
 * [data](data:text/html,hello) [host](//example.invalid/page) <b onmouseover="window.injected='bold'">bold</b>
 * ![remote](https://example.invalid/pixel.png) <iframe src="https://example.invalid/"></iframe>
 * \f$ \href{javascript:window.injected='formula'}{x} \f$
 *
 * @par <script>window.injected = 'par'</script>
 * @param text "><script>window.injected = 'parameter'</script>
 *
 * ```cpp
 * const char *text = "\"></code></pre><script>window.injected = 'example'</script>";
 * ```
 */
void greet(const char *text = "<script>window.injected = 'default'</script>");

/** @} */

/** A name with markup's characters in it. */
template <char C> struct script {};
/** Another. */
template <> struct script<'"'> {
    /** And another. */
    bool operator<(script) const;
};

[[deprecated("<script>window.injected = 'reason'</script>")]] void old();

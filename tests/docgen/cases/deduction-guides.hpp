namespace post {
/// A sealed letter.
template <class Text> struct Letter {
    /// Seals the text.
    explicit Letter(Text text);
    /// Reads it, however the letter is held.
    template <class Self> auto &&text(this Self &&self);
};

/// Makes a literal a pointer.
Letter(const char *) -> Letter<const char *>;

/// Takes the type of the first page.
template <class Page> requires(sizeof(Page) > 1) explicit Letter(Page *pages, int count) -> Letter<Page *>;

template <class Page> Letter(Page, Page) -> Letter<Page>;
} // namespace post

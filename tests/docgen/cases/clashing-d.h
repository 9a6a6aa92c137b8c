struct unclosed {
    int field;

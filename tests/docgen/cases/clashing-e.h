/** Of the fifth. */
int fifth(void);

/** Of the third. */
int third(void);

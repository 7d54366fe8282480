void use_thimble(void) {}

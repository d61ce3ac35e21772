// libmd, loaded on first use.
#pragma once
#include <stdbool.h>

enum { segue_md5_size = 33 };

/// Writes a text's MD5 in lower-case hexadecimal digits and a null, which take `segue_md5_size`
/// bytes. Gives false if libmd is not installed.
bool segue_md5(const char *text, char *digits);

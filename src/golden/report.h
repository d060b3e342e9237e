// Reports of a run's checks, for people and for CI.
#pragma once

#include "golden/check.h"

// Writes index.html, which holds its own pictures and needs no network, and junit.xml.
bool report_write(const char *folder, const Check *checks, size_t count, Failure *failure);

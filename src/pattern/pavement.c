#include "pattern/pavement.h"

const char *pavement_fault(const Pavement *pavement) {
    (void)pavement;
    return "pavements are not built yet";
}

double pavement_value(const Pavement *pavement, double x, double z) {
    (void)pavement, (void)x, (void)z;
    return 0;
}

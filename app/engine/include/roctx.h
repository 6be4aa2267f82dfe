// Where older releases of ROCm kept it.
#include <roctracer/roctx.h>

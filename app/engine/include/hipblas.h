// Where releases before ROCm 5.2 kept it.
#include <hipblas/hipblas.h>

void scale(const double* in, double* out, double factor, int n) {
    for (int i = 0; i < n; ++i) out[i] = factor * in[i];
}

// Prices European options. Neighbouring threads take
// neighbouring options, then all stride on by the grid.
#define ROOT_HALF 0.70710678f

extern "C" __global__ void price(
    const float* spot, const float* strike,
    const float* years, float* call, float* put,
    float r, float sigma, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  for (; i < n; i += gridDim.x * blockDim.x) {
    float S = spot[i];
    float K = strike[i];
    float T = years[i];
    float spread = sigma * sqrtf(T);
    float drift = (r + 0.5f * sigma * sigma) * T;
    float d1 = (logf(S / K) + drift) / spread;
    float d2 = d1 - spread;
    float n1 = 0.5f + 0.5f * erff(d1 * ROOT_HALF);
    float n2 = 0.5f + 0.5f * erff(d2 * ROOT_HALF);
    float discount = expf(-r * T);
    float c = S * n1 - K * discount * n2;
    call[i] = c;
    put[i] = c - S + K * discount;
  }
}

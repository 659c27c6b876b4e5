// Exclusive prefix sum, two elements a thread. Sums climb a
// tree; the root is cleared; each node then hands down the
// sum of everything to its left.
// blockDim.x is a power of two; s holds 2 * blockDim.x ints.
extern "C" __global__ void scan(
    const int* in, int* out, int* totals, int n) {
  extern __shared__ int s[];
  int t = threadIdx.x, half = blockDim.x, size = 2 * half;
  int a = blockIdx.x * size + t, b = a + half;
  s[t] = a < n ? in[a] : 0;
  s[t + half] = b < n ? in[b] : 0;

  for (int stride = 1; stride < size; stride *= 2) {
    __syncthreads();
    int i = 2 * stride * (t + 1) - 1;
    if (i < size) s[i] += s[i - stride];
  }
  __syncthreads();
  if (t == 0) {
    if (totals) totals[blockIdx.x] = s[size - 1];
    s[size - 1] = 0;
  }
  for (int stride = half; stride > 0; stride /= 2) {
    __syncthreads();
    int i = 2 * stride * (t + 1) - 1;
    if (i < size) {
      int left = s[i - stride], parent = s[i];
      s[i - stride] = parent;
      s[i] = parent + left;
    }
  }
  __syncthreads();

  if (a < n) out[a] = s[t];
  if (b < n) out[b] = s[t + half];
}

// sums is the exclusive scan of the blocks' totals.
extern "C" __global__ void fix_up(
    int* out, const int* sums, int n) {
  int before = sums[blockIdx.x];
  int a = blockIdx.x * 2 * blockDim.x + threadIdx.x;
  int b = a + blockDim.x;
  if (a < n) out[a] += before;
  if (b < n) out[b] += before;
}

// Sums a block's elements into out[blockIdx.x]. Lanes trade
// in pairs, so every lane of a warp ends with its total.
// blockDim.x is a multiple of 32.
#define ALL 0xffffffff

extern "C" __global__ void reduce(
    const int* in, int* out, int n) {
  __shared__ int totals[32];
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  int i = blockIdx.x * blockDim.x + threadIdx.x;

  int v = i < n ? in[i] : 0;
  for (int d = 1; d < 32; d *= 2)
    v += __shfl_xor_sync(ALL, v, d);
  if (lane == 0) totals[warp] = v;
  __syncthreads();
  if (warp > 0) return;

  int warps = blockDim.x / 32;
  int sum = lane < warps ? totals[lane] : 0;
  for (int d = 1; d < warps; d *= 2)
    sum += __shfl_xor_sync(ALL, sum, d);
  if (lane == 0) out[blockIdx.x] = sum;
}

// Race-free kernels that use what the lessons' kernels do not.

// Loops of different lengths, a switch, and early ways out.
extern "C" __global__ void diverge(const int* in, int* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int steps = 0;
  for (unsigned v = in[i] & 63; v > 1 && steps < 12; ++steps) {
    if (v == 10) break;
    v = v % 2 ? 3 * v + 1 : v / 2;
  }
  switch (i % 3) {
    case 0: out[i] = steps; break;
    case 1: out[i] = in[n - 1 - i] / (steps + 1); break;
    default:
      if (steps > 5) out[i] = -steps;
  }
}

// Threads that have left are not waited for.
extern "C" __global__ void leave_early(const int* in, int* out, int n) {
  __shared__ int s[128];
  int t = threadIdx.x;
  if (t >= n) return;
  s[t] = in[t];
  __syncthreads();
  int v = s[n - 1 - t];
  out[t] = v + __syncthreads_count(v > 0) + __popc(__ballot_sync(~0u, v & 1));
}

// The two halves of each warp shuffle on their own.
extern "C" __global__ void halves(const int* in, int* out, int n) {
  int t = threadIdx.x, v = in[t % n];
  if (t & 16) {
    v += __shfl_xor_sync(0xffff0000, v, 3);
  } else {
    v = __any_sync(0x0000ffff, v > 40) ? v * v : in[0];
  }
  __syncwarp();
  out[t] = __shfl_up_sync(~0u, v, 5);
}

// Static and extern shared memory together, in a grid and blocks of three dimensions.
extern "C" __global__ void transpose(const short* in, short* out, int width, int height) {
  __shared__ short tile[2][8][9];
  extern __shared__ signed char signs[];
  int z = threadIdx.z, plane = (blockIdx.z * blockDim.z + z) * width * height;
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  int t = (z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  bool inside = x < width && y < height;
  tile[z][threadIdx.x][threadIdx.y] = inside ? in[plane + y * width + x] : 0;
  signs[t] = t % 3 - 1;
  __syncthreads();
  if (inside) out[plane + x * height + y] = tile[z][threadIdx.x][threadIdx.y] * signs[t / 2];
}

__constant__ int weights[5] = {3, -1, 4, -1, 5};
__device__ long long offsets[3] = {1ll << 40, -2, 7};

struct Job {
  char step;
  const int* in;
  int picks[3];
  long long* out;
};

__device__ __noinline__ int pick(const int* from, int i) { return from[i % 8] * weights[i % 5]; }

// One function reads local, shared and global memory through generic addresses.
extern "C" __global__ void spaces(Job job, int n) {
  __shared__ int s[64];
  int t = threadIdx.x, own[8];
  for (int k = 0; k < 8; ++k) own[k] = job.in[(t + k * job.step) % n];
  s[t] = own[t % 8];
  __syncthreads();
  const int* from = t % 3 == 0 ? own : t % 3 == 1 ? s : job.in;
  job.out[t] = pick(from, t + job.picks[t % 3]) + offsets[t % 3];
}

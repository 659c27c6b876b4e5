// Kernels whose traces depend on the order of threads, or on what memory holds.

extern "C" __global__ void tickets(int* next, int* taken) {
  taken[blockIdx.x * blockDim.x + threadIdx.x] = atomicAdd(next, 1);
}

extern "C" __global__ void locked(int* lock, volatile int* total) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  __threadfence();
  *total = *total + 1;
  __threadfence();
  atomicExch(lock, 0);
}

// orders[0] chooses what to do, and orders[1] how far.
extern "C" __global__ void obey(const int* orders, volatile int* out) {
  __shared__ volatile int s[32];
  int t = threadIdx.x, far = orders[1];
  s[t] = t;
  if (orders[0] == 1) out[t + far] = 1;
  if (orders[0] == 2) out[t] = s[t + far];
  if (orders[0] == 3) out[t] = *(volatile int*)((volatile char*)out + far);
  if (orders[0] == 4 && far != 0) __trap();
  if (orders[0] == 5) {
    for (int i = 0; i < far; ++i) out[t] = out[t] + 1;
  }
  if (orders[0] == 6) {
    while (out[t] != far) {
    }
  }
}

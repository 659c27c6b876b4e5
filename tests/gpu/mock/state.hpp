// What a test tells the mock driver, and what it learns from it.
#pragma once

#include <cuda.h>

struct MockState {
  int version = 13'000;
  CUresult init = CUDA_SUCCESS;
  int devices = 1;
  int architecture = 75;
  CUresult launch = CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES;  // it can run nothing

  int calls = 0;
  int handles = 0;  // made and not yet released
  int allocations = 0;
  int modules = 0;
};

// Breadth-first search, one thread a node. The host launches
// expand, then advance, until a level finds nothing new.
struct Node {
  int first, count;  // its stretch of edges[]
};

// Reads visited and never writes it, so all threads of the
// launch agree on which nodes are new.
extern "C" __global__ void expand(
    const Node* nodes, const int* edges, bool* frontier,
    const bool* visited, bool* found, int* level, int n) {
  int u = blockIdx.x * blockDim.x + threadIdx.x;
  if (u >= n || !frontier[u]) return;
  frontier[u] = false;
  Node node = nodes[u];
#pragma unroll 1
  for (int e = 0; e < node.count; ++e) {
    int v = edges[node.first + e];
    if (visited[v]) continue;
    level[v] = level[u] + 1;
    found[v] = true;
  }
}

// What was found becomes the next frontier.
extern "C" __global__ void advance(
    bool* frontier, bool* visited, bool* found,
    bool* again, int n) {
  int v = blockIdx.x * blockDim.x + threadIdx.x;
  if (v >= n || !found[v]) return;
  found[v] = false;
  frontier[v] = true;
  visited[v] = true;
  *again = true;
}

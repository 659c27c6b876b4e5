// Matrix Market, DIMACS and Rodinia. Their counts are checked against the rows that follow, and
// nothing is allocated on a count's word until all those rows have been read.
#include <algorithm>

#include "base/text.hpp"
#include "input/edges.hpp"
#include "input/formats.hpp"
#include "input/words.hpp"

namespace warpwalk::input {
namespace {

// The rows of one file, and what goes wrong in all three formats.
struct Reader {
  Rows rows;
  Row row;

  [[nodiscard]] Place here() const { return rows.place(row); }
  [[nodiscard]] std::string word(size_t i) const {
    return i < row.cells.size() ? lower_case(row.cells[i]) : "";
  }

  [[nodiscard]] Result<> expect(size_t fewest, size_t most, std::string_view form) const {
    if (row.cells.size() >= fewest && row.cells.size() <= most) return {};
    return fail_at(here(), "expected {}, but found {}", form, row.quoted());
  }

  [[nodiscard]] Result<uint64_t> number(size_t i) const {
    if (const auto value = whole_number(row.cells[i])) return *value;
    return fail_at(here(), "'{}' is not a whole number from 0 to 2^64 - 1", excerpt(row.cells[i]));
  }

  [[nodiscard]] Result<int> node_count(size_t i) const {
    const uint64_t nodes = TRY(number(i));
    if (nodes == 0) return fail_at(here(), "the graph has no nodes");
    if (nodes > most_nodes) return too_many_nodes(here(), nodes);
    return static_cast<int>(nodes);
  }

  [[nodiscard]] Result<int32_t> node(size_t i, int nodes, uint64_t lowest) const {
    const uint64_t id = TRY(number(i));
    if (id >= lowest && id - lowest < static_cast<uint64_t>(nodes)) {
      return static_cast<int32_t>(id - lowest);
    }
    return fail_at(here(), "node {} is out of range: this file's nodes are {} to {}", id, lowest,
                   lowest + nodes - 1);
  }

  Result<> advance_to(std::string_view what) {
    if (TRY(rows.next_data(row))) return {};
    return fail_at(here(), "the file is cut short: it ends before {}", what);
  }

  [[nodiscard]] Result<> check_count(size_t found, uint64_t claimed, const Place& claim) const {
    if (found == claimed) return {};
    return fail_at(claim, "this line promises {}, but the file has {}{}", counted(claimed, "edge"),
                   with_commas(found), found < claimed ? "; is it cut short?" : "");
  }
};

Graph numbered_from_one(Graph graph) {
  graph.names.reserve(graph.nodes());
  for (int node = 1; node <= graph.nodes(); ++node) graph.names.push_back(std::to_string(node));
  return graph;
}

struct Banner {
  size_t cells = 0;  // in each entry
  bool directed = false;
};

Result<Banner> read_banner(Reader& in) {
  constexpr std::string_view form = "'%%MatrixMarket matrix coordinate FIELD SYMMETRY'";
  while (!in.word(0).ends_with("matrixmarket")) {
    if (!TRY(in.rows.next(in.row))) return fail_at(in.rows.place({}), "it has no line {}", form);
  }
  TRY(in.expect(5, 5, form));
  const auto choose = [&](size_t i, std::string_view what,
                          const std::vector<std::string>& choices) -> Result<std::string> {
    if (std::ranges::contains(choices, in.word(i))) return in.word(i);
    return fail_at(in.here(), "{}", unknown_choice(what, in.word(i), choices));
  };
  TRY(choose(1, "object", {"matrix"}));
  if (in.word(2) != "coordinate") {
    return fail_at(in.here(), "a graph needs the format 'coordinate', not '{}'", in.word(2));
  }
  const auto field = TRY(choose(3, "field", {"pattern", "integer", "real", "double", "complex"}));
  const auto symmetry =
      TRY(choose(4, "symmetry", {"general", "symmetric", "skew-symmetric", "hermitian"}));
  return Banner{field == "pattern" ? 2U : field == "complex" ? 4U : 3U, symmetry == "general"};
}

}  // namespace

Result<Graph> read_matrix_market(Rows rows) {
  Reader in{std::move(rows)};
  const Banner banner = TRY(read_banner(in));
  TRY(in.advance_to("the size of the matrix"));
  TRY(in.expect(3, 3, "'ROWS COLUMNS ENTRIES'"));
  const int nodes = TRY(in.node_count(0));
  if (TRY(in.node_count(1)) != nodes) {
    return fail_at(in.here(), "the matrix is {} by {}; a graph's is square", nodes, in.word(1));
  }
  const uint64_t claimed = TRY(in.number(2));
  const Place claim = in.here();

  std::vector<Edge> edges;
  while (TRY(in.rows.next_data(in.row))) {
    TRY(in.expect(banner.cells, std::max<size_t>(banner.cells, 3),
                  banner.cells == 2 ? "'ROW COLUMN'" : "'ROW COLUMN VALUE'"));
    const int32_t from = TRY(in.node(0, nodes, 1));
    edges.push_back({from, TRY(in.node(1, nodes, 1))});
  }
  TRY(in.check_count(edges.size(), claimed, claim));
  return numbered_from_one(graph_of(nodes, edges, banner.directed));
}

Result<Graph> read_dimacs(Rows rows) {
  Reader in{std::move(rows)};
  while (in.word(0) != "p") {
    TRY(in.advance_to("the line 'p sp NODES ARCS'"));
    if ((in.word(0) == "a" || in.word(0) == "e") && all_digits(in.word(1))) {
      return fail_at(in.here(), "an edge comes before the line 'p sp NODES ARCS'");
    }
  }
  TRY(in.expect(4, 4, "'p sp NODES ARCS'"));
  const int nodes = TRY(in.node_count(2));
  const uint64_t claimed = TRY(in.number(3));
  const Place claim = in.here();

  std::vector<Edge> edges;
  size_t found = 0;
  while (TRY(in.rows.next_data(in.row))) {
    const std::string kind = in.word(0);
    if (kind == "c") continue;
    if (kind != "a" && kind != "e") {
      return fail_at(in.here(), "expected a line that starts with a, e or c, but found {}",
                     in.row.quoted());
    }
    TRY(in.expect(3, 4, "'a FROM TO WEIGHT'"));
    const int32_t from = TRY(in.node(1, nodes, 1));
    const int32_t to = TRY(in.node(2, nodes, 1));
    edges.push_back({from, to});
    if (kind == "e") edges.push_back({to, from});
    ++found;
  }
  TRY(in.check_count(found, claimed, claim));
  return numbered_from_one(graph_of(nodes, edges, true));
}

// The count of nodes; each node's first edge and degree; a source; the count of edges; the edges.
Result<Graph> read_rodinia(Rows rows) {
  Reader in{std::move(rows)};
  while (!looks_numeric(in.word(0))) TRY(in.advance_to("the number of nodes"));
  const int nodes = TRY(in.node_count(0));
  const auto step = [&](size_t fewest, size_t most, std::string_view what) -> Result<> {
    TRY(in.advance_to(what));
    return in.expect(fewest, most, what);
  };

  std::vector<int32_t> degrees;
  uint64_t total = 0;
  while (std::ssize(degrees) < nodes) {
    TRY(step(2, 2, "a node's first edge and degree (a lone first number starts a Rodinia file)"));
    if (TRY(in.number(0)) != total) {
      return fail_at(in.here(),
                     "in a Rodinia file, node {}'s edges would start at {}, not {}; if this is an "
                     "edge list, remove the count above it",
                     degrees.size(), total, in.word(0));
    }
    const uint64_t degree = TRY(in.number(1));
    if (degree > INT32_MAX) return fail_at(in.here(), "a degree of {} is too large", degree);
    degrees.push_back(static_cast<int32_t>(degree));
    total += degree;
  }
  TRY(step(1, 1, "the source node"));
  TRY(in.node(0, nodes, 0));
  TRY(step(1, 1, "the number of edges"));
  if (TRY(in.number(0)) != total) {
    return fail_at(in.here(), "{} edges, but the degrees add up to {}", in.word(0), total);
  }
  const Place claim = in.here();

  std::vector<Edge> edges;
  int32_t from = 0;
  while (TRY(in.rows.next_data(in.row))) {
    TRY(in.expect(2, 2, "an edge's node and weight"));
    while (from < nodes && degrees[from]-- == 0) ++from;
    edges.push_back({from, TRY(in.node(0, nodes, 0))});
  }
  TRY(in.check_count(edges.size(), total, claim));
  return graph_of(nodes, edges, true);
}

}  // namespace warpwalk::input

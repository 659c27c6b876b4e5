#include "input/graph.hpp"

#include <algorithm>
#include <cmath>

#include "input/plane.hpp"
#include "input/scratch_file.hpp"

namespace warpwalk::input {
namespace {

using Ints = std::vector<int>;

Ints levels(const Graph& graph) {
  Ints level(graph.nodes(), -1);
  Ints queue = {0};
  level[0] = 0;
  for (size_t next = 0; next < queue.size(); ++next) {
    const int from = queue[next];
    for (int e = graph.first[from]; e < graph.first[from + 1]; ++e) {
      if (level[graph.edges[e]] >= 0) continue;
      level[graph.edges[e]] = level[from] + 1;
      queue.push_back(graph.edges[e]);
    }
  }
  return level;
}

Result<Graph> saved(std::string_view text, bool directed = false) {
  return read_graph(ScratchFile("graph.txt", text).path, directed);
}

// In heights of the stage.
float closest_pair(const std::vector<Point>& places) {
  float closest = 1;
  for (size_t a = 0; a < places.size(); ++a) {
    for (size_t b = 0; b < a; ++b) {
      closest = std::min(closest, std::hypot(stage_aspect * (places[a].x - places[b].x),
                                             places[a].y - places[b].y));
    }
  }
  return closest;
}

TEST(GraphFiles, OneGraphSavedSixWays) {
  for (const char* name : {"names-cr.csv", "repeats.gr", "rodinia.txt", "sparse-ids.txt",
                           "spreadsheet.csv", "symmetric.mtx"}) {
    const auto graph = read_graph(say("{}/input/small-{}", TEST_FOLDER, name), false);
    ASSERT_TRUE(graph) << graph.error().text();
    EXPECT_EQ(levels(*graph), (Ints{0, 1, 1, 2, 3, -1, -1})) << name;
  }
}

TEST(GraphFiles, TakesTablesAsPeopleSaveThem) {
  for (const char* text :
       {"0 1\n1 2\n", "0,1\r\n1,2\r\n", "My graph\n\nfrom;to\n0;1\n;\n1;2", "0 1 0.5\n1 2 2\n",
        "0 1 {'weight': 2}\n1 2 {}\n", "\"a\",\"b\"\n\"b\",\"c\"\n",
        "w\tsrc\tdst\n9\t0\t1\n9\t1\t2", "from,to\nAnn,Bob\nbob ,Cy\n", "1 2\n0 1\n1 0\n",
        "0.0,1.0\n1.0,2.0\n"}) {
    const auto graph = saved(text);
    ASSERT_TRUE(graph) << graph.error().text();
    EXPECT_EQ(graph->first, (Ints{0, 1, 3, 4})) << text;
    EXPECT_EQ(graph->edges, (Ints{1, 0, 2, 1})) << text;
  }
}

TEST(GraphFiles, NumbersIdsRisingAndNamesAsTheyCome) {
  using Names = std::vector<std::string>;
  EXPECT_EQ(saved("100 9\n9 20\n").value().names, (Names{"9", "20", "100"}));
  EXPECT_EQ(saved("from,to\nZoe,Al\nAl,Mo\n").value().names, (Names{"Zoe", "Al", "Mo"}));
  EXPECT_EQ(saved("0 1\n").value().names, Names{});
}

TEST(GraphFiles, OnlyTablesHeedTheDirectedFlag) {
  EXPECT_EQ(levels(saved("1 0\n1 2\n", true).value()), (Ints{0, -1, -1}));
  EXPECT_EQ(levels(saved("p sp 2 1\na 2 1 5\n", false).value()), (Ints{0, -1}));
}

TEST(GraphFiles, NamesTheLineAndCauseOfEachFault) {
  const std::tuple<const char*, int, const char*> cases[] = {
      {"0 1\n2\n", 2, "an edge needs two nodes"},
      {"0 1\n1 2\n2 -3\n", 3, "'-3' is not a node's id"},
      {"0,1,0\n1,0,1\n0,1,0\n", 1, "adjacency matrix"},
      {"from,to\n\"Ann,Bob\n", 2, "a quote is never closed"},
      {"who,whom\nAnn,Bob\nBob,Cy\n", 1, "may be a header or an edge"},
      {"from,to\nAnn,Bob\nBob.,Cy\n", 3, "'Bob.' may be the 'Bob' of line 2"},
      {"0\n1\n2\n", 1, "an edge needs two nodes"},
      {"p sp 2 2\na 1 2 1\n", 1, "cut short"},
      {"p sp 2 1\na 1 3 1\n", 2, "node 3 is out of range"},
      {"p sp 99999999999 0\n", 1, "more than the limit"},
      {"%%MatrixMarket matrix coordinate pattern general\n2 3 0\n", 2, "square"},
      {"", 0, "no edges"}};
  for (const auto& [text, line, cause] : cases) {
    const auto graph = saved(text);
    ASSERT_FALSE(graph) << text;
    EXPECT_TRUE(graph.error().place.file.ends_with("graph.txt"));
    EXPECT_EQ(graph.error().place.line, line) << text;
    EXPECT_TRUE(graph.error().message.contains(cause)) << graph.error().message;
  }
}

TEST(BuiltinGraphs, KarateHasItsKnownFrontiers) {
  const Graph karate = builtin_graph("karate", 0).value();
  EXPECT_EQ(karate.edges.size(), 2 * 78U);
  Ints frontiers(4);
  for (int level : levels(karate)) ++frontiers.at(level);
  EXPECT_EQ(frontiers, (Ints{1, 16, 9, 8}));
}

TEST(BuiltinGraphs, SizedOnesAreConnectedAtEverySize) {
  for (const BuiltinGraph& builtin : builtin_graphs()) {
    for (int nodes = 1; builtin.sized && nodes < 300; ++nodes) {
      const Graph graph = builtin_graph(builtin.name, nodes).value();
      ASSERT_EQ(graph.nodes(), nodes);
      EXPECT_EQ(std::ranges::count(levels(graph), -1), 0) << builtin.name << nodes;
    }
  }
  EXPECT_FALSE(builtin_graph("grid", 0));
  EXPECT_TRUE(builtin_graph("gird", 4).error().message.contains("choose from: karate"));
}

TEST(Layout, LeavesRoomBetweenThirtyFourNodes) {
  for (const BuiltinGraph& builtin : builtin_graphs()) {
    Graph graph = builtin_graph(builtin.name, 34).value();
    EXPECT_GT(closest_pair(lay_out(graph)), 0.1F) << builtin.name;
    graph.places.clear();
    EXPECT_GT(closest_pair(lay_out(graph)), 0.1F) << builtin.name << ", computed";
  }
}

TEST(Layout, KeepsEveryNodeOnTheStage) {
  std::vector<Graph> graphs = {saved("0 0\n").value(), saved("p sp 9 1\na 1 2 1\n").value()};
  for (int nodes : {2, 3, 4096, 5000}) graphs.push_back(builtin_graph("random", nodes).value());
  for (Graph& graph : graphs) {
    graph.places.clear();
    const std::vector<Point> places = lay_out(graph);
    ASSERT_EQ(std::ssize(places), graph.nodes());
    for (const auto [x, y] : places) ASSERT_TRUE(x >= 0 && x <= 1 && y >= 0 && y <= 1);
  }
}

}  // namespace
}  // namespace warpwalk::input

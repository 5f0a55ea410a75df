// All that runs on more than one thread, for ThreadSanitizer.
#include <atomic>
#include <thread>

#include "core/helpers.hpp"
#include "hosts/embedded.hpp"
#include "hosts/sprouts.h"
#include "search/self_play.hpp"

namespace sprouts {
namespace {

bool has_move(const std::string& answer) { return answer.find("\"position\"") != answer.npos; }

TEST_SUITE("threads") {
  TEST_CASE("threads that share a table find the published nimbers") {
    ThreadedHost host;
    for (const std::size_t bytes : {Budget{}.bytes, std::size_t{700'000}}) {
      Solver solver(Rules::kNormal);
      Meter meter({.bytes = bytes, .threads = 3}, host);
      for (int spots = 6; spots <= 9; ++spots) {
        CHECK(solver.nimber(start_of(spots), meter) == kStartNimbers[spots - 1]);
      }
    }
  }

  TEST_CASE("threads that share a table find the published misere outcomes") {
    ThreadedHost host;
    Solver solver(Rules::kMisere);
    Meter meter({.threads = 3}, host);
    for (int spots = 7; spots <= 9; ++spots) {
      CHECK(solver.wins(start_of(spots), meter) == kMisereStartWins[spots - 1]);
    }
  }

  TEST_CASE("threads share one guide, and all stop at the budget") {
    const auto network = shipped_network();
    const Guide guide = [&](CodeView land, int heap) {
      Belief belief;
      network->evaluate({&land, 1}, {&belief, 1});
      return belief[heap % kClasses];
    };
    Solver solver(Rules::kNormal, {.guide = guide});
    ThreadedHost host;
    Meter meter({.nodes = 15, .threads = 3}, host);
    CHECK_FALSE(solver.wins(start_of(12), meter).has_value());
    CHECK_EQ(meter.nodes(), 15u);
  }

  TEST_CASE("self-play on shared weights gives each thread the same samples") {
    const auto play = [](std::shared_ptr<Evaluator> network, std::vector<Belief>& values) {
      SystemHost host;
      SelfPlay self_play(Rules::kNormal, *network, {}, 0);
      self_play.play_game(start_of(3), host);
      for (const Sample& sample : self_play.samples(4)) values.push_back(sample.value);
    };
    std::vector<Belief> first, second;
    std::thread other(play, shipped_network(), std::ref(first));
    play(shipped_network(), second);
    other.join();
    CHECK_GT(first.size(), 3u);
    CHECK(first == second);
  }

  TEST_CASE("a cancel from another thread ends an hour's thinking") {
    struct WatchedHost : SystemHost {
      std::atomic<bool> is_thinking = false;
      bool cancelled(std::uint64_t /*nodes*/) override { return is_thinking = true, false; }
    } host;
    Engine engine(open_bot_folder(embedded_file, 0));
    std::thread canceller([&] {
      while (!host.is_thinking) std::this_thread::yield();
      engine.receive(R"({"op": "cancel"})");
    });
    CHECK(has_move(engine.answer(R"({"op": "move", "position": "0*40", "seconds": 3600})", host)));
    canceller.join();
  }

  TEST_CASE("threads take turns at one engine of the C library") {
    SproutsEngine* engine = sprouts_create(1);
    std::atomic<int> moves = 0;
    ThreadedHost().run_together(3, [&] {
      moves += has_move(sprouts_request(engine, R"({"op": "move", "spots": 3, "nodes": 3})"));
      sprouts_request(engine, R"({"op": "cancel"})");
    });
    sprouts_free(engine);
    CHECK_EQ(moves.load(), 3);
  }
}

}  // namespace
}  // namespace sprouts

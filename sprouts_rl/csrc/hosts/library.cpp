#if defined(_WIN32)
#define SPROUTS_API __declspec(dllexport)
#else
#define SPROUTS_API __attribute__((visibility("default")))
#endif

#include <mutex>

#include "hosts/embedded.hpp"
#include "hosts/sprouts.h"

struct SproutsEngine {
  sprouts::Engine engine;
  std::mutex turn;
};

SproutsEngine* sprouts_create(uint64_t seed) {
  using namespace sprouts;
  return new SproutsEngine{Engine(open_bot_folder(embedded_file, seed ? seed : seed_from_clock())),
                           {}};
}

const char* sprouts_request(SproutsEngine* engine, const char* request) {
  if (engine == nullptr || request == nullptr) {
    return R"({"id": null, "error": "line: the engine or the request is NULL"})";
  }
  thread_local std::string answer;
  engine->engine.receive(request);
  const std::lock_guard lock(engine->turn);
  sprouts::SystemHost host;
  answer = engine->engine.answer(request, host);
  return answer.c_str();
}

void sprouts_free(SproutsEngine* engine) { delete engine; }

#include "protocol/engine.hpp"

#include <algorithm>

#include "bot/levels.hpp"
#include "protocol/concrete.hpp"
#include "protocol/operations.hpp"

namespace sprouts {
namespace {

constexpr std::string_view kOperations[] = {"about", "moves", "move", "analyze", "cancel"};

Result<Json> parse_request(std::string_view line) {
  if (line.size() > kMaxRequestBytes) {
    return in_field("line", "at most " + std::to_string(kMaxRequestBytes) + " bytes are read");
  }
  Result<Json> request = parse_json(line);
  if (!request) return in_field("line", request.error().message);
  if (request->type != Json::Type::kObject) return in_field("line", "expected a JSON object");
  return request;
}

bool is_cancel(const Json& request) {
  const Json* op = request.member("op");
  return op != nullptr && op->text == "cancel";
}

class HurriedHost final : public Host {
 public:
  HurriedHost(Host& host, const std::atomic<int>& cancels) : host_(host), cancels_(cancels) {}
  double now() override { return host_.now(); }
  bool cancelled(std::uint64_t nodes) override { return cancels_ > 0 || host_.cancelled(nodes); }
  bool has_room(std::size_t bytes) override { return host_.has_room(bytes); }

 private:
  Host& host_;
  const std::atomic<int>& cancels_;
};

}  // namespace

void Engine::receive(std::string_view line) {
  if (Result<Json> request = parse_request(line); request && is_cancel(*request)) {
    ++waiting_cancels_;
  }
}

std::string Engine::answer(std::string_view line, Host& host) {
  Result<Json> request = parse_request(line);
  const Json* id = request ? request->member("id") : nullptr;
  JsonObject answer;
  answer.add("id", id ? id->source : "null");
  if (request && is_cancel(*request) && waiting_cancels_ > 0) --waiting_cancels_;
  HurriedHost hurried(host, waiting_cancels_);
  if (const Failure failure = request ? perform(*request, hurried, answer) : request.error()) {
    answer.add("error", json_string(failure->message));
  }
  std::string text = answer.text();
  std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\r'; }, ' ');  // In an id.
  return text;
}

Failure Engine::perform(const Json& request, Host& host, JsonObject& answer) {
  if (!abilities_) return abilities_.error();
  Result<std::string> op = read_text(request, "op");
  if (!op) return op.error();
  if (std::ranges::count(kOperations, *op) == 0) {
    return in_field("op", "unknown operation; choose about, moves, move, analyze or cancel");
  }
  if (Failure failure = check_field_names(request)) return failure;
  if (*op == "about") describe(answer);
  if (*op == "about" || *op == "cancel") return {};
  if (!host.has_room(kWorkingBytes))
    return in_field("op", "too little memory is left; free some, and ask again");
  return perform_on_board(*op, request, host, answer);
}

Failure Engine::perform_on_board(const std::string& op, const Json& request, Host& host,
                                 JsonObject& answer) {
  Result<Board> board = read_board(request, abilities_->rules[0]);
  if (!board) return board.error();
  Result<Thinking> thinking = read_thinking(request, abilities_->thinking);
  if (!thinking) return thinking.error();
  const std::string_view field = request.member("map")     ? "map"
                                 : request.member("spots") ? "moves"
                                                           : "position";
  answer.add("game_over", json_boolean(board->position.is_over()));
  if (board->numbered) answer.add("map", json_map(*board->numbered));
  if (board->position.is_over()) {
    answer.add("mover_wins", json_boolean(!last_mover_wins(board->position.rules)));
    if (op == "move") return in_field(field, "the game is over, so there is no move to choose");
    answer.add("complete", "true").add("moves", "[]");
    return {};
  }

  Failure failure;
  if (op == "moves") {
    failure = list_moves(*board, answer);
  } else if (Result<Bot*> bot = abilities_->bot_for(board->position.rules)) {
    if (const Failure unready = (*bot)->prepare(*thinking))
      return in_field("rules", unready->message);
    failure = (op == "move" ? choose_move : analyse_moves)(*board, **bot, *thinking, host, answer);
  } else {
    return in_field("rules", bot.error().message);
  }
  if (failure) return in_field(field, failure->message);
  return {};
}

void Engine::describe(JsonObject& answer) {
  answer.add("protocol", std::to_string(kProtocolVersion))
      .add("name", json_string("sprouts-rl"))
      .add("version", json_string(abilities_->version))
      .add("operations", json_array(kOperations, json_string))
      .add("rules", json_array(abilities_->rules, [](Rules r) { return json_string(name_of(r)); }))
      .add("levels", json_array(kLevels, [](Level level) { return json_string(level.name); }))
      .add("max_spots", std::to_string(kMaxSpots))
      .add("max_line_bytes", std::to_string(kMaxRequestBytes));
}

}  // namespace sprouts

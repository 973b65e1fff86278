// Depth-first search for whether the mover succeeds, and the walk that writes the strategy down afterwards.
#pragma once

#include <absl/container/flat_hash_set.h>
#include <fmt/core.h>

#include <map>

#include "base/deep_stack.h"
#include "base/text.h"
#include "engines/claims/claim_rules.h"
#include "engines/claims/result_table.h"
#include "lang/encoding.h"
#include "proof/proof_file.h"

namespace quod {

class ContestSolver {
 public:
  virtual ~ContestSolver() = default;
  virtual ContestResult solve(const Contest& contest) = 0;
  virtual void write_strategies(const std::vector<evidence::Contests::Entry>& entries, ProofWriter& proof) = 0;
};

template <class Rules>
class ClaimSearch final : public ContestSolver {
 public:
  ClaimSearch(const ClaimGame& game, const std::vector<Permutation>& symmetries, Budget& budget)
      : cells_(game.system.cells),
        sets_(as_bits(game.system.sets, budget)),
        rules_(game, sets_),
        images_(symmetries, cells_),
        table_(budget),
        budget_(budget),
        levels_(cells_ + 2) {}

  ContestResult solve(const Contest& contest) override {
    const Budget::Activity activity(budget_,
                                    [this] { return counted(nodes_, "position") + " of a claiming game searched"; });
    const std::size_t depth = contest.played.size();
    rules_.start(contest, levels_[depth].node);
    if (!succeeds(depth)) return {};
    return {.mover_succeeds = true,
            .hint = Rules::settled(levels_[depth].node) ? final_move(depth) : known_move(depth)};
  }

  void write_strategies(const std::vector<evidence::Contests::Entry>& entries, ProofWriter& proof) override {
    Tree tree{.proof = proof};
    for (std::size_t number = 0; number < sets_.size(); ++number) tree.set_numbers[sets_[number]] = number;
    const Budget::Activity activity(
        budget_, [&] { return counted(tree.written.size(), "position") + " of a strategy written"; });
    for (const auto& [contest, result] : entries) {
      rules_.start(contest, levels_[contest.played.size()].node);
      write(contest.played.size(), result.mover_succeeds, tree);
    }
    proof.write_tree(tree.bytes);
  }

 private:
  using Bits = typename Rules::Bits;
  using Key = typename Rules::Key;
  using Node = typename Rules::Node;

  /// There is one for each number of cells played.
  struct Level {
    Node node;
    Key key;
    std::vector<RatedMove> moves;
  };

  struct ByHash {
    std::size_t operator()(const Key& key) const { return key.hash(); }
  };
  struct Tree {
    ProofWriter& proof;
    std::string bytes;
    absl::flat_hash_set<Key, ByHash> written;
    std::map<Bits, std::size_t> set_numbers;

    void add(std::size_t number) { encode_number(number, bytes); }
    void add(evidence::ClaimStep step) { add(static_cast<std::size_t>(step)); }
  };

  static std::vector<Bits> as_bits(const Sets& sets, Budget& budget) {
    std::vector<Bits> bits;
    for (const CellList& set : sets) budget.push(bits, Bits::of(set));
    return bits;
  }

  /// Sets the level's key, and returns the symmetry used. Late positions seldom meet their images, so a large group
  /// is tried only on early ones.
  std::size_t find_key(std::size_t depth) {
    constexpr std::size_t kSmallGroup = 16;
    constexpr std::size_t kEarly = 10;
    levels_[depth].key = Rules::key(levels_[depth].node);
    return images_.size() < kSmallGroup || depth <= kEarly ? images_.make_least(levels_[depth].key) : 0;
  }

  void play(std::size_t depth, std::uint32_t cell) {
    budget_.tick(1 + (sets_.size() * sizeof(Bits) / 512));
    Rules::play(levels_[depth].node, cell, levels_[depth + 1].node);
  }

  /// What can be told without looking at the moves. Sets the key if that is not enough.
  std::optional<bool> glance(std::size_t depth) {
    const Node& node = levels_[depth].node;
    if (const std::optional<bool> settled = Rules::settled(node); settled || Rules::is_forced(node)) return settled;
    find_key(depth);
    table_.prefetch(levels_[depth].key);
    if (const std::optional<bool> bounded = rules_.bound(node, nullptr)) return bounded;
    if (const std::optional<bool> known = table_.find(levels_[depth].key)) return known;
    return rules_.quick_win(node) ? std::optional(true) : std::nullopt;
  }

  bool succeeds(std::size_t depth) {
    const std::size_t nodes_before = nodes_++;
    if (const std::optional<bool> known = glance(depth)) return *known;
    Level& level = levels_[depth];
    rules_.list_moves(level.node, level.moves);
    const bool result = std::ranges::any_of(level.moves, [&](const RatedMove& move) {
      play(depth, move.cell);
      bool reply = false;
      stack_.run([&] { reply = succeeds(depth + 1); });
      return !reply;
    });
    if (!Rules::is_forced(level.node)) table_.store(level.key, result, nodes_ - nodes_before);
    return result;
  }

  /// Where the mover succeeds at once, a move that does it.
  std::optional<std::uint32_t> final_move(std::size_t depth) {
    if constexpr (requires { levels_[depth].node.threats; }) {
      if (levels_[depth].node.threats[0].any()) return levels_[depth].node.threats[0].first();
    }
    return std::nullopt;
  }

  /// Whether the mover is known to fail, if need be after some forced moves.
  bool is_known_failure(std::size_t depth) {
    for (bool failure = false;; failure = !failure, ++depth) {
      if (const std::optional<bool> known = glance(depth)) return *known == failure;
      if (!Rules::is_forced(levels_[depth].node)) return false;
      play(depth, rules_.moves_for_checker(levels_[depth].node).first());
    }
  }

  /// Where the mover succeeds: a move that is known to keep that, or failing that, one that search shows to.
  std::uint32_t known_move(std::size_t depth) {
    Level& level = levels_[depth];
    if (const std::optional<std::uint32_t> cell = rules_.quick_win(level.node)) return *cell;
    rules_.list_moves(level.node, level.moves);
    for (const bool searching : {false, true}) {
      for (const RatedMove& move : level.moves) {
        play(depth, move.cell);
        if (searching ? !succeeds(depth + 1) : is_known_failure(depth + 1)) return move.cell;
      }
    }
    throw std::logic_error("no move keeps the result of a claiming game");
  }

  bool write_bound(std::size_t depth, Tree& tree) {
    Certificate<Bits> certificate;
    if (!rules_.bound(levels_[depth].node, &certificate)) return false;
    tree.add(0);
    tree.add(evidence::ClaimStep::Bound);
    tree.add(certificate.cells.size());
    for (const std::uint32_t cell : certificate.cells) tree.add(cell);
    tree.add(certificate.sets.size());
    for (const Bits& set : certificate.sets) tree.add(tree.set_numbers.at(set));
    return true;
  }

  void write(std::size_t depth, bool success, Tree& tree) {
    constexpr std::size_t kBytesHeld = std::size_t{1} << 20;
    if (tree.bytes.size() > kBytesHeld) tree.proof.write_tree(std::exchange(tree.bytes, {}));
    if (Rules::settled(levels_[depth].node) || write_bound(depth, tree)) return;
    tree.add(find_key(depth));
    // Every move changes the key, so a position is not met again before it is finished.
    if (!tree.written.insert(levels_[depth].key).second) return tree.add(evidence::ClaimStep::Known);
    tree.add(evidence::ClaimStep::Moves);
    const auto follow = [&](std::uint32_t cell) {
      play(depth, cell);
      stack_.run([&] { write(depth + 1, !success, tree); });
    };
    if (!success) return rules_.moves_for_checker(levels_[depth].node).for_each(follow);
    const std::uint32_t cell = known_move(depth);
    tree.add(cell);
    follow(cell);
  }

  std::size_t cells_;
  std::vector<Bits> sets_;
  Rules rules_;
  Images<Bits> images_;
  ResultTable<Key> table_;
  Budget& budget_;
  std::vector<Level> levels_;
  std::size_t nodes_ = 0;
  DeepStack stack_;
};

}  // namespace quod

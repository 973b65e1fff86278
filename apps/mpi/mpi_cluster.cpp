#include "mpi_cluster.h"

#include <algorithm>
#include <climits>
#include <stdexcept>
#include <thread>

namespace quod::cli {
namespace {

using std::chrono::microseconds;
using std::chrono::milliseconds;
using std::chrono::steady_clock;

std::size_t size_of(MPI_Comm ranks) {
  int size = 0;
  MPI_Comm_size(ranks, &size);
  return static_cast<std::size_t>(size);
}

bool is_complete(MPI_Request& request) {
  int complete = 0;
  MPI_Test(&request, &complete, MPI_STATUS_IGNORE);
  return complete != 0;
}

}  // namespace

MpiCluster::MpiCluster() {
  int support = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &support);
  if (support < MPI_THREAD_SERIALIZED)
    throw InputError({.message = "this MPI cannot be called from threads", .fix = "build quod with Open MPI"});
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  size_ = size_of(MPI_COMM_WORLD);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  neighbours_ = size_of(machine);
  MPI_Comm_free(&machine);
}

// Late letters are taken in and dropped, until every rank has had its own delivered.
MpiCluster::~MpiCluster() {
  while (!posted_.empty()) receive(milliseconds(1));
  MPI_Request barrier = MPI_REQUEST_NULL;
  MPI_Ibarrier(MPI_COMM_WORLD, &barrier);
  while (!is_complete(barrier)) receive(milliseconds(1));
  MPI_Finalize();
}

bool MpiCluster::all_have(const std::string& text) const {
  std::string leaders = text;
  std::uint64_t size = text.size();
  MPI_Bcast(&size, 1, MPI_UINT64_T, 0, MPI_COMM_WORLD);
  leaders.resize(size);
  MPI_Bcast(leaders.data(), static_cast<int>(size), MPI_BYTE, 0, MPI_COMM_WORLD);
  int same = leads() || leaders == text ? 1 : 0;
  MPI_Allreduce(MPI_IN_PLACE, &same, 1, MPI_INT, MPI_LAND, MPI_COMM_WORLD);
  return same != 0;
}

void MpiCluster::send(std::size_t to, std::string text) {
  if (text.size() > INT_MAX) throw std::length_error("a letter between ranks is over 2 GiB");
  Posted& letter = posted_.emplace_back(Posted{.text = std::move(text)});
  MPI_Isend(letter.text.data(), static_cast<int>(letter.text.size()), MPI_BYTE, static_cast<int>(to), 0, MPI_COMM_WORLD,
            &letter.request);
}

void MpiCluster::forget_delivered() {
  posted_.remove_if([](Posted& letter) { return is_complete(letter.request); });
}

// A blocking MPI call would spin, and take a core from the work. The naps grow with the wait.
std::optional<Cluster::Letter> MpiCluster::receive(milliseconds patience) {
  for (const auto started = steady_clock::now();;) {
    forget_delivered();
    int found = 0;
    MPI_Status status;
    // The first probe may only move a letter to where the second finds it.
    for (int probe = 0; probe < 2 && found == 0; ++probe)
      MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &found, &status);
    if (found != 0) {
      int size = 0;
      MPI_Get_count(&status, MPI_BYTE, &size);
      Letter letter{.from = static_cast<std::size_t>(status.MPI_SOURCE),
                    .text = std::string(static_cast<std::size_t>(size), 0)};
      MPI_Recv(letter.text.data(), size, MPI_BYTE, status.MPI_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      return letter;
    }
    const auto waited = steady_clock::now() - started;
    if (waited >= patience) return std::nullopt;
    std::this_thread::sleep_for(std::clamp<steady_clock::duration>(waited / 8, microseconds(50), milliseconds(5)));
  }
}

}  // namespace quod::cli
